"""What a set of figures would change, in words that a page and the shell can both show."""

from collections.abc import Mapping
from dataclasses import dataclass

from rosters.repricing import Effect, effects_of
from rules.engine.catalogue import Catalogue
from rules.engine.prices import PROFILE, SourcedValue, figures_of, price_lines, reach

NOTHING = "–"


@dataclass(frozen=True)
class Change:
    key: str
    name: str
    where: str
    old: str  # of a profile, only the statistics that differ
    new: str
    old_origin: str
    new_origin: str
    lists: tuple[str, ...]  # the names of the lists that it reaches
    public: bool  # false if it belongs only to lists that players cannot see

    @property
    def moved(self) -> bool:
        """False if only the origin changed."""
        return self.old != self.new


@dataclass(frozen=True)
class Outcome:
    """The saved rosters that a change touches. Each is in one group."""

    illegal: list[Effect]
    legal: list[Effect]
    repriced: list[Effect]

    @property
    def groups(self) -> list[tuple[str, list[Effect]]]:
        return [("Become illegal", self.illegal), ("Become legal", self.legal), ("Only change total", self.repriced)]

    @property
    def count(self) -> int:
        return len(self.illegal) + len(self.legal) + len(self.repriced)


def changes_of(catalogue: Catalogue, figures: Mapping[str, SourcedValue]) -> list[Change]:
    """How the figures differ from those in force."""
    published = figures_of(catalogue.entries)
    return changes_between(catalogue, published, {**published, **figures})


def changes_between(
    catalogue: Catalogue, old: Mapping[str, SourcedValue], new: Mapping[str, SourcedValue]
) -> list[Change]:
    changed = (key for key in old.keys() | new.keys() if old.get(key) != new.get(key))
    changes = (_change(catalogue, key, old.get(key), new.get(key)) for key in changed)
    return sorted(changes, key=lambda change: (change.key.startswith(PROFILE), change.name, change.key))


def outcome_of(catalogue: Catalogue, figures: Mapping[str, SourcedValue]) -> Outcome:
    effects = sorted(effects_of(catalogue, figures), key=lambda effect: (effect.after.list_name, effect.saved.name))
    return Outcome(
        illegal=[effect for effect in effects if effect.before.legal and not effect.after.legal],
        legal=[effect for effect in effects if effect.after.legal and not effect.before.legal],
        repriced=[effect for effect in effects if effect.before.legal == effect.after.legal],
    )


def written(catalogue: Catalogue, key: str, figure: SourcedValue | None, unlike: SourcedValue | None = None) -> str:
    """A figure as text. A profile keeps to the statistics in which it is `unlike` another, if there are any."""
    if figure is None:
        return NOTHING
    if not key.startswith(PROFILE):
        return str(figure.value)
    entries, profile = catalogue.entries, figure.value
    stats = [stat.name for stat in entries.books[entries.models[key.removeprefix(PROFILE)].book].stats]
    differing = [stat for stat in stats if unlike and unlike.value.get(stat) != profile.get(stat)]
    return ", ".join(f"{stat} {profile.get(stat, NOTHING)}" for stat in differing or stats)


def _change(catalogue: Catalogue, key: str, old: SourcedValue | None, new: SourcedValue | None) -> Change:
    entries = catalogue.entries
    if line := price_lines(catalogue, retired=True).get(key):
        name, where, keys = line.name, line.where, reach(catalogue).get(key, [])
    else:
        model = entries.models[key.removeprefix(PROFILE)]
        name, where = model.name, "Profile" if key.startswith(PROFILE) else "Model"
        keys = [other for other in entries.lists if model.key in catalogue.army(other).models]
    if key in entries.list_prices:
        keys = keys or [entries.list_prices[key].army_list]
    lists = [entries.lists[other] for other in keys]
    return Change(
        key=key,
        name=name,
        where=where,
        old=written(catalogue, key, old, new),
        new=written(catalogue, key, new, old),
        old_origin=old.origin if old else "",
        new_origin=new.origin if new else "",
        lists=tuple(entry.name for entry in lists if not (entry.hidden or entry.retired)),
        public=not lists or not all(entry.hidden for entry in lists),
    )
