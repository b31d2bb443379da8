"""What a finished campaign keeps as it is. `campaign_lock` compares it before and after every step."""

from campaigns.models import Campaign, Pairing, Side
from rules.engine.errors import RefusedError

_SETTINGS = ("format", "tie_breaks", "win_points", "draw_points", "loss_points")
_OF_A_SIDE = ("battle", "battle__state", "battle__edition", "seat", "agreed", "result", "score", "primary_vp")


class FinishedError(RefusedError):
    """The step would have changed a finished campaign's results, rounds or table, and so it was undone."""

    def __init__(self) -> None:
        super().__init__("Nothing was changed, because this campaign has finished. An organiser can reopen it.")


def frozen_rows(campaign: Campaign) -> list[object]:
    """Return its rounds, its results and the settings that rank them, as they are stored now."""
    return [
        Campaign.objects.values_list(*_SETTINGS).get(id=campaign.id),
        list(campaign.rounds.values_list()),
        list(Pairing.objects.filter(round__campaign=campaign).values_list()),
        list(Side.objects.filter(battle__campaign=campaign).values_list(*_OF_A_SIDE)),
    ]
