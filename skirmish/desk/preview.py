"""What a set of figures would change, in words that a page and the shell can both show."""

from collections.abc import Mapping
from dataclasses import dataclass

from rosters.repricing import Effect, effects_of
from rules.engine.catalogue import Catalogue
from rules.engine.prices import PROFILE, SourcedValue, figures_of, price_lines, reach

NOTHING = "–"


@dataclass(frozen=True)
class Change:
    """One price or profile that differs, as text."""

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
        """Return whether the value changed, and not only its origin."""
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
    """Return how the figures differ from the published ones."""
    published = figures_of(catalogue.entries)
    return changes_between(catalogue, published, {**published, **figures})


def changes_between(
    catalogue: Catalogue, old: Mapping[str, SourcedValue], new: Mapping[str, SourcedValue]
) -> list[Change]:
    """Return the differences between two sets of figures: prices, then profiles, each by name."""
    changed_keys = [key for key in old.keys() | new.keys() if old.get(key) != new.get(key)]
    changes = [_change(catalogue, key, old.get(key), new.get(key)) for key in changed_keys]
    return sorted(changes, key=lambda change: (change.key.startswith(PROFILE), change.name, change.key))


def outcome_of(catalogue: Catalogue, figures: Mapping[str, SourcedValue]) -> Outcome:
    """Return the saved rosters that the figures would touch, grouped by what happens to them."""
    effects = sorted(effects_of(catalogue, figures), key=lambda effect: (effect.after.list_name, effect.saved.name))
    outcome = Outcome(illegal=[], legal=[], repriced=[])
    for effect in effects:
        if effect.before.legal == effect.after.legal:
            outcome.repriced.append(effect)
        elif effect.after.legal:
            outcome.legal.append(effect)
        else:
            outcome.illegal.append(effect)
    return outcome


def figure_text(catalogue: Catalogue, key: str, figure: SourcedValue | None, unlike: SourcedValue | None = None) -> str:
    """Return a figure as text. Of a profile, give only the statistics that differ from `unlike`, if any do."""
    if figure is None:
        return NOTHING
    if not key.startswith(PROFILE):
        return str(figure.value)
    profile = figure.value
    model = catalogue.entries.models[key.removeprefix(PROFILE)]
    stats = [stat.name for stat in catalogue.entries.books[model.book].stats]
    differing = [stat for stat in stats if unlike and unlike.value.get(stat) != profile.get(stat)]
    return ", ".join(f"{stat} {profile.get(stat, NOTHING)}" for stat in differing or stats)


def _change(catalogue: Catalogue, key: str, old: SourcedValue | None, new: SourcedValue | None) -> Change:
    entries = catalogue.entries
    line = price_lines(catalogue, retired=True).get(key)
    if line:
        name = line.name
        where = line.where
        list_keys = reach(catalogue).get(key, [])
    else:
        model = entries.models[key.removeprefix(PROFILE)]
        name = model.name
        where = "Profile" if key.startswith(PROFILE) else "Model"
        list_keys = [list_key for list_key in entries.lists if model.key in catalogue.army(list_key).models]
    if key in entries.list_prices and not list_keys:
        list_keys = [entries.list_prices[key].army_list]
    lists = [entries.lists[list_key] for list_key in list_keys]
    return Change(
        key=key,
        name=name,
        where=where,
        old=figure_text(catalogue, key, old, new),
        new=figure_text(catalogue, key, new, old),
        old_origin=old.origin if old else "",
        new_origin=new.origin if new else "",
        lists=tuple(entry.name for entry in lists if not (entry.hidden or entry.retired)),
        public=not lists or not all(entry.hidden for entry in lists),
    )
