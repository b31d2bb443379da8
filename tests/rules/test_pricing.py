"""Drafts, price versions, and what an upgrade does to them."""

import os
import subprocess
import sys

import pytest

from rules.changing import InconsistentError, changing_the_catalogue
from rules.engine.prices import SourcedValue
from rules.loading import load_books
from rules.models import Item, Offer, PriceVersion
from rules.pricing import versions
from rules.pricing.draft import Draft, OvertakenError, publish, stage
from rules.store import current_catalogue
from tests.pricing import LASCANNON, RAPTOR, RAPTOR_PROFILE, draft, published, reprice
from tests.processes import url_of_the_test_database
from tests.rules.test_loading import FILES, rewrite

pytestmark = pytest.mark.django_db

CLOAK, SABRE, DUELLIST = "duel.outfitter.cloak", "duel.outfitter.sabre", "duel.duellist"


def test_a_draft_changes_nothing_until_it_is_published():
    draft({LASCANNON: 20})
    assert published(LASCANNON) == (15, "codex")
    version = publish(Draft.read().seen_whole, "Too good", "ann")
    assert (version.number, version.note, version.author) == (2, "Too good", "ann")
    assert published(LASCANNON) == (20, "house")
    assert not Draft.read().rows


def test_an_earlier_version_keeps_its_prices():
    reprice({LASCANNON: 20})
    reprice({LASCANNON: 25})
    at = [versions.catalogue_at(current_catalogue(), number) for number in (1, 2, 3)]
    assert [catalogue.entries.offers[LASCANNON].points for catalogue in at] == [15, 20, 25]


def test_publishing_the_same_figures_makes_no_version():
    assert versions.publish({LASCANNON: published(LASCANNON)}, "Again").number == 1


def test_a_draft_with_one_bad_figure_publishes_none_and_is_kept():
    draft({LASCANNON: 20})
    too_strong = SourcedValue(published(RAPTOR_PROFILE).value | {"S": 11}, "house")
    stage({RAPTOR_PROFILE: too_strong}, {RAPTOR_PROFILE: Draft.read().seen(RAPTOR_PROFILE)}, "ann")
    with pytest.raises(InconsistentError, match="Raptor: S cannot be above 10"):
        publish(Draft.read().seen_whole, "Both", "ann")
    assert (Offer.objects.get(key=LASCANNON).points, PriceVersion.objects.count()) == (15, 1)
    assert Draft.read().changes.keys() == {LASCANNON, RAPTOR_PROFILE}


def test_a_failure_at_the_last_step_of_publishing_undoes_the_rest(monkeypatch):
    draft({LASCANNON: 20, RAPTOR: 30})
    monkeypatch.setattr(PriceVersion, "save", lambda *args, **kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        publish(Draft.read().seen_whole, "Both", "ann")
    assert (Offer.objects.get(key=LASCANNON).points, published(RAPTOR).value) == (15, 29)
    assert len(Draft.read().changes) == 2


def test_staging_over_an_unseen_edit_stages_nothing():
    seen = {key: Draft.read().seen(key) for key in (LASCANNON, RAPTOR)}
    draft({LASCANNON: 18})
    with pytest.raises(OvertakenError) as refusal:
        stage({LASCANNON: SourcedValue(20, "house"), RAPTOR: SourcedValue(30, "house")}, seen, "bob")
    assert refusal.value.keys == [LASCANNON]
    assert Draft.read().changes == {LASCANNON: (18, "house")}


SECOND_PROCESS = """
import sys, django
django.setup()
from django.test import Client
client = Client(headers={"host": "localhost"})
for _ in sys.stdin:
    print("31337" in client.get("/rules/lists/sb.iron-warriors/").text, flush=True)
"""


@pytest.mark.django_db(transaction=True)
@pytest.mark.process
def test_a_second_process_uses_new_prices_on_its_next_request():
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "skirmish.settings",
        "DATABASE_URL": url_of_the_test_database(),
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([sys.executable, "-c", SECOND_PROCESS], env=environment, **pipes) as other:

        def shows_the_new_price():
            other.stdin.write("\n")
            return other.stdout.readline().strip()

        assert shows_the_new_price() == "False"
        reprice({LASCANNON: 31337})
        assert shows_the_new_price() == "True"


def test_an_upgrade_keeps_edits_and_additions_updates_the_rest_and_reports_where_both_changed(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    load_books([tmp_path])
    reprice({CLOAK: 3, SABRE: 7})
    with changing_the_catalogue("A new weapon"):
        Item.objects.create(key="duel.dagger", book_id="duel", name="Dagger", item_class="gear")
        Offer.objects.create(
            key="duel.dirk",
            book_id="duel",
            armoury_id="duel.outfitter",
            item_id="duel.dagger",
            points=1,
            origin="house",
        )
    before = current_catalogue().price_version
    assert (load_books([tmp_path]).clashes, current_catalogue().price_version) == ([], before)

    rewrite(tmp_path / "gear.yaml", "points: 5", "points: 6")
    rewrite(tmp_path / "lists.yaml", "points: 10", "points: 12")
    report = load_books([tmp_path])

    assert [published(key).value for key in (CLOAK, SABRE, DUELLIST, "duel.dirk")] == [3, 7, 12, 1]
    assert not Offer.objects.get(key="duel.dirk").retired
    assert report.clashes == [f"{SABRE} (points, origin): kept this site's 7, house; the book has 6, book."]
    assert [version.figures[DUELLIST][0] for version in PriceVersion.objects.filter(number__gte=before)] == [12, 10]


def test_an_upgrade_fills_a_field_that_the_last_release_did_not_have(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    load_books([tmp_path])
    item = Item.objects.filter(book="duel").first()
    named = item.name
    del item.shipped["name"]
    item.name = "What a migration put there"
    item.save()

    assert load_books([tmp_path]).clashes == []
    assert Item.objects.get(key=item.key).name == named
