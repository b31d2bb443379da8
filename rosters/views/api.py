"""Addresses for scripts. They need no account and store nothing."""

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from rosters import allowances, formats, reports
from rules.engine.judge import judge
from rules.engine.roster_file import FORMAT, RosterFile, UnreadableError
from rules.store import current_catalogue

UNNAMED = "-"  # as `skirmish check` calls standard input


def too_large(name: str = UNNAMED) -> JsonResponse:
    return JsonResponse({"file": name, "error": "The file is larger than 5 MB."}, status=413)


@csrf_exempt
@require_POST
def check(request: HttpRequest) -> JsonResponse:
    allowances.API_CHECKS.spend(request)
    catalogue = current_catalogue()
    name = UNNAMED
    try:
        name, data = _posted_file(request)
        if len(data) > formats.LARGEST_FILE:
            return too_large(name)
        roster, reading = formats.read_one(catalogue, data, request.GET.get("list", ""))
    except UnreadableError as error:
        return JsonResponse({"file": name, "error": str(error)}, status=400)
    sheet = judge(catalogue, roster)
    return JsonResponse({"file": name, **reports.as_data(sheet), "remarks": reports.remarks(reading, sheet)})


def _posted_file(request: HttpRequest) -> tuple[str, bytes]:
    """Return the name and contents of the one roster that was sent, as the body or in a form."""
    if request.content_type != "multipart/form-data":
        return UNNAMED, request.body
    try:
        files = request.FILES.getlist("file")
        fields = request.POST.getlist("file")
    except (MultiPartParserError, SuspiciousOperation):
        raise UnreadableError("The multipart form is malformed, or has too many parts.") from None
    if len(files) + len(fields) != 1:
        raise UnreadableError('Send one roster, as the body or as the form\'s field "file".')
    if files:
        return str(files[0].name), files[0].read()
    return UNNAMED, fields[0].encode()


@require_safe
def schema(request: HttpRequest) -> JsonResponse:
    described = RosterFile.model_json_schema()
    # The reader allows or refuses these before pydantic sees them.
    item = described["$defs"]["FileItem"]
    described["$defs"]["FileItem"] = {"anyOf": [item["properties"]["item"], item]}
    described["properties"]["format"]["maximum"] = FORMAT
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Skirmish roster file"}
    # `head` comes first for the order of the keys, and last so that its title wins.
    return JsonResponse(head | described | head, json_dumps_params={"indent": 2})
