"""Finding rosters by name. It is done here because the databases disagree about case and accents."""

from django.db.models import QuerySet

from rosters.models import SavedRoster
from rules.engine.catalogue import Catalogue
from rules.engine.names import fold

# Letters whose accent is part of their shape, so that Unicode cannot take it off.
_UNSTROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"})


def _plain_words(text: str) -> list[str]:
    return [fold(word).translate(_UNSTROKED) for word in text.split()]


def matching(catalogue: Catalogue, rosters: QuerySet[SavedRoster], query: str) -> QuerySet[SavedRoster]:
    """Return the rosters with every word of the query in their name or their list's, whatever its case or accents."""
    wanted = _plain_words(query)
    found = []
    for roster_id, name, list_key in rosters.values_list("id", "name", "army_list"):
        entry = catalogue.entries.lists.get(list_key)
        list_name = fold(entry.name) if entry else ""
        # The name as typed is there for a search for a symbol, which folding drops.
        text = " ".join([*_plain_words(name), list_name, name])
        if all(word in text for word in wanted):
            found.append(roster_id)
    return rosters.filter(id__in=found)
