"""Players' names. No two seats in a campaign have names that read the same."""

import unicodedata

from campaigns.models import Campaign, Seat
from rules.engine.errors import RefusedError

_INVISIBLE = "Cf"  # Unicode's category for the zero-width space and its like


def comparable(name: str) -> str:
    """Return the name without its case, spacing or choice of Unicode form. Accents still tell names apart."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(letter for letter in folded if not letter.isspace() and unicodedata.category(letter) != _INVISIBLE)


def seats_called(campaign: Campaign, name: str) -> list[Seat]:
    """Return the seats with this name. A campaign from an earlier release may have more than one."""
    wanted = comparable(name)
    return [seat for seat in campaign.seats.defer("veterans") if comparable(seat.name) == wanted]


def must_be_free(campaign: Campaign, name: str, renaming: Seat | None = None) -> None:
    """Refuse a name that is blank, or that another seat has."""
    if not comparable(name):
        raise RefusedError("Give a name.")
    for seat in seats_called(campaign, name):
        if seat != renaming:
            raise RefusedError(f"There is already a player called {seat.name}. Add an initial to tell them apart.")
