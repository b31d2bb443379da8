"""The page that a roster is printed from."""

from dataclasses import replace
from itertools import chain
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rosters import judging, owners, printing, rule_pages, sleeves
from rosters.choices import notes_on_rules
from rosters.views.library import to_the_bin
from rules.engine.judge import JudgedRoster
from rules.store import current_catalogue

LAYOUTS = {"sheet": "Team sheet", "cards": "Cards", "rules": "Team rules"}


@require_safe
def page(request: HttpRequest, roster_id: str) -> HttpResponse:
    saved = owners.own_or_binned_or_404(request, roster_id)
    if saved.deleted_at:
        return to_the_bin(request, saved)
    return render_print(request, judging.judge_saved(current_catalogue(), saved), back=saved.get_absolute_url())


def render_print(request: HttpRequest, judged: JudgedRoster, back: str) -> HttpResponse:
    """Render the print page in the layout that the address asks for. The caller decides who may see it."""
    sheet = judged.sheet()
    layout = request.GET.get("layout", "")
    if layout not in LAYOUTS:
        layout = "sheet"
    context: dict[str, Any] = {"sheet": sheet, "layouts": LAYOUTS, "layout": layout, "back": back}
    if layout != "sheet":
        team_rules = rule_pages.team_rules(judged)
        context |= {"team_rules": team_rules, "type_size": rule_pages.type_size(team_rules)}
    if layout != "rules":
        appendix = printing.appendix(sheet, printing.rules_in_use(judged), notes_on_rules(judged))
        printed = list(chain(*appendix.values(), *context.get("team_rules", {}).values()))
        if layout == "cards":
            with_reserves = replace(sheet, cards=sheet.cards + sheet.reserves)
            play = judged.army.book.play
            context["cards"] = sleeves.faces(with_reserves, play.wounds if play else "")
            # The cards and the team's page have the rest.
            appendix = {"Weapon rules": appendix.get("Weapon rules", [])}
        appendix["Named in other rules"] = rule_pages.named_in(judged, printed)
        context["appendix"] = {heading: entries for heading, entries in appendix.items() if entries}
    return render(request, "rosters/print/page.html", context)
