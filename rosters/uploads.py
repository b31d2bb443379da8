"""A paste or a file on its way in. Until it is saved it lives only in the preview's form."""

import base64
import json
import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from django.core import signing
from django.db import IntegrityError, transaction
from django.utils.crypto import salted_hmac

from rosters import allowances, formats, writer
from rosters.formats.placing import LEAVE_OUT, Reading, Unplaced
from rosters.models import SavedRoster
from rules.engine.catalogue import Catalogue
from rules.engine.roster import Roster
from rules.engine.roster_file import UnreadableError
from rules.engine.sheet import Card, Sheet

MOST_QUESTIONS = formats.MOST_QUESTIONS  # its released name
_SALT = "rosters.uploads"


class _HiddenListsInUse:
    """The hidden lists that a roster on this site has. They were on offer once, so a file may still name them."""

    def __contains__(self, key: object) -> bool:
        return SavedRoster.objects.filter(army_list=str(key)).exists()


@dataclass(frozen=True)
class Upload:
    data: bytes
    file_name: str = ""  # none for a paste
    answers: dict[str, str] = field(default_factory=dict)
    nonce: str = field(default_factory=lambda: secrets.token_hex(16))
    list_key: str = ""  # the list that the player chose beforehand, if any

    @property
    def paste(self) -> str:
        return "" if self.file_name else self.data.decode()

    def sealed(self) -> str:
        """Return the upload as signed text, for a hidden field."""
        return signing.dumps(asdict(self) | {"data": base64.b64encode(self.data).decode()}, salt=_SALT, compress=True)

    @classmethod
    def unsealed(cls, sealed: str) -> Self:
        """Return the upload that `sealed` wrote, or refuse text that has been altered."""
        try:
            fields = signing.loads(sealed, salt=_SALT)
        except signing.BadSignature:
            raise UnreadableError("That preview arrived damaged. Paste or choose the roster again.") from None
        return cls(**fields | {"data": base64.b64decode(fields["data"])})

    def read(self, catalogue: Catalogue) -> list[Reading]:
        return self.contents(catalogue).readings

    def contents(self, catalogue: Catalogue) -> formats.Contents:
        """Read the upload, with the answers so far."""
        data = self.paste or self.data
        contents = formats.read_contents(catalogue, data, self.answers, self.list_key, _HiddenListsInUse())
        for reading in contents.readings:
            if reading.roster and allowances.is_too_large(reading.roster.as_document()):
                raise UnreadableError(allowances.TOO_LARGE)
        return contents

    def token(self, *more: object) -> str:
        """Return an unguessable token that is the same for every click on one preview."""
        return salted_hmac(_SALT, json.dumps([self.nonce, *more], sort_keys=True), algorithm="sha256").hexdigest()

    def save(self, catalogue: Catalogue, rosters: Sequence[Roster], ownership: dict[str, Any]) -> list[SavedRoster]:
        """Save all the rosters or none. A second click makes the same ids, and so returns what the first one saved."""
        ids = []
        for index, roster in enumerate(rosters):
            ids.append(self.token(ownership, index, roster.as_document())[:16])
        saved = []
        try:
            with transaction.atomic():
                for roster, roster_id in zip(rosters, ids, strict=True):
                    saved.append(writer.create(catalogue, roster, roster_id, **ownership))
        except IntegrityError:
            saved = list(SavedRoster.objects.filter(id__in=ids))
            if not saved:
                raise
        return saved


@dataclass(frozen=True)
class Question:
    unplaced: Unplaced
    answer: str
    is_one_of_several: bool = False  # whether its roster shares an archive with others

    @property
    def choices(self) -> list[tuple[str, str]]:
        choices = [(name, name) for name in self.unplaced.suggestions]
        if not self.unplaced.kind.endswith("list"):  # There is no roster without a list.
            choices.append((LEAVE_OUT, "Leave it out"))
        elif self.is_one_of_several:
            choices.append((LEAVE_OUT, "Leave this file out"))
        return choices


@dataclass(frozen=True)
class Preview:
    """One roster of an upload, as far as it is understood."""

    reading: Reading
    sheet: Sheet | None
    is_one_of_several: bool = False

    @property
    def is_left_out(self) -> bool:
        """Whether the player, asked for its list, chose to import the rest of the archive without it."""
        return self.is_one_of_several and self.sheet is None and not self.reading.unplaced

    @property
    def questions(self) -> list[Question]:
        """The unanswered questions, then the answered ones, which can still be changed."""
        questions = [Question(unplaced, "", self.is_one_of_several) for unplaced in self.reading.unplaced]
        for unplaced, answer in self.reading.answered:
            questions.append(Question(unplaced, answer, self.is_one_of_several))
        return questions

    @property
    def unanswered(self) -> int:
        """How many questions are open. A roster that cannot be judged yet counts as one."""
        if self.reading.unplaced:
            return len(self.reading.unplaced)
        return 1 if self.sheet is None and not self.is_left_out else 0

    @property
    def other_total(self) -> int | None:
        """The total that the file states, if it differs from the sheet's."""
        if self.sheet and self.sheet.points != self.reading.stated_total:
            return self.reading.stated_total
        return None

    @property
    def members(self) -> list[tuple[Card, list[str], int | None]]:
        """Each card with its choices, and with the cost that the file states if that differs from the card's."""
        if self.sheet is None:
            return []
        rows = []
        for index, card in enumerate(self.sheet.cards):
            stated = self.reading.stated_points.get(index)
            cost = card.count / 2 if card.half else card.points
            rows.append((card, _choices(card), None if stated == cost else stated))
        return rows


def _choices(card: Card) -> list[str]:
    choices = []
    for line in card.lines:
        if line.chosen and line.detail:
            choices.append(f"{line.name} ({line.detail})")
        elif line.chosen:
            choices.append(line.name)
    for stat, change in card.raises.items():
        choices.append(f"{change:+} {stat}")
    choices += [f"{write_in.name} (write-in)" for write_in in card.write_ins]
    return choices
