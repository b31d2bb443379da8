"""Where every player stands, read without opening any frozen sheet."""

from collections import Counter
from dataclasses import dataclass

from campaigns import drafts, reviewing, terms
from campaigns.models import Campaign, Seat, Submission
from rules.cells import CellRow
from rules.engine.wording import counted

# In the board's order: what awaits the organiser comes first.
STATES = {
    "waiting": "Waiting",
    "changes": "Changes requested",
    "missing": "Missing",
    "approved": "Approved",
    "retired": "Retired",
}


@dataclass(frozen=True)
class BoardRow:
    seat: Seat
    submission: Submission | None
    state: str
    problems: int  # that no exception covers
    plain: bool  # waiting, with nothing for a person to look at
    flags: int = 0  # on changes between battles that are not yet approved

    @classmethod
    def of(cls, seat: Seat, flags: int = 0) -> "BoardRow":
        submission = seat.submission
        if submission is None:
            return cls(seat, None, "retired" if seat.retired else "missing", 0, plain=False)
        state = "retired" if seat.retired else submission.state
        problems = reviewing.outstanding(submission, terms.excused(seat, submission))
        plain = state == "waiting" and reviewing.is_plain(seat, submission, flags)
        return cls(seat, submission, state, problems, plain, 0 if state == "approved" else flags)

    @property
    def label(self) -> str:
        return STATES[self.state]

    @property
    def verdict(self) -> str:
        if self.submission is None:
            return ""
        if self.submission.unchecked:
            return "Unchecked"
        if self.problems:
            return counted(self.problems, "problem")
        return "Legal by exception" if self.submission.problems else "Legal"


def standings(campaign: Campaign) -> list[BoardRow]:
    """Return a row for each seat, with those that await a review first."""
    bulky = (f"submission__{field}" for field in ("frozen_sheet", "document", "pasted", "note", "reason"))
    seats = campaign.seats.select_related("submission").defer(*bulky).prefetch_related("waivers")
    order = list(STATES)
    flags = drafts.flag_counts(seats)
    rows = (BoardRow.of(seat, flags.get(seat.submission_id or 0, 0)) for seat in seats)
    return sorted(rows, key=lambda row: (order.index(row.state), row.seat.name.casefold()))


def tally(rows: list[BoardRow]) -> list[tuple[str, str, int]]:
    """Return each state that some seat is in, with its label and count."""
    counts = Counter(row.state for row in rows)
    return [(state, label, counts[state]) for state, label in STATES.items() if counts[state]]


def table(rows: list[BoardRow]) -> list[CellRow]:
    """Return the board as the rows of a spreadsheet."""
    head = ("Player", "State", "Roster", "List", "Points", "Verdict", "Write-ins", "Version", "Submitted", "Decided by")
    lines: list[CellRow] = [head]
    for row in rows:
        cells: list[str | int | None] = [row.seat.name, row.label]
        if sent := row.submission:
            cells += [sent.name, sent.list_name, sent.points, row.verdict, sent.write_ins, sent.number]
            cells += [f"{sent.submitted_at:%Y-%m-%d %H:%M %Z}", sent.decided_by]
        lines.append(cells + [None] * (len(head) - len(cells)))
    return lines


# Released names, kept for programs that use them.
Standing = BoardRow
