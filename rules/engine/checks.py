"""The checks on a member that every book has. They come from its datasheet, not from a limit."""

from collections import Counter

from rules.engine.fielded import Holding, ResolvedMember
from rules.engine.injuries import own_write_ins
from rules.engine.kinds.raises import LevelRule, RaisesRule
from rules.engine.kinds.ranks import CommandRule
from rules.engine.names import fold
from rules.engine.sheet import CardLine
from rules.engine.supplements import why_closed
from rules.engine.wording import counted, listed


def check_member(fielded: ResolvedMember) -> None:
    """Record on the member each problem that needs no limit to find."""
    member = fielded.member
    _check_model(fielded)
    if fielded.refused:
        _check_refused(fielded)
    if member.items or member.skills or member.powers:
        _check_once_only(fielded)
    if member.items:
        _check_prerequisites(fielded)
    if fielded.datasheet.model.loadouts:
        _check_loadout(fielded)
    if member.skills:
        _check_skills(fielded)
    if member.raises or member.level or member.command:
        _check_game_has(fielded)


def _check_model(resolved: ResolvedMember) -> None:
    datasheet = resolved.datasheet
    name = datasheet.model.name
    if not datasheet.offered:
        closed = why_closed(datasheet.army.catalogue, name, datasheet.model.book)
        reason = closed or f"The {datasheet.list_name} list has no {name}."
        resolved.fault("offered", "not-offered", f"{reason} Remove {resolved.name}.")
    elif resolved.member.upgraded and datasheet.role != "upgraded":
        message = f"No {name} can be an Upgraded model. Take the upgrade off {resolved.name}."
        resolved.fault("upgradable", "not-offered", message)


def _check_refused(resolved: ResolvedMember) -> None:
    datasheet = resolved.datasheet
    if datasheet.book.kit_may_be_listed:
        had = {held.line.name for held in resolved.holdings}
        resolved.refused = [line for line in resolved.refused if line.name not in had]
    for line in resolved.refused:
        resolved.fault("offered", "not-offered", _why_refused(resolved, line), line.key)


def _why_refused(resolved: ResolvedMember, line: CardLine) -> str:
    datasheet = resolved.datasheet
    model = datasheet.model
    book = datasheet.entries.table(f"{line.kind}s")[line.key].book
    if closed := why_closed(datasheet.army.catalogue, line.name, book):
        return f"{closed} Remove it from {resolved.name}."
    if datasheet.role == "pack" and line.key in datasheet.army.datasheet(model.key, upgraded=True).offers:
        return (
            f"{line.name} is from the armoury, which only Leaders and Upgraded models use. "
            f"Remove it from {resolved.name}, or Upgrade one model of the Pack."
        )
    return f"{resolved.name} cannot take {line.name} in the {datasheet.list_name} list. Remove it."


def _check_once_only(resolved: ResolvedMember) -> None:
    if len({fold(held.line.name) for held in resolved.holdings}) == len(resolved.holdings):
        return
    first: dict[str, CardLine] = {}
    for held in sorted(resolved.holdings, key=lambda held: held.line.chosen):
        line = held.line
        if line.kind == "injury" or (held.item and held.item.repeatable):
            continue
        earlier = first.get(fold(line.name))
        if earlier is None:
            first[fold(line.name)] = line
        elif line.chosen:
            how = {"kit": " as standard kit", "granted": " for free"}.get(earlier.source, "")
            message = f"{resolved.name} already has {line.name}{how}, and may have it only once. Remove the extra one."
            resolved.fault("once-only", "once-only", message, fold(line.name))


def targets(fielded: ResolvedMember, tag: str) -> dict[str, str]:
    """Return the names, by `Choice.on`, of the member's items with this tag, and of all its write-ins."""
    carried = {held.line.key: held.line.name for held in fielded.holdings if held.item and tag in held.labels}
    return carried | {write_in.name: write_in.name for write_in in own_write_ins(fielded.member)}


def _check_prerequisites(resolved: ResolvedMember) -> None:
    for held in resolved.holdings:
        item = held.item
        if not item or held.line.source != "bought":
            continue
        if item.names and held.line.on not in targets(resolved, item.names):
            resolved.fault("names", "needs", _why_no_target(resolved, held, item.names), held.line.key)
        if item.mends and fold(item.mends) not in map(fold, resolved.member.injuries):
            message = (
                f'{held.line.name} needs the injury "{item.mends}", which {resolved.name} does not have. '
                "Record the injury, or remove the item."
            )
            resolved.fault("mends", "needs", message, held.line.key)


def _why_no_target(resolved: ResolvedMember, held: Holding, tag: str) -> str:
    thing = tag.replace("-", " ")
    line = held.line
    fault = f"It is {line.detail}, which is not one" if line.on else "It is on none"
    return (
        f"{line.name} must be on a {thing} that {resolved.name} carries. {fault}. Remove it, and buy it for a {thing}."
    )


def _check_loadout(resolved: ResolvedMember) -> None:
    datasheet = resolved.datasheet
    loadouts = [set(loadout) for loadout in datasheet.model.loadouts]
    bought = {held.line.key for held in resolved.holdings if held.line.source == "bought"}
    chosen = bought & set().union(*loadouts)
    if chosen not in loadouts:
        has = listed(sorted(datasheet.entries.items[key].name for key in chosen)) or "none"
        message = (
            f"{resolved.name} needs exactly one of its {counted(len(loadouts), 'loadout')}, and has {has}. Choose one."
        )
        resolved.fault("loadout", "loadout", message)


def _check_skills(resolved: ResolvedMember) -> None:
    datasheet = resolved.datasheet
    recorded = {fold(line.name): line for line in resolved.recorded("skill")}
    for category, count in Counter(line.group for line in recorded.values()).items():
        cap = datasheet.skill_caps.get(category, 0)
        if cap is None or count <= cap:
            continue
        has = counted(count, f"{category} skill")
        if datasheet.skill_row is None:
            way_out = ", or Upgrade one model of the Pack" if datasheet.model.upgradable else ""
            message = f"{resolved.name} cannot learn skills, and has {has}. Remove {count}{way_out}."
        elif category not in datasheet.skill_caps:
            message = (
                f'There is no skill category "{category}". File the skill under {listed(datasheet.skill_caps, "or")}.'
            )
        else:
            message = (
                f"{resolved.name} may have {counted(cap, f'{category} skill')}, and has {count}. Remove {count - cap}."
            )
        resolved.fault("skills", "skills", message, category, count - cap)


def _check_game_has(resolved: ResolvedMember) -> None:
    """Record a problem for raises, a level or a command in a list that has no rule for them."""
    member = resolved.member
    army = resolved.datasheet.army
    if any(member.raises.values()) and not army.of_kind(RaisesRule):
        message = f"The {army.name} list has no raises. Remove {resolved.name}'s."
        resolved.fault("raises", "raises", message, excess=sum(member.raises.values()))
    if member.level and not army.of_kind(LevelRule):
        resolved.fault("level", "raises", f"The {army.name} list has no levels. Remove {resolved.name}'s.")
    if member.command and all(rule.command != member.command for _, rule in army.of_kind(CommandRule)):
        message = f"The {army.name} list has no {member.command}. Stand {resolved.name} down."
        resolved.fault("command", "not-offered", message)
