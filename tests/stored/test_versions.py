"""Release 0.1.0's price versions become whole ones, and no campaign's sheet moves."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from campaigns.models import Seat
from rosters.judging import sheet_of
from rules.loading import load_shipped_books
from rules.models import PriceVersion
from rules.pricing.versions import differences_between
from rules.store import current_catalogue
from skirmish import backups

pytestmark = pytest.mark.slow

# Each entered roster's points, verdict and Leader's Toughness, as that release judged the database below.
JUDGED_THEN = {
    "ada": (239, True, 6),
    "bram": (176, True, 3),
    "cleo": (297, False, 5),
    "dev": (247, True, 5),
    "edda": (249, False, 6),
    "finn": (234, True, 6),
    "gita": (209, True, 6),
    "hal": (243, True, 4),
    "ines": (245, True, 6),
    "mara": (258, True, 7),
    "nico": (237, True, 6),
    "Kit": (241, True, 6),
}


def revise_as_that_release_did(database):
    """Its campaign is at version 1 of 2. Adds a third, with a new profile and a list's own price; retires a list."""
    figures = json.loads(database.execute("SELECT figures FROM rules_priceversion WHERE number = 2").fetchone()[0])
    profile = figures["profile:sb.aspiring-champion"][0] | {"T": 6}
    figures |= {"profile:sb.aspiring-champion": [profile, "house"], "sb.night-lords.local-raptor": [20, "house"]}
    database.execute(
        "UPDATE rules_modeltype SET profile = ?, profile_origin = 'house' WHERE key = 'sb.aspiring-champion'",
        [json.dumps(profile)],
    )
    database.execute(
        "INSERT INTO rules_listprice (key, shipped, book_id, position, retired, points, origin, source, army_list_id,"
        " model_id) VALUES ('sb.night-lords.local-raptor', '{}', 'sb', 100000, 0, 20, 'house', '', 'sb.night-lords',"
        " 'sb.raptor')"
    )
    database.execute(
        "INSERT INTO rules_priceversion (number, note, author, published_at, figures)"
        " VALUES (3, 'Third', '', '2026-01-01 00:00:00', ?)",
        [json.dumps(figures)],
    )
    database.execute("UPDATE rules_armylist SET retired = 1 WHERE key = 'sb.iron-warriors'")
    database.commit()


def stored_database(path):
    path.write_bytes(gzip.decompress((Path(__file__).parent / "0.1.0.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        revise_as_that_release_did(database)
    return path


def test_campaigns_keep_their_totals_verdicts_and_profiles_and_versions_keep_their_history(transactional_db, tmp_path):
    with backups.opened(stored_database(tmp_path / "backup")) as backup:
        backup.restore()
    load_shipped_books()

    judged = {}
    for seat in Seat.objects.exclude(roster=None):
        sheet = sheet_of(current_catalogue(), seat.roster)
        judged[seat.name.partition("-")[0]] = (sheet.points, sheet.legal, sheet.cards[0].profile["T"])
    assert judged == JUDGED_THEN

    second, third = PriceVersion.objects.get(number=2), PriceVersion.objects.get(number=3)
    changes = differences_between(current_catalogue(), second, third)
    assert [(each.name, each.old, each.new) for each in changes] == [
        ("Raptor", "29", "20"),
        ("Aspiring Champion", "T 4", "T 6"),
    ]
