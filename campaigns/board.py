"""Where every player stands, read without opening any frozen sheet."""

from collections import Counter
from dataclasses import dataclass

from campaigns import drafts, reviewing, terms
from campaigns.models import Campaign, Seat, Submission
from campaigns.playing import Playing, what_plays_for_each
from rules.cells import CellRow
from rules.engine.catalogue import Catalogue
from rules.engine.injuries import own_write_ins
from rules.engine.wording import counted

# In the board's order: what awaits the organiser comes first.
STATES = {
    "waiting": "Waiting",
    "changes": "Changes requested",
    "missing": "Missing",
    "approved": "Approved",
    "retired": "Retired",
}
CSV_HEAD = (
    *("Player", "State", "Roster", "List", "Points", "Verdict", "Write-ins", "Version", "Submitted", "Decided by"),
    *("Playing version", "Pending points", "Pending verdict"),
)


@dataclass(frozen=True)
class RosterSummary:
    """One roster in brief."""

    submission: Submission
    name: str
    points: int | None  # none for a pasted team, or if only the team is fixed
    problems: int  # that no exception covers
    excepted: bool
    write_ins: int

    @classmethod
    def as_submitted(cls, submission: Submission, problems: int) -> "RosterSummary":
        excepted = bool(submission.problems)
        return cls(submission, submission.name, submission.points, problems, excepted, submission.write_ins)

    @classmethod
    def as_it_plays(cls, catalogue: Catalogue, campaign: Campaign, playing: Playing) -> "RosterSummary":
        roster = playing.roster
        if roster is None or campaign.fixes_team_only:
            return cls.as_submitted(playing.submission, 0)
        judged = terms.judge_as_it_plays(catalogue, campaign, playing.seat, roster)
        write_ins = sum(len(own_write_ins(member)) for member in roster.members)
        name = judged.army.name_for(roster)
        return cls(playing.submission, name, judged.muster.points, len(judged.problems), bool(judged.waived), write_ins)

    @property
    def verdict(self) -> str:
        if self.submission.team:
            return "Team only"
        if self.points is None:
            return "Unchecked"
        if self.problems:
            return counted(self.problems, "problem")
        return "Legal by exception" if self.excepted else "Legal"


@dataclass(frozen=True)
class BoardRow:
    seat: Seat
    submission: Submission | None
    state: str
    problems: int  # that no exception covers
    plain: bool  # waiting, with nothing for a person to look at
    flags: int = 0  # on changes between battles that are not yet approved
    playing: RosterSummary | None = None  # under today's terms

    @classmethod
    def of(cls, seat: Seat, flags: int = 0, playing: RosterSummary | None = None) -> "BoardRow":
        submission = seat.submission or (playing.submission if playing else None)
        if submission is None:
            return cls(seat, None, "retired" if seat.retired else "missing", 0, plain=False)
        state = "retired" if seat.retired else submission.state
        problems = reviewing.outstanding(submission, terms.excused(seat, submission))
        plain = state == "waiting" and reviewing.is_plain(seat, submission, flags)
        return cls(seat, submission, state, problems, plain, 0 if state == "approved" else flags, playing)

    @property
    def label(self) -> str:
        return STATES[self.state]

    @property
    def submitted(self) -> RosterSummary | None:
        return RosterSummary.as_submitted(self.submission, self.problems) if self.submission else None

    @property
    def shown(self) -> RosterSummary | None:
        """The roster that plays or, until one is approved, the one that was submitted."""
        return self.playing or self.submitted

    @property
    def pending(self) -> RosterSummary | None:
        """The version that would replace the one that plays, if it were approved."""
        return self.submitted if self.playing and self.playing.submission != self.submission else None

    @property
    def verdict(self) -> str:
        return self.shown.verdict if self.shown else ""


def standings(campaign: Campaign) -> list[BoardRow]:
    """Return a row for each seat, with those that await a review first."""
    bulky = (f"submission__{field}" for field in ("frozen_sheet", "document", "pasted", "note", "reason"))
    seats = list(campaign.seats.select_related("submission").defer(*bulky).prefetch_related("waivers"))
    flags = drafts.flag_counts(seats)
    catalogue = terms.catalogue_of(campaign)
    playing = what_plays_for_each(campaign, seats)
    rows = []
    for seat in seats:
        summary = RosterSummary.as_it_plays(catalogue, campaign, playing[seat.id]) if seat.id in playing else None
        rows.append(BoardRow.of(seat, flags.get(seat.submission_id or 0, 0), summary))
    order = list(STATES)
    return sorted(rows, key=lambda row: (order.index(row.state), row.seat.name.casefold()))


def tally(rows: list[BoardRow]) -> list[tuple[str, str, int]]:
    """Return each state that some seat is in, with its label and count."""
    counts = Counter(row.state for row in rows)
    return [(state, label, counts[state]) for state, label in STATES.items() if counts[state]]


def table(rows: list[BoardRow]) -> list[CellRow]:
    """Return the board as the rows of a spreadsheet."""
    lines: list[CellRow] = [CSV_HEAD]
    for row in rows:
        cells: list[str | int | None] = [row.seat.name, row.label]
        if (sent := row.submission) and (shown := row.shown):
            cells += [shown.name, shown.submission.list_name, shown.points, shown.verdict, shown.write_ins]
            cells += [sent.number, f"{sent.submitted_at:%Y-%m-%d %H:%M %Z}", sent.decided_by]
        if row.playing:
            cells.append(row.playing.submission.number)
        if pending := row.pending:
            cells += [pending.points, pending.verdict]
        lines.append(cells + [None] * (len(CSV_HEAD) - len(cells)))
    return lines


# Released names, kept for programs that use them.
Standing = BoardRow
