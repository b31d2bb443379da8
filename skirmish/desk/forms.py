from dataclasses import astuple, dataclass, field, replace
from typing import Any

from django import forms
from django.core import signing

from rules.engine.catalogue import Catalogue
from rules.engine.entries import current
from rules.engine.names import fold
from rules.engine.prices import PriceLine, SourcedValue, price_lines
from rules.models import PriceVersion
from rules.web.forms import PlainForm, PressedField, StepForm

MERGE_SALT = "prices.merge"
NOT_BOOK = "not-book"
ANY = ("", "Any")
ORIGIN_FILTERS = [
    ANY,
    (NOT_BOOK, "Not from the book"),
    ("book", "Book"),
    ("codex", "Codex"),
    ("house", "House"),
]


class VerbatimField(forms.Field):
    """Text exactly as it was posted, or "" if it was not. It is never invalid."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: str | None) -> str:
        return value or ""


class FilterForm(PlainForm):
    """The filters above a table. A choice that no longer exists is ignored, and shown as an error."""

    q = forms.CharField(label="Search", required=False, widget=forms.SearchInput)
    book = forms.ChoiceField(required=False)
    list = forms.ChoiceField(required=False)
    armoury = forms.ChoiceField(required=False)
    origin = forms.ChoiceField(required=False, choices=ORIGIN_FILTERS)

    def __init__(self, data: Any, catalogue: Catalogue, profiles: bool = False) -> None:
        super().__init__(data)
        entries = catalogue.entries
        self.books = entries.books
        priced_books = set()
        armouries = {}
        for line in price_lines(catalogue).values():
            priced_books.add(line.book)
            if line.armoury:
                armouries[line.armoury] = entries.armouries[line.armoury].title
        books = []
        lists = []
        for book in catalogue.books:
            if profiles or book.key in priced_books:
                books.append((book.key, book.name))
                lists += [(entry.key, entry.name) for entry in current(entries.lists, book.key)]
        self.offer("book", [ANY, *books])
        self.offer("list", [ANY, *lists])
        self.offer("armoury", [ANY, *sorted(armouries.items(), key=lambda choice: choice[1])])
        if profiles:
            del self.fields["armoury"]
        self.full_clean()

    def matches(self, line: PriceLine) -> bool:
        """Return whether the line passes every filter."""
        asked = self.cleaned_data
        book = self.books[line.book]
        team = book.name if book.parent else ""
        text = fold(f"{line.name} {line.where} {team}")
        for word in asked.get("q", "").split():
            if fold(word) not in text and word != line.key:
                return False
        if asked.get("book") and asked["book"] not in book.lineage:
            return False
        if asked.get("list") and asked["list"] not in line.lists:
            return False
        if asked.get("armoury") and asked["armoury"] != line.armoury:
            return False
        if asked.get("origin") == NOT_BOOK:
            return line.origin in ("codex", "house")
        return not asked.get("origin") or asked["origin"] == line.origin


class PreviewForm(StepForm):
    """The preview's fingerprint of the draft, and whether Discard was pressed in place of Publish."""

    seen = VerbatimField()
    discard = PressedField()


class PublishForm(PlainForm):
    note = forms.CharField(
        label="Note for players",
        max_length=2000,
        widget=forms.Textarea({"rows": 2}),
        error_messages={"required": "Write a note: players read it on the What changed page."},
    )
    as_of = forms.RegexField(
        r"^[1-9][0-9]{3}-(0[1-9]|1[0-2])$",
        label="Date of these rules",
        required=False,
        strip=True,
        widget=forms.TextInput({"type": "month", "placeholder": "2026-08"}),
        help_text="Optional. Each book that the draft changes will show this month as the date of its rules.",
        error_messages={"invalid": "Give a year and a month, such as 2026-08."},
    )


class UploadForm(PlainForm):
    file = forms.FileField(label="A CSV or XLSX file", widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}))


@dataclass(frozen=True)
class Incoming:
    """Figures on their way into the draft, from a spreadsheet or an earlier version."""

    source: str
    figures: dict[str, SourcedValue]
    clashes_seen: dict[str, str] = field(default_factory=dict)  # a fingerprint of each that the admin was asked about
    outdated: list[str] = field(default_factory=list)  # published anew since the spreadsheet was exported
    version: int | None = None  # whose other entries come back with them


class MergeForm(StepForm):
    """The choice between the site's figures and incoming ones. The incoming ones travel in `waiting`, signed."""

    waiting = VerbatimField()
    keep = PressedField()

    @staticmethod
    def sign(incoming: Incoming) -> str:
        """Return the value for `waiting`."""
        return signing.dumps(astuple(incoming), salt=MERGE_SALT, compress=True)

    def clean(self) -> dict[str, Any]:
        """Return what is `incoming`, less the figures that the admin chose not to replace."""
        try:
            incoming = Incoming(*signing.loads(self.cleaned_data["waiting"], salt=MERGE_SALT))
        except signing.BadSignature:
            raise forms.ValidationError(
                "That page is out of date, so nothing was added to the draft. Start again."
            ) from None
        figures = {}
        for key, figure in incoming.figures.items():
            if not (self.cleaned_data["keep"] and key in incoming.clashes_seen):
                figures[key] = SourcedValue(*figure)
        return {"incoming": replace(incoming, figures=figures)}


class CompareForm(PlainForm):
    old = forms.ModelChoiceField(PriceVersion.objects.defer("figures"), label="From", empty_label=None)
    new = forms.ModelChoiceField(PriceVersion.objects.defer("figures"), label="To", empty_label=None)
