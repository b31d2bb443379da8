from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth import forms as auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from rules.web.forms import PlainForm, StepForm, posted
from skirmish.accounts.models import User, admins, fold

PASSWORD_HELP = "At least 8 characters. Not a common password, only digits, or close to your username."  # noqa: S105


class WeakPasswordMixin(auth.SetPasswordMixin):  # type: ignore[type-arg]
    """Shows a weak password's errors under the first box. Django shows them under the repeat."""

    def validate_password_for_user(self, user: User, password_field_name: str = "password2") -> None:  # noqa: S107
        super().validate_password_for_user(user, password_field_name.replace("2", "1"))


class SignUpForm(PlainForm, WeakPasswordMixin, auth.BaseUserCreationForm):  # type: ignore[type-arg]
    username_taken = "That username is taken. Choose another, or sign in if it is yours."

    class Meta:
        model = User
        fields = ("username", "email")
        field_classes = {"username": auth.UsernameField}
        labels = {"email": "E-mail (optional)"}
        help_texts = {"username": "Letters, digits and @ . + - _ with no spaces."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(folded_username=fold(username)).exists():
            raise ValidationError(self.username_taken, code="unique")
        return username


class AdminForm(SignUpForm):
    """Makes a new account, or sets the password of the admin who has that username. Never a player's."""

    username_taken = "That username is taken, and not by a current admin. Choose another."

    class Meta(SignUpForm.Meta):
        fields = ("username",)  # type: ignore[assignment]

    def clean_username(self) -> str:
        admin = admins().filter(folded_username=fold(self.cleaned_data["username"])).first()
        if admin:
            self.instance = admin
            return admin.username
        return super().clean_username()


class SignInForm(PlainForm, auth.AuthenticationForm):
    # Django's own message says that capitals matter in the username too.
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match. Capitals matter in the password.",
    }


class SetPasswordForm(PlainForm, WeakPasswordMixin, auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = "New password again"
        self.fields["new_password2"].help_text = ""


class PasswordChangeForm(SetPasswordForm, auth.PasswordChangeForm):
    pass


class ForgottenForm(PlainForm, auth.PasswordResetForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = "E-mail"


class PlayerForm(PlainForm):
    username = auth.UsernameField(label="The player's username", max_length=150)

    def clean_username(self) -> User:
        player = User.objects.filter(folded_username=fold(self.cleaned_data["username"])).first()
        if player is None:
            raise ValidationError("Nobody here has that username.")
        return player


class OwnerForm(PlainForm):
    """Asks for the password again, for steps that someone at a borrowed computer must not take."""

    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(posted(request), **kwargs)
        self.request = request

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        # Not check_password, so that guesses here count towards the lock-out.
        if authenticate(self.request, username=self.request.user.get_username(), password=password) is None:
            raise ValidationError("That is not your password.")
        return password


class EmailForm(OwnerForm):
    email = forms.EmailField(label="E-mail (optional)", required=False, max_length=254)
    field_order = ("email", "password")


class NextPageForm(StepForm):
    """The page to go on to, which is None if the post names none."""

    next = forms.Field(required=False)


class GuestRostersForm(StepForm):
    """Whether to move this browser's guest rosters to the account. Any choice but "move" leaves them."""

    choice = forms.Field(required=False)
