"""The page that a roster is printed from."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rosters import judging, owners, printing
from rosters.choices import notes_on_rules
from rosters.views.library import to_the_bin
from rules.engine.judge import JudgedRoster
from rules.store import current_catalogue

LAYOUTS = {"sheet": "Team sheet", "cards": "Cards"}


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
    context = {
        "sheet": sheet,
        "appendix": printing.appendix(sheet, printing.rules_in_use(judged), notes_on_rules(judged)),
        "layouts": LAYOUTS,
        "layout": layout if layout in LAYOUTS else "sheet",
        "back": back,
    }
    return render(request, "rosters/print/page.html", context)
