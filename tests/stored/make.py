"""Adds this version's data set, which every later version must open: `python -m tests.stored.make`.

Run it once for each release that changes what is stored. Never replace or edit an earlier one.
"""

import gzip
import json
import os
import tempfile
from importlib.metadata import version
from pathlib import Path

import django
from django.conf import global_settings, settings


def use_the_site():
    """A campaign in every state, rosters of each game, a guest, and an admin's changes. Gives the ways in."""
    from campaigns.models import Seat
    from rosters.models import SavedRoster
    from rosters.owners import GUEST_COOKIE
    from skirmish import demo
    from tests.campaigns.table import browser_of, recruit
    from tests.factories import PASSWORD, UserFactory
    from tests.pricing import LASCANNON, RAPTOR, draft, reprice
    from tests.revising import raptors_capped_at, raptors_cost

    campaign, organiser, _ = demo.build()
    mara = Seat.objects.get(name__startswith="mara")
    recruit(mara)
    host = browser_of(campaign.organisers.get())
    adjustment = {"points": 7, "reason": "Best painted", "seen": mara.ledger.last().id}
    assert host.post(f"{mara.get_absolute_url()}pool/adjust/", adjustment).status_code == 302
    reprice({LASCANNON: 20})
    raptors_cost(25)
    raptors_capped_at(2)
    draft({RAPTOR: 30})

    player, guest = browser_of(UserFactory(username="Zoë", is_staff=True, is_superuser=True)), browser_of(None)
    for army_list in ("sb.thousand-sons", "kt.wyrmblade", "roc.realm-of-chaos-characters"):
        sheet = player.post(f"/rosters/new/{army_list}/", {"from": "sample"}).url
        for edit in (
            {"op": "write-in", "name": "Relic “of” <old>", "points": 5, "text": "Two\nlines"},
            {"op": "injure", "name": "名前"},
            {"op": "duplicate"},
            {"op": "undo"},
        ):
            assert player.post(f"{sheet}edit/", edit | {"member": "m1"}).status_code == 302
        player.post(f"{sheet}share/", {"sharing": "on"})
    player.post(f"{sheet}delete/")
    guest.post("/rosters/new/sb.chaos-cultists/", {"from": "sample"})
    use_what_came_later(campaign.organisers.get())
    return {
        "passwords": {organiser.username: organiser.password, "Zoë": PASSWORD},
        "guest_cookies": {GUEST_COOKIE: guest.cookies[GUEST_COOKIE].value},
        "guest_roster": SavedRoster.objects.get(owner=None).get_absolute_url(),
    }


def use_what_came_later(organiser):
    """A league, a photo, a reserve, a shared game, a supplement, a roll table and a mail that waits."""
    from rosters.games import marks, sides
    from rosters.looks import photos
    from skirmish import demo_league
    from skirmish.outbox.models import Letter
    from tests.campaigns.table import browser_of
    from tests.factories import SavedRosterFactory
    from tests.rosters.test_looks import picture
    from tests.supplements import install, publish_table

    demo_league.build(organiser)
    install()
    publish_table("advance", "D6", (1, 6, "raise"))
    saved = SavedRosterFactory(owner=organiser, members=[{"model": "Aspiring Champion"}, {"model": "Scrap Hulk"}])
    photos.add(saved.id, "m1", picture())
    side = sides.start(sides.Brought.of(saved), "Ada", owner_id=organiser.pk)
    sides.set_ready(sides.join(side.game, sides.Brought(saved.roster), "Bram", guest="bram"))
    sides.set_ready(side)
    marks.save(side, marks.Sending(after=0, writer="phone", marks={"tallies": {"vp": 3}}))
    reserving = {"op": "reserve", "member": "m2"}
    assert browser_of(organiser).post(f"{saved.get_absolute_url()}edit/", reserving).status_code == 302
    Letter.objects.create(sender="site@club.test", to=["ada@club.test"], subject="News", body="Round 2 is paired.")


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throwaway data folder
    django.setup()
    from skirmish import backups, installation

    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS  # real ones, as a site would have stored
    installation.prepare()
    ways_in, here, release = use_the_site(), Path(__file__).parent, version("skirmish")
    with tempfile.TemporaryDirectory() as folder, (here / f"{release}.sqlite3.gz").open("xb") as file:
        backups.save(backup := Path(folder, "backup"))
        file.write(gzip.compress(backup.read_bytes()))
    (here / f"{release}.json").write_text(json.dumps(ways_in, indent=2) + "\n")


if __name__ == "__main__":
    main()
