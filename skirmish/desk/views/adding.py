"""Adding a cap, and importing skills."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from rules.engine.army import ArmyList
from rules.engine.caps import Cap
from rules.engine.catalogue import Catalogue
from rules.engine.entries import BookEntry, Entries
from rules.engine.fields import Origin
from rules.engine.names import slug
from rules.engine.wording import counted
from rules.loading import skill_rows
from rules.pricing.spreadsheets import SpreadsheetError
from rules.store import changed_entries, current_catalogue
from rules.web.forms import posted, pressed
from rules.web.refusals import showing_refusal
from skirmish.desk.access import admins_only
from skirmish.desk.book_forms import AdminCapForm, SkillsForm
from skirmish.desk.proposals import Proposal, posted_fields, respond_to

_page_with_a_form = require_http_methods(["GET", "HEAD", "POST"])


@admins_only
@_page_with_a_form
def cap(request: HttpRequest) -> HttpResponse:
    catalogue = current_catalogue()
    if request.GET.get("book") not in catalogue.entries.books:
        return render(request, "desk/cap_book.html", {"books": catalogue.books})
    book = catalogue.book(request.GET["book"])
    armies = _lists_reached_from(catalogue, book)
    form = AdminCapForm(armies, catalogue.sources(book.key), posted(request))
    if form.is_valid() and pressed(request) != "change":
        new = form.cap()
        changes = changed_entries(catalogue.entries, _limits_for(book, armies, new, form.cleaned_data["origin"]))
        fields = posted_fields(request, list(form.fields))
        proposal = Proposal(catalogue, changes, f"Added a cap on {new.words}.", fields, "desk/cap_preview.html")
        with showing_refusal(request, form):
            return respond_to(request, proposal, message=new.example)
    return render(request, "desk/cap.html", {"form": form, "book": book}, status=422 if form.errors else 200)


def _lists_reached_from(catalogue: Catalogue, book: BookEntry) -> list[ArmyList]:
    """Return the lists that a limit in this book can hold for: a team's own, or else all of the game's."""
    armies = catalogue.armies_of(book.game_key)
    if book.is_team:
        return [army for army in armies if army.book.key == book.key]
    return [army for army in armies if not army.book.supplement or army.book.key == book.key]


def _limits_for(book: BookEntry, armies: list[ArmyList], new: Cap, origin: Origin) -> Entries:
    """Return the cap as one limit for the whole book, or as one for each list. A supplement must name each list."""
    if not new.lists and not book.supplement:
        limits = [new.limit(f"{book.key}.{new.slug}", book.key, None, origin)]
    else:
        limits = []
        for army in armies:
            if new.lists and army.key not in new.lists:
                continue
            owner = book.key if book.supplement else army.book.key
            prefix = army.key if owner == army.book.key else f"{owner}.{slug(army.key)}"
            limits.append(new.limit(f"{prefix}.{new.slug}", owner, army.key, origin))
    return Entries(limits={limit.key: limit for limit in limits})


@admins_only
@_page_with_a_form
def skills(request: HttpRequest) -> HttpResponse:
    catalogue = current_catalogue()
    form = SkillsForm(catalogue, posted(request), request.FILES or None)
    faults = []
    if form.is_valid():
        book = catalogue.book(form.cleaned_data["book"])
        try:
            rows = skill_rows.rows_in(form.data_to_read(), book.skill_categories)
            changes = skill_rows.changes_from(catalogue, book.key, rows, form.cleaned_data["origin"])
        except SpreadsheetError as error:
            faults = error.faults
        else:
            fields = [*posted_fields(request, ["book", "origin"]), ("rows", skill_rows.as_csv(rows))]
            note = f"Imported {counted(len(changes.skills), 'skill')} into {book.name}."
            proposal = Proposal(catalogue, changes, note, fields, "desk/skills_preview.html")
            listed = [(skill, skill.key not in catalogue.entries.skills) for skill in changes.skills.values()]
            with showing_refusal(request, form):
                return respond_to(request, proposal, skills=listed, unchanged=len(rows) - len(listed))
    status = 422 if faults or form.errors else 200
    return render(request, "desk/skills.html", {"form": form, "faults": faults}, status=status)
