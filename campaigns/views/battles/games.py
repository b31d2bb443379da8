"""The way from a campaign into a shared game."""

from http import HTTPStatus

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import CampaignAccess, is_member, requires
from campaigns.games import starting
from campaigns.views.steps import unless_archived
from rules.web.forms import PlainForm, posted
from rules.web.refusals import showing_refusal


class SitDownForm(PlainForm):
    against = forms.TypedChoiceField(label="Opponent", coerce=int)
    roster = forms.ChoiceField()


@requires(is_member)
@unless_archived
def play(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    """Ask whom the visitor plays and with what, or take them back to the game that they are playing."""
    seat = visit.own_seat
    opponents = {other.id: other for other in starting.opponents_of(visit.campaign, seat)} if seat else {}
    rosters = starting.rosters_for(visit.campaign, seat) if seat else {}
    named = [other for other in opponents.values() if str(other.id) == request.GET.get("against")]
    if seat and named and (side := starting.side_in_play(seat, named[0])):
        return redirect(side)
    form = SitDownForm(posted(request))
    form.offer("against", [(other.id, other.name) for other in named or opponents.values()])
    form.offer("roster", [(key, brought.roster.name or "Unnamed") for key, brought in rosters.items()])
    if seat and form.is_valid():
        opponent = opponents[form.cleaned_data["against"]]
        with showing_refusal(request, form):
            return redirect(starting.sit_down(visit, seat, opponent, rosters[form.cleaned_data["roster"]]))
    context = {"visit": visit, "form": form, "has_opponents": bool(opponents), "has_rosters": bool(rosters)}
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, "campaigns/battles/play.html", context, status=status)
