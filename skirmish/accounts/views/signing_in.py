"""Signing up and in."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render, resolve_url
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.debug import sensitive_post_parameters

from rosters import allowances
from rosters.owners import adopt_guest_rosters, guest_rosters
from rules.engine.errors import RefusedError
from rules.web.forms import posted
from rules.web.refusals import showing_refusal
from skirmish.accounts import admin_links
from skirmish.accounts.forms import AdminForm, GuestRostersForm, NextPageForm, SignInForm, SignUpForm
from skirmish.accounts.models import User, admins


@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    form = SignUpForm(posted(request))
    if form.is_valid():
        allowances.SIGN_UPS.spend(request)
        user = form.save(commit=False)  # Hashing is slow, so it happens before the database is locked.
        with showing_refusal(request, form, "username"):
            with _refusing_taken_username(form), transaction.atomic():
                user.save()
            login(request, user, backend="django.contrib.auth.backends.ModelBackend")
            messages.success(request, f"Welcome, {user.username}.")
            _move_guest_rosters(request, user)
            return _redirect_to_next(request)
    context = {"form": form, "next": _safe_next(request), "rosters": guest_rosters(request)}
    return render(request, "accounts/signup.html", context)


@sensitive_post_parameters()
def become_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not admin_links.usable(token).exists():
        return _spent_link(request)
    form = AdminForm(posted(request))
    if form.is_valid():
        user = form.save(commit=False)
        with showing_refusal(request, form, "username"):
            with _refusing_taken_username(form):
                redeemed = admin_links.redeem(token, user)
            if not redeemed:
                return _spent_link(request)
            login(request, user, backend="django.contrib.auth.backends.ModelBackend")
            messages.success(request, f"You are signed in as the admin {user.username}.")
            return redirect("prices:desk")
    return render(request, "accounts/admin_link.html", {"form": form, "admins": admins().order_by("username")})


@contextmanager
def _refusing_taken_username(form: SignUpForm) -> Iterator[None]:
    """Refuse the step if the name was taken after the form was checked."""
    try:
        yield
    except IntegrityError:
        raise RefusedError(form.username_taken) from None


def _spent_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/admin_link_spent.html", status=HTTPStatus.GONE)


class SignIn(auth.LoginView):
    form_class = SignInForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        allowances.SIGN_INS.spend(request)  # The lock-out guards one username; this stops a guess at each of many.
        return super().post(request, *args, **kwargs)

    def get_success_url(self) -> str:
        # Computers are shared: the guest rosters here may be someone else's, so ask before moving them.
        if guest_rosters(self.request).exists():
            return reverse("guest_rosters", query={"next": super().get_success_url()})
        return super().get_success_url()


@login_required
def offer_guest_rosters(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        if GuestRostersForm.read(request)["choice"] == "move":
            _move_guest_rosters(request, cast("User", request.user))
        return _redirect_to_next(request)
    rosters = guest_rosters(request)
    if not rosters:
        return _redirect_to_next(request)
    return render(request, "accounts/guest_rosters.html", {"rosters": rosters, "next": _safe_next(request)})


def _move_guest_rosters(request: HttpRequest, user: User) -> None:
    moved = adopt_guest_rosters(request, user)
    if moved:
        messages.success(request, f"Moved {moved} roster{pluralize(moved)} to your account.")


def _safe_next(request: HttpRequest) -> str:
    """Return the page that the form or the address asks to go on to, or "" unless it is on this site."""
    url: str | None = NextPageForm.read(request)["next"]
    if url is None:
        url = request.GET.get("next", "")
    return url if url_has_allowed_host_and_scheme(url, {request.get_host()}, request.is_secure()) else ""


def _redirect_to_next(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(_safe_next(request) or resolve_url(settings.LOGIN_REDIRECT_URL))
