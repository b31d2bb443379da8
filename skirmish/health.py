from http import HTTPStatus

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rules.models import PriceVersion


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Tell a monitor or load balancer whether the database answers and has the books in it."""
    try:
        ready = PriceVersion.objects.exists()
    except Error:
        ready = False
    if not ready:
        return HttpResponse("The database is not ready.\n", "text/plain", HTTPStatus.SERVICE_UNAVAILABLE)
    return HttpResponse("ok\n", "text/plain")
