from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.engine.entries import current
from rules.reference import lists, sections
from rules.reference.browsing import list_choice
from rules.reference.search import find
from rules.store import current_catalogue


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "reference/index.html", list_choice(request, current_catalogue().armies))


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").replace("\0", "").strip()[:100]
    return render(request, "reference/search.html", {"query": query, **find(current_catalogue(), query)})


@require_safe
def army_list(request: HttpRequest, list_key: str) -> HttpResponse:
    army = current_catalogue().on_offer(list_key)
    if army is None:
        raise Http404
    return render(request, "reference/list.html", lists.page(army))


@require_safe
def powers(request: HttpRequest) -> HttpResponse:
    return render(request, "reference/powers.html", {"powers": current(current_catalogue().entries.powers)})


@require_safe
def roll_tables(request: HttpRequest) -> HttpResponse:
    return render(request, "reference/tables.html", {"games": sections.roll_tables(current_catalogue())})


@require_safe
def glossary(request: HttpRequest) -> HttpResponse:
    return render(
        request, "reference/texts.html", {"title": "Glossary", "books": sections.glossary(current_catalogue())}
    )


@require_safe
def scenarios(request: HttpRequest) -> HttpResponse:
    books = sections.texts(current_catalogue(), "scenario")
    return render(request, "reference/texts.html", {"title": "Scenarios", "books": books})


@require_safe
def rulings(request: HttpRequest) -> HttpResponse:
    catalogue = current_catalogue()
    context = {
        "title": "Our rulings",
        "books": sections.rulings(catalogue),
        "figures": sections.not_from_the_book(catalogue),
        "teams": sections.books_from_the_codex(catalogue),
        "credits": catalogue.games,
    }
    return render(request, "reference/rulings.html", context)
