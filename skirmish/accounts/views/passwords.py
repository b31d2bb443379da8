"""Changing a password, and replacing a forgotten one: by mail, or by a link from the admin."""

from typing import Any

from axes.utils import reset as forget_failed_sign_ins
from django.conf import settings
from django.contrib.auth import views as auth
from django.contrib.auth.forms import PasswordResetForm, SetPasswordForm
from django.contrib.auth.tokens import default_token_generator
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode

from rosters import allowances, links
from rules.web.forms import posted
from skirmish.accounts import forms
from skirmish.accounts.models import User
from skirmish.desk.access import admins_only


class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):  # type: ignore[type-arg]
    form_class = forms.PasswordChangeForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy("rosters:mine")
    success_message = "Your password has been changed."


class ForgotPassword(SuccessMessageMixin, auth.PasswordResetView):  # type: ignore[type-arg]
    form_class = forms.ForgottenForm
    template_name = "accounts/forgotten.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_mail.txt"
    success_url = reverse_lazy("login")
    success_message = "If an account has that address, a link is on its way. It works once, for a day."

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.SENDS_MAIL, **kwargs)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        if not settings.SENDS_MAIL:
            return self.form_invalid(form)
        allowances.RESET_MAILS.spend(self.request)
        self.extra_email_context = {"site_url": settings.SITE_URL}  # never the Host header, which the sender chooses
        return super().form_valid(form)


class SetPassword(SuccessMessageMixin, auth.PasswordResetConfirmView):  # type: ignore[type-arg]
    form_class = forms.SetPasswordForm
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("login")
    success_message = "Your password has been changed. Sign in with it."

    def form_valid(self, form: "SetPasswordForm[User]") -> HttpResponse:
        response = super().form_valid(form)  # Hashing is slow, so it comes before any write locks the database.
        forget_failed_sign_ins(username=form.user.folded_username)
        return response


@admins_only
def reset_link(request: HttpRequest) -> HttpResponse:
    """Give an admin a link with which a player can set a new password."""
    form = forms.PlayerForm(posted(request))
    player = address = None
    if form.is_valid():
        player = form.cleaned_data["username"]
        address = links.absolute(request, _reset_path(player))
    return render(request, "accounts/reset_link.html", {"form": form, "player": player, "address": address})


def _reset_path(user: User) -> str:
    user_id = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[user_id, default_token_generator.make_token(user)])
