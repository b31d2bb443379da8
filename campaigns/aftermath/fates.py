"""The advances and promotions that the judge allows each member."""

from collections.abc import Iterator, Sequence

from pydantic import ValidationError

from campaigns.aftermath.settling import Aftermath, whole_pack
from campaigns.aftermath.telling import Fate, FateError, Injury
from rules.engine.errors import RefusedError
from rules.engine.fielded import ResolvedMember
from rules.engine.judge import JudgedRoster

# The first four were released here, and are kept for programs that use them.
__all__ = ["Aftermath", "Fate", "FateError", "Injury", "advances_open_to", "promotions"]


def advances_open_to(hearing: JudgedRoster, fielded: ResolvedMember) -> Iterator[tuple[str, str, str]]:
    """Yield the heading, value and label of each advance that the judge allows, by trying each one."""
    datasheet = fielded.datasheet
    tried = [
        *(("Raise", f"raise:{stat.name}", f"+1 {stat.title}") for stat in datasheet.book.stats),
        *(("Skill", f"skill:{category}", f"{category} skill") for category in datasheet.book.skill_categories),
        *(("Psychic power", f"power:{key}", power.line.name) for key, power in datasheet.powers.items()),
        ("Other", "mould", "Breaking the Mould"),
        ("Other", "other", "Something else"),
    ]
    for heading, value, label in tried:
        try:
            Aftermath(hearing).advance(fielded.member.id, value, "A skill yet to be named")
        except (RefusedError, ValidationError):
            continue
        yield heading, value, label


def promotions(hearing: JudgedRoster, line: Sequence[ResolvedMember]) -> Iterator[tuple[str, str]]:
    """Yield the value and label of each promotion that the judge would allow, were the Leader dead."""
    led = [resolved.member for resolved in hearing.members if resolved.datasheet.role != "leader"]
    leaderless = hearing.after_edit(hearing.roster.but(members=led))
    candidates = []
    for resolved in line:
        if resolved.member in led:
            candidates += whole_pack(hearing, resolved)
    leaders = [model for model in hearing.army.models.values() if model.role == "leader"]
    for resolved in candidates:
        for leader in leaders:
            trial = Aftermath(leaderless)
            try:
                trial.promote(resolved.member.id, leader.key)
            except (RefusedError, ValidationError):
                continue
            label = trial.outcomes[0].text.replace(" was promoted to ", ", as ")
            if resolved.member.injuries:
                label += f" (injured: {', '.join(resolved.member.injuries)})"
            yield f"{resolved.member.id}:{leader.key}", label
