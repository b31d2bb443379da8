from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from rules.web.forms import is_htmx

View = Callable[..., HttpResponse]


def admins_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        # htmx would follow a redirect, and take the sign-in page for an answer.
        if not request.user.is_authenticated and not is_htmx(request):
            return redirect_to_login(request.get_full_path())
        if not request.user.is_staff:
            raise PermissionDenied
        return view(request, **kwargs)

    return guarded
