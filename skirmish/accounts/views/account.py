"""A player's own account: its address for mail, and deleting it."""

from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from campaigns import leaving
from rosters import owners
from rosters.games import sides
from rosters.views.play import clearing_the_browser
from rules.engine.errors import RefusedError
from rules.web.refusals import showing_refusal
from skirmish.accounts.forms import EmailForm, OwnerForm
from skirmish.accounts.models import User, admins


@login_required
@sensitive_post_parameters()
def account(request: HttpRequest) -> HttpResponse:
    user = cast("User", request.user)
    form = EmailForm(request, initial={"email": user.email})
    if form.is_valid():
        user.email = form.cleaned_data["email"]
        user.save(update_fields=["email"])
        messages.success(request, "Your address is saved." if user.email else "Your address is removed.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form, "sends_mail": settings.SENDS_MAIL})


@login_required
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponseBase:
    user = cast("User", request.user)
    form = OwnerForm(request)
    if form.is_valid():
        with showing_refusal(request, form):
            with transaction.atomic():
                _must_leave_an_admin(user)
                leaving.leave_all(user)
                sides.leave_all(user.pk)
                user.delete()
            return _sign_out_deleted_user(request)
    alone = leaving.run_alone_by(user)
    needed = [campaign for campaign in alone if leaving.has_other_players(campaign, user)]
    rosters = owners.rosters_of(request)
    context = {
        "form": form,
        "rosters": rosters.count(),
        "binned": rosters.exclude(deleted_at=None).count(),
        "alone": alone,
        "needed": needed,
        "last_admin": list(admins()[:2]) == [user],
    }
    return render(request, "accounts/delete.html", context)


def _must_leave_an_admin(user: User) -> None:
    """Refuse the last admin. Every admin's row stays locked, so that of two who leave at once the second is refused."""
    if user.is_superuser and list(admins().select_for_update(no_key=True).order_by("pk")) == [user]:
        raise RefusedError("You are this site's only admin, so your account cannot be deleted.")


@clearing_the_browser
def _sign_out_deleted_user(request: HttpRequest) -> HttpResponse:
    logout(request)
    messages.success(request, "Your account has been deleted.", extra_tags="farewell")
    return redirect("home")
