"""Times pairing 128 players, and their public page: `python -m tests.benchmarks.league`."""

import os
import random
import statistics
import sys
import time

import django

from tests.benchmarks.pages import measured_server, missed, report, session_of
from tests.driving import Browser
from tests.processes import address_of

PLAYERS, ROUNDS, SAMPLES = 128, 7, 200


def run_event():
    """Returns the organiser's access. Lists are revealed, and the slowest pairing includes importing networkx."""
    from campaigns.league import publicity, results, rounds
    from tests.campaigns.factories import SeatFactory
    from tests.campaigns.fighting import visit_of
    from tests.campaigns.table import Table

    table = Table(format="swiss", lists_hidden=False, book_id="kt", limit=None)
    for number in range(PLAYERS):
        seat = SeatFactory(campaign=table.campaign, player=None, name=f"Player {number}")
        seat.submission = seat.submissions.create(number=1, state="approved", name=f"Team {number}", pasted="A team")
        seat.save()
    visit, dice, seconds = visit_of(table, table.olga), random.Random(1), []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        paired = rounds.pair_next(visit)
        seconds.append(time.perf_counter() - start)
        rounds.publish(visit, paired)
        assert paired.pairings.count() == PLAYERS // 2
        for pairing in paired.pairings.all():
            results.enter_result(visit, pairing, dice.randint(5, 21), dice.randint(5, 21))
    report(f"Pair {PLAYERS} players: the slowest of {ROUNDS} rounds", max(seconds), 2, " s")
    publicity.turn_on(visit)
    return visit


def watch(server, campaign):
    from campaigns.league.publicity import public_path

    path = public_path(campaign)
    member, spectator = Browser(server, session_of(campaign.organisers.first())), Browser(server)
    first = spectator.get(path)
    assert first.text.count("Player 127<") > ROUNDS
    print(f"The first drawing of the public page takes {first.ms:.0f} ms, and it is {first.size / 1000:.1f} KB.")
    samples = [
        (member.get("/nothing/").ms, spectator.get(path).ms, spectator.revalidate(path, first.etag).ms)
        for _ in range(SAMPLES)
    ]
    nothing, whole, unchanged = map(statistics.median, zip(*samples, strict=True))
    report("The public page, unchanged: in full", whole / nothing, 3, "x", f"{whole:.1f} ms")
    report("The public page, unchanged: its own refresh", unchanged / nothing, 3, "x", f"{unchanged:.1f} ms")


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throwaway data folder, which the server inherits
    django.setup()
    with measured_server(os.environ["SKIRMISH_DATA_DIR"]) as process:
        server = address_of(process)
        watch(server, run_event().campaign)
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
