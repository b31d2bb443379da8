"""Which of the differences between two versions reach one roster."""

from collections import defaultdict

from rules.engine.catalogue import Catalogue
from rules.engine.entries import LimitEntry
from rules.engine.fielded import ResolvedMember
from rules.engine.judge import JudgedRoster
from rules.pricing.versions import differences_on_moving
from rules.versioning.differences import Difference

_NEVER_ON_A_SHEET = {
    "aliases", "as_of", "credit", "features", "group", "hidden", "order", "play", "sample", "source",
    "supplement", "tie_breaks", "url",
}  # fmt: skip
Keys = dict[str, set[str]]  # by table


def changes_reaching(today: Catalogue, before: JudgedRoster, after: JudgedRoster) -> list[Difference]:
    """Return the differences in what the roster holds or is judged by, apart from its prices."""
    used: Keys = defaultdict(set)
    for judged in (before, after):
        _add_entries_used(judged, used)
    reaching = []
    for change in differences_on_moving(today, before.army.catalogue.price_version, after.army.catalogue.price_version):
        if change.field in _NEVER_ON_A_SHEET or (change.field == "points" and change.moved):
            continue
        if change.table == "books" and change.field == "name":
            continue
        if change.table == "books" and change.field == "classes" and _keeps_its_classes(before, after):
            continue
        if change.field == "origin":  # of a description; a figure's origin is told with the figure
            continue
        if change.table == "armouries" and after.army.key not in change.list_keys:
            continue
        if change.table == "limits":
            is_in_its_lists = change.entry.army_list is None or change.entry.army_list in used["lists"]
            if is_in_its_lists and _limit_reaches(change.entry, before, after):
                reaching.append(change)
        elif change.entry.key in used[change.table]:
            reaching.append(change)
    return reaching


def _keeps_its_classes(before: JudgedRoster, after: JudgedRoster) -> bool:
    """Tell whether every class of item is as it was. A new one holds nothing that the roster had."""
    return all(item_class in after.army.book.classes for item_class in before.army.book.classes)


def _add_entries_used(judged: JudgedRoster, used: Keys) -> None:
    army = judged.army
    entries = army.catalogue.entries
    used["books"].update(army.book.lineage)
    used["lists"].update(entry.key for entry in army.lineage)
    used["rules"].update(rule.key for rule in army.rules)
    for member in (judged.team, *judged.members):
        _add_members_entries(member, used)
    terms: set[str] = set()
    for weapon in entries.weapons.values():
        if weapon.item in used["items"] and (weapon.bearer is None or weapon.bearer in used["models"]):
            used["weapons"].add(weapon.key)
            terms.update(army.catalogue.term(weapon.book, phrase).text for phrase in weapon.rules)
    used["rules"].update(rule.key for rule in entries.rules.values() if rule.text and rule.text in terms)


def _add_members_entries(member: ResolvedMember, used: Keys) -> None:
    datasheet = member.datasheet
    used["models"].add(datasheet.model.key)
    used["list_prices"].add(datasheet.price.key)
    if datasheet.becomes:
        used["models"].add(datasheet.becomes.key)
    if datasheet.skill_row and member.member.skills:
        used["skill_rows"].add(datasheet.skill_row.key)
    for line in (*(held.line for held in member.holdings), *member.refused):
        used[f"{line.kind}s"].add(line.key)
    for held in member.holdings:
        if held.item and held.item.companion:
            used["models"].add(held.item.companion)
    for choice in member.member.items:
        for offer in datasheet.offers_by_item.get(choice.item, ()):
            used["offers"].add(offer.key)
            used["armouries"].add(offer.armoury)


def _limit_reaches(entry: LimitEntry, before: JudgedRoster, after: JudgedRoster) -> bool:
    """Tell whether the limit differs in the roster's own list, and is about something that the roster has."""
    if entry.book not in after.army.sources:
        return False
    if before.army.limits.get(entry.slug) == after.army.limits.get(entry.slug):
        return False
    for judged in (before, after):
        limit = judged.army.limits.get(entry.slug)
        if limit is None:
            continue
        if limit.min or any(gauge.rule == limit.key for gauge in judged.muster.gauges):
            return True
        for member in (judged.team, *judged.members):
            selected = limit.rule.covers(member.datasheet.labels, member.datasheet.role)
            if selected and (not limit.rule.having or not member.labels.isdisjoint(limit.rule.having)):
                return True
    return False
