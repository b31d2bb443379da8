"""An example Kill Team league with a public page, run by the same steps that an organiser takes."""

import random
from dataclasses import replace
from itertools import cycle

from django.db import transaction

from campaigns import organising, reviewing, seating, submitting
from campaigns.access import CampaignAccess
from campaigns.league import publicity, results, rounds
from campaigns.models import Campaign
from rules.engine.army import ArmyList
from rules.store import current_catalogue
from skirmish.accounts.models import User

_PLAYERS = ("Anneke", "Bashir", "Carys", "Dmitri", "Efua", "Farid", "Greta", "Hamish", "Imogen")
_MISSIONS = ("Secure", "Loot", "Transmission")


def build(organiser: User) -> Campaign | None:
    """Add the example league and return it, or None if the site offers no Kill Team with a sample."""
    teams = [army for army in current_catalogue().armies if army.book.total == "selections" and army.entry.sample]
    if not teams:
        return None
    dice = random.Random(1)  # noqa: S311 (made-up scores, the same each time)
    dice.shuffle(teams)
    with transaction.atomic():
        visit = organising.create_campaign(
            organiser,
            teams[0].book.game_key,
            name="The Example League",
            description="An example, with made-up players and results. Pair round 4 if you like.",
            format=Campaign.Format.SWISS,
            win_points=3,
            draw_points=1,
            loss_points=0,
        )
        for name, team in zip(_PLAYERS, cycle(teams)):
            _enter(visit, name, team)
        organising.change(visit, lists_hidden=False)
        for mission in _MISSIONS:
            _play_round(visit, mission, dice)
        publicity.turn_on(visit)
    return visit.campaign


def _enter(organiser: CampaignAccess, name: str, team: ArmyList) -> None:
    """Seat a player with no account, and approve the team's sample for them."""
    visit = replace(organiser, named_seat=seating.add(organiser, name))
    submitting.start(visit, team.key, from_sample=True)
    # An admin's changes may have made any sample illegal, and an illegal roster needs a note.
    visit.named_submission = submitting.submit(visit, "The sample team.")
    if sheet := visit.submission.sheet:
        for problem in sheet.problems:
            reviewing.waive(visit, problem.id, "Close enough for an example.")
    reviewing.decide(visit, True, "", decisions_seen=0)


def _play_round(visit: CampaignAccess, mission: str, dice: random.Random) -> None:
    """Pair and publish a round, and enter its scores. One game is a draw."""
    paired = rounds.pair_next(visit)
    rounds.describe(visit, paired, mission)
    rounds.publish(visit, paired)
    for pairing in paired.pairings.exclude(second=None):
        first, second = dice.sample(range(6, 21), 2)
        results.enter_result(visit, pairing, first, first if pairing.table == paired.number + 1 else second)
