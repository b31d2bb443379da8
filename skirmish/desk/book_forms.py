"""The forms for making a supplement, uploading a book, importing skills and adding a cap."""

from typing import Any

from django import forms

from rules.engine.catalogue import Catalogue
from rules.engine.entries import BookEntry
from rules.engine.names import LOCAL, fold, slug
from rules.engine.roster import LONGEST_NAME, LONGEST_NOTE
from rules.loading.uploads import LARGEST_BOOK, MOST_BOOKS
from rules.pricing.spreadsheets import LARGEST_FILE
from rules.text import NotTextError, decode, tidy
from rules.web.cap_form import NewCapForm
from rules.web.forms import OneLineField, PlainForm

_LONGEST_KEY = 36  # leaves room for a number


def _origin_field() -> forms.ChoiceField:
    choices = [("house", "A house rule"), ("book", "From the source book"), ("codex", "From the published game")]
    return forms.ChoiceField(choices=choices)


class SupplementForm(PlainForm):
    name = OneLineField(max_length=LONGEST_NAME)
    game = forms.ChoiceField(label="The game that it joins")
    credit = OneLineField(label="Who made it", max_length=LONGEST_NOTE, required=False)

    def __init__(self, catalogue: Catalogue, data: Any) -> None:
        super().__init__(data)
        self.books = catalogue.entries.books
        self.offer("game", [(game.key, game.game) for game in catalogue.games])

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if any(fold(book.name) == fold(name) for book in self.books.values()):
            raise forms.ValidationError(f"This site already has a book called {name}.")
        if len(self.books) >= MOST_BOOKS:
            raise forms.ValidationError(f"A site may have {MOST_BOOKS} books.")
        return name

    def book(self) -> BookEntry:
        typed = self.cleaned_data
        first = f"{LOCAL}{slug(typed['name']) or 'supplement'}"[:_LONGEST_KEY].rstrip("-")
        key = first
        number = 1
        while key in self.books:
            number += 1
            key = f"{first}-{number}"
        return BookEntry(key=key, name=typed["name"], parent=typed["game"], supplement=True, credit=typed["credit"])


class BookFileForm(PlainForm):
    """A book's file. Its preview posts the file's name and text back in place of it."""

    file = forms.FileField(label="A book's YAML file", required=False, widget=forms.FileInput({"accept": ".yaml,.yml"}))
    file_name = forms.CharField(required=False, max_length=255, widget=forms.HiddenInput)
    content = forms.CharField(required=False, strip=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        typed = self.cleaned_data
        if self.errors:
            return
        too_large = forms.ValidationError(f"A book's file may be {LARGEST_BOOK // 1_000_000} MB at most.")
        try:
            if typed["file"]:
                if typed["file"].size > LARGEST_BOOK:
                    raise too_large
                typed["file_name"], typed["content"] = typed["file"].name, decode(typed["file"].read())
            typed["content"] = tidy(typed["content"])
        except NotTextError as error:
            raise forms.ValidationError(f"{error} Upload a book as it was downloaded, in YAML.") from None
        if len(typed["content"]) > LARGEST_BOOK:
            raise too_large
        if not typed["content"]:
            raise forms.ValidationError("Choose a file.")


class SkillsForm(PlainForm):
    book = forms.ChoiceField(label="Add them to")
    origin = _origin_field()
    rows = forms.CharField(
        label="Paste the rows",
        required=False,
        strip=False,
        max_length=LARGEST_FILE,
        widget=forms.Textarea({"rows": 8, "placeholder": "Category, Name, What it does"}),
        help_text="A skill to a line: its category, its name and its text, with tabs, commas or semicolons between.",
    )
    file = forms.FileField(
        label="Or choose a CSV or XLSX file", required=False, widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"})
    )

    def __init__(self, catalogue: Catalogue, *args: Any) -> None:
        super().__init__(*args)
        self.offer("book", [(book.key, book.name) for book in catalogue.books if book.skill_categories])

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["rows"].strip()):
            raise forms.ValidationError("Paste some rows, or choose a file, but not both.")

    def data_to_read(self) -> bytes | str:
        file = self.cleaned_data["file"]
        data: bytes | str = file.read(LARGEST_FILE + 1) if file else self.cleaned_data["rows"]
        return data


class AdminCapForm(NewCapForm):
    origin = _origin_field()
