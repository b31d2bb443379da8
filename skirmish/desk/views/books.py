"""Whole books: making a supplement, downloading one, and uploading one."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_safe

from rules import store
from rules.changing import changing_the_catalogue
from rules.engine.catalogue import Catalogue
from rules.engine.entries import ENTRY_TYPES, Entries, current
from rules.engine.wording import counted
from rules.loading import BookError
from rules.loading.uploads import changes_in_book
from rules.loading.writer import book_as_yaml
from rules.models import TABLES
from rules.web.forms import posted
from skirmish.desk.access import admins_only
from skirmish.desk.book_forms import BookFileForm, SupplementForm
from skirmish.desk.proposals import Proposal, respond_to

_page_with_a_form = require_http_methods(["GET", "HEAD", "POST"])


@admins_only
@_page_with_a_form
def books(request: HttpRequest) -> HttpResponse:
    catalogue = store.current_catalogue()
    form = SupplementForm(catalogue, posted(request))
    if not form.is_valid():
        return _page(request, catalogue, form, BookFileForm())
    book = form.book()
    with changing_the_catalogue(f"Started the supplement {book.name}.", request.user.get_username()):
        store.write_entries(Entries(books={book.key: book}))
    messages.success(request, f"{book.name} is ready. Add its lists, model types and items with the links beside it.")
    return redirect("prices:books")


def _page(
    request: HttpRequest, catalogue: Catalogue, form: SupplementForm, upload: BookFileForm, faults: str = ""
) -> HttpResponse:
    context = {
        "form": form,
        "upload": upload,
        "faults": faults.splitlines(),
        "supplements": [
            (catalogue.book(book.key), _contents(catalogue.entries, book.key)) for book in catalogue.supplements
        ],
        "games": catalogue.games,
        "teams": [book for book in catalogue.books if book.is_team],
    }
    return render(request, "desk/books.html", context, status=422 if request.method == "POST" else 200)


def _contents(entries: Entries, book: str) -> list[str]:
    """Return how many entries of each kind the book has, in words."""
    counts = []
    for table in ENTRY_TYPES:
        number = len(current(entries.table(table), book)) if table != "books" else 0
        if number:
            names = TABLES[table]._meta
            counts.append(counted(number, f"{names.verbose_name}|{names.verbose_name_plural}"))
    return counts


@admins_only
@require_safe
def download(request: HttpRequest, book_key: str) -> HttpResponse:
    entries = store.current_catalogue().entries
    if book_key not in entries.books:
        raise Http404
    headers = {"Content-Disposition": content_disposition_header(True, f"{book_key}.yaml")}
    return HttpResponse(book_as_yaml(entries, book_key), "application/yaml; charset=utf-8", headers=headers)


@admins_only
@_page_with_a_form
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("prices:books")
    catalogue = store.current_catalogue()
    form = BookFileForm(request.POST, request.FILES)
    if not form.is_valid():
        faults = "\n".join(str(errors[0]) for errors in form.errors.values())
        return _page(request, catalogue, SupplementForm(catalogue, None), BookFileForm(), faults)
    name, text = form.cleaned_data["file_name"], form.cleaned_data["content"]
    try:
        book, changes = changes_in_book(catalogue.entries, name, text)
    except BookError as error:
        return _page(request, catalogue, SupplementForm(catalogue, None), BookFileForm(), str(error))
    is_new = book.key not in catalogue.entries.books
    note = f"{'Added' if is_new else 'Updated'} the book {book.name}."
    proposal = Proposal(catalogue, changes, note, [("file_name", name), ("content", text)], "desk/upload.html")
    lists = [entry.name for entry in current(changes.lists)]
    return respond_to(request, proposal, book=book, is_new=is_new, contents=_contents(changes, book.key), lists=lists)
