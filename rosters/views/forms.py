"""The forms that the roster pages post. The templates draw their own fields."""

from typing import Any
from urllib.parse import parse_qsl

from django import forms
from django.http import QueryDict

from rosters import edits
from rosters.uploads import Upload
from rules.engine.roster import LONGEST_NAME
from rules.engine.roster_file import UnreadableError
from rules.web.forms import PlainForm, PressedField, StepForm, WordsField

_ANSWER_PREFIX = "answer-"
_LONGEST_TOKEN = 32
_NEITHER_ON_NOR_OFF = "That neither makes a link nor stops one. Use the button below."


class StartForm(StepForm):
    """`from` is a model's key, "sample", blank for an empty roster, or None if it was not sent."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["from"] = forms.Field(required=False)  # A Python keyword cannot name an attribute.


class EmptyBinForm(StepForm):
    rosters = WordsField(required=False)


class SharingForm(StepForm):
    sharing = forms.ChoiceField(
        choices=[("on", "Make a link"), ("off", "Stop sharing")],
        error_messages={"required": _NEITHER_ON_NOR_OFF, "invalid_choice": _NEITHER_ON_NOR_OFF},
    )


class _RawTextField(forms.Field):
    """Optional text, exactly as it was sent."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> str:
        return value or ""


class _LenientForm(PlainForm):
    """A form whose fields accept anything, so it has its `cleaned_data` as soon as it is bound."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.full_clean()


class PanelForm(_LenientForm):
    """Which panel is open beside the sheet, and on which tab."""

    open = _RawTextField()
    tab = _RawTextField()
    showing = _RawTextField()  # the query of the panel that the page has, if it can keep parts of it


class EditForm(PanelForm):
    """An edit, and what the editor sends with it. `typed` holds every field, to refill a refused form."""

    member = _RawTextField()
    seen = _RawTextField()  # the edition that the page shows
    token = _RawTextField()  # names the click, so that a retry counts once

    def __init__(self, data: QueryDict) -> None:
        self.typed = {name: str(data[name]).replace("\r\n", "\n") for name in data}
        # A button carries a whole edit in `do`, so that every button on the page can share a form.
        self.typed.update(parse_qsl(self.typed.get("do", ""), keep_blank_values=True))
        super().__init__(self.typed)

    def clean_token(self) -> str:
        return "".join(filter(str.isalnum, self.cleaned_data["token"]))[:_LONGEST_TOKEN]

    def edit(self) -> edits.Edit:
        """Return the edit, or raise `EditError`."""
        return edits.parse(self.typed)


class ImportForm(_LenientForm):
    """A paste or a file; or, from a preview, the sealed upload and the answers to its questions."""

    text = _RawTextField()
    file = forms.Field(required=False, widget=forms.FileInput)  # The readers say what is wrong with a file.
    list = _RawTextField()  # the key of the list that the player chose, if any
    upload = forms.Field(required=False)  # None, unless it comes from a preview
    save = PressedField()

    def new_upload(self) -> Upload:
        """Return the paste or the file, or refuse both or neither."""
        paste = self.cleaned_data["text"]
        file = self.cleaned_data["file"]
        list_key = self.cleaned_data["list"]
        if file and paste.strip():
            raise UnreadableError("That was both a paste and a file. Send the paste, or empty it and choose the file.")
        if file:
            return Upload(file.read(), str(file.name)[:LONGEST_NAME], list_key=list_key)
        if not paste.strip():
            raise UnreadableError("Paste a roster, or choose a file.")
        return Upload(paste.encode(), list_key=list_key)

    def answers(self) -> dict[str, str]:
        """Return the answers to a preview's questions, which have a field each."""
        answers = {}
        for name in self.data:
            if name.startswith(_ANSWER_PREFIX):
                answers[name.removeprefix(_ANSWER_PREFIX)] = str(self.data[name])
        return answers
