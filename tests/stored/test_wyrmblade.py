"""A Kill Team campaign from when Wyrmblade was the whole game keeps its rules, and takes the other teams."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from campaigns.submitting import allowed_armies
from rosters.judging import judge_under, sheet_of
from rosters.models import SavedRoster
from rosters.repricing import news_for
from rules.engine.roster_file import sample_roster
from rules.engine.terms import Terms
from rules.loading import load_shipped_books
from rules.models import Limit, PriceVersion
from rules.store import current_catalogue
from skirmish import backups
from tests import books
from tests.campaigns.factories import CampaignFactory

pytestmark = pytest.mark.slow


def stored_with_a_local_cap(path):
    """Release 0.1.0's database, whose admin had allowed one Cult Agent and had added a cap on every operative."""
    path.write_bytes(gzip.decompress((Path(__file__).parent / "0.1.0.sqlite3.gz").read_bytes()))
    rule = json.dumps({"name": "Crowd", "kind": "count", "code": "cap"})
    with closing(sqlite3.connect(path)) as database:
        database.execute("UPDATE rules_limit SET max = 1, origin = 'house' WHERE key = 'kt.cult-agents'")
        database.execute(
            "INSERT INTO rules_limit (key, shipped, book_id, position, retired, slug, max, lifted, origin, rule)"
            " VALUES ('kt.local-crowd', '{}', 'kt', 100000, 0, 'crowd', 5, 0, 'house', ?)",
            [rule],
        )
        database.commit()
    return path


def test_an_old_campaign_keeps_wyrmblades_rules_and_takes_the_new_teams(transactional_db, tmp_path, settings):
    with backups.opened(stored_with_a_local_cap(tmp_path / "backup")) as backup:
        backup.restore()
    campaign = CampaignFactory(book_id="kt", price_version=PriceVersion.objects.first().number, limit=None)
    settings.FIXTURES_DIR = shutil.copytree(settings.FIXTURES_DIR, tmp_path / "next")
    shutil.copy(books.SHIPPED / "kill-team/teams/kasrkin.yaml", settings.FIXTURES_DIR / "kill-team/teams")
    load_shipped_books()
    catalogue = current_catalogue()

    wyrmblade, kasrkin = allowed_armies(catalogue, campaign)
    terms = Terms(price_version=campaign.price_version)
    new, old = (judge_under(catalogue, sample_roster(army), terms).sheet() for army in (kasrkin, wyrmblade))

    assert [problem.rule for problem in old.problems] == ["cult-agents", "crowd"]
    assert wyrmblade.book.play.hiding.one_in == 3
    assert (new.legal, kasrkin.book.play.hiding) == (True, None)
    (hot,) = (rule for weapon in new.cards[0].weapons for rule in weapon.rules if rule.name == "Hot")
    assert hot.text
    assert Limit.objects.get(key="kt.local-crowd").book_id == "kt-wyrmblade"


def test_the_upgrade_that_brings_the_teams_is_told_in_plain_words(transactional_db, tmp_path, settings, client):
    (tmp_path / "backup").write_bytes(gzip.decompress((Path(__file__).parent / "0.2.0.sqlite3.gz").read_bytes()))
    with backups.opened(tmp_path / "backup") as backup:
        backup.restore()
    settings.FIXTURES_DIR = shutil.copytree(settings.FIXTURES_DIR, tmp_path / "next")
    for team in ("kasrkin", "ratlings"):
        shutil.copy(books.SHIPPED / f"kill-team/teams/{team}.yaml", settings.FIXTURES_DIR / "kill-team/teams")
    load_shipped_books()
    catalogue = current_catalogue()
    saved = SavedRoster.objects.get(army_list="kt.wyrmblade")

    notice = news_for(saved, sheet_of(catalogue, saved), catalogue.price_version)
    page = " ".join(strip_tags(client.get(reverse("prices:changes")).text).split())

    assert notice == (
        "The rules changed: Heavy has new wording; Quicksilver Strike has new wording; Severe has new wording. "
        "Your roster is still 13 selections."
    )
    assert "Loaded from the books. 2 new books: Kasrkin and Ratlings." in page
    assert "Move -2 but not below 4, HIT worse by 1" in page
    assert "origin of the description" not in page
