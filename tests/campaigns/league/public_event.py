"""A campaign with a public page, and rounds that are written straight to the database."""

import csv
import io

from django.test import Client

from campaigns.league.publicity import public_path
from campaigns.log import campaign_lock
from tests.campaigns.fighting import visit_of
from tests.campaigns.table import Table


class Event(Table):
    def __init__(self, **campaign):
        super().__init__(**{"format": "swiss", "name": "Winter Open"} | campaign)
        self.switch("on")

    def switch(self, step):
        response = self.post(self.olga, "public", do=step)
        self.campaign.refresh_from_db()
        self.path = public_path(self.campaign)
        return response

    def read(self, address="", **headers):
        return Client().get(self.path + address, headers=headers)

    def rows(self, address):
        return list(csv.reader(io.StringIO(self.read(address).content.decode("utf-8-sig"))))

    def add_round(self, *games, published=True):
        """Each game is its players' names, with any of `scores`, `state` and `forfeit`."""
        with campaign_lock(visit_of(self, self.olga)):
            added = self.campaign.rounds.create(number=self.campaign.rounds.count() + 1, published=published)
            for table, (names, facts) in enumerate(games, start=1):
                seats = [self.campaign.seats.get_or_create(name=name)[0] for name in names]
                added.pairings.create(
                    table=table,
                    first=seats[0],
                    second=seats[1] if seats[1:] else None,
                    forfeit=facts.get("forfeit", ""),
                    battle=self._battle(seats, **facts) if "scores" in facts else None,
                )

    def _battle(self, seats, scores, state="confirmed"):
        battle = self.campaign.battles.create(token=str(self.campaign.battles.count()), state=state)
        # The second player's side comes first, as when they report.
        for seat, own, other in ((seats[1], scores[1], scores[0]), (seats[0], *scores)):
            result = "draw" if own == other else "win" if own > other else "loss"
            battle.sides.create(seat=seat, score=own, result=result)
        return battle
