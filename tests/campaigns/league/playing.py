"""A campaign with rounds, and the steps that its organiser takes."""

from campaigns import seating
from campaigns.league import results, rounds
from campaigns.league.counting import counted_games
from tests.campaigns.fighting import approve, visit_of
from tests.campaigns.table import Table, browser_of


class League(Table):
    """`walk_ins` have neither account nor roster. Each of `players` has both, and is approved."""

    def __init__(self, walk_ins=0, players=(), **campaign):
        super().__init__(**{"format": "swiss"} | campaign)
        self.seats = [self.seat(name) for name in players]
        approve(self, *self.seats)
        self.seats += seating.add_several(self.visit, [f"Player {number}" for number in range(1, walk_ins + 1)])

    @property
    def visit(self):
        return visit_of(self, self.olga)

    def start_round(self, **options):
        round_ = rounds.pair_next(self.visit, **options)
        rounds.publish(self.visit, round_)
        return round_

    def play_round(self):
        """The first player of each game wins it."""
        round_ = self.start_round()
        for pairing in round_.pairings.exclude(second=None):
            results.enter_result(self.visit, pairing, 15, 9)
        return round_

    def send(self, path, user=None, **fields):
        return browser_of(user or self.olga).post(self.campaign.get_absolute_url() + path, fields, follow=True)

    def open(self, path, user=None):
        return browser_of(user or self.olga).get(self.campaign.get_absolute_url() + path, follow=True)

    def counted(self):
        """Each game that counts: its round, and each seat's result and score."""
        games = counted_games(self.campaign)
        return [(game.round, {side.player: (side.result, side.score) for side in game.sides}) for game in games]


def pairs_of(round_):
    return list(round_.pairings.values_list("first_id", "second_id"))
