"""A campaign plays under one version of its whole book, until its organiser moves it."""

import random

import pytest
from django.db.models import F
from pytest_django.asserts import assertContains, assertNotContains

from campaigns import submitting
from rosters import writer
from rosters.edits.members import AddMember
from rosters.judging import sheet_of
from rosters.models import SavedRoster
from rosters.repricing import news_for
from rules.changing import changing_the_catalogue
from rules.engine.names import slug
from rules.engine.roster import Skill
from rules.engine.roster_file import sample_roster
from rules.models import TABLES, BookSnapshot, Item, ListPrice, ModelType, PriceVersion
from rules.store import current_catalogue
from tests.campaigns.factories import CampaignFactory, SeatFactory
from tests.campaigns.setting_up import working_sheet
from tests.campaigns.table import LEADER, PACK, Table, browser_of
from tests.factories import UserFactory
from tests.revising import add, raptors_capped_at, revise

pytestmark = pytest.mark.django_db

RAPTORS = {"model": "Raptor", "count": 2}


class Meddler:
    """Makes random changes to what one sheet is made of."""

    def __init__(self, dice, sheet):
        self.dice, self.army_list = dice, sheet.army_list
        book = current_catalogue().army(sheet.army_list).book
        self.book, self.books = book.key, book.lineage
        self.models = sorted({card.model for card in sheet.cards})
        self.items = sorted({line.key for card in sheet.cards for line in card.lines if line.kind == "item"})

    def rows(self, table, **where):
        return TABLES[table].objects.filter(book__in=self.books, **where)

    def any_model(self):
        return self.dice.choice(self.models)

    def any_item(self):
        return self.dice.choice(self.items)

    def reprice(self):
        self.rows("offers", item__in=self.items).update(points=F("points") + 1)
        self.rows("models", key=self.any_model()).update(points=F("points") + 2)

    def give_the_list_its_own_price(self):
        model = ModelType.objects.get(key=self.any_model())
        if model.points is not None:
            where = {"book_id": self.book, "army_list_id": self.army_list, "model": model}
            ListPrice.objects.update_or_create(
                key=f"{self.army_list}.own-{slug(model.name)}",
                defaults=where | {"points": model.points + 7, "origin": "house"},
            )

    def change_a_profile(self):
        model = ModelType.objects.get(key=self.any_model())
        stat = self.dice.choice(sorted(name for name, value in model.profile.items() if isinstance(value, int)))
        model.profile[stat] = model.profile[stat] % 9 + 1
        model.save()

    def change_weapons(self):
        for weapon in self.rows("weapons", item__in=self.items):
            weapon.stats[min(weapon.stats)] = self.dice.randint(20, 99)
            weapon.save()

    def change_caps(self):
        self.rows("limits").exclude(max=None).update(max=F("max") + 1)

    def lift_limits(self):
        self.rows("limits", army_list=None).update(lifted=True)

    def retire_an_item(self):
        self.rows("items", key=self.any_item()).update(retired=True)

    def retire_a_model(self):
        self.rows("models", key=self.any_model()).update(retired=True)

    def retire_the_list(self):
        self.rows("lists", key=self.army_list).update(retired=True)

    def reword(self):
        item = Item.objects.get(key=self.any_item())
        item.aliases.append(item.name)
        item.name, item.text = f"{item.name} II", "Reworded."
        item.save()
        self.rows("rules", section="glossary").update(text=f"Meaning {self.dice.random()}")

    def add_kit(self):
        kind = Item.objects.get(key=self.any_item()).item_class
        item = Item.objects.create(key=f"{self.book}.new", book_id=self.book, name="Novelty", item_class=kind)
        ModelType.objects.get(key=self.any_model()).kit.add(item)

    def name_the_recorded_skill(self):
        TABLES["skills"].objects.create(key=f"{self.book}.knack", book_id=self.book, name="Knack", text="Now known.")

    CHANGES = (
        reprice, give_the_list_its_own_price, change_a_profile, change_weapons, change_caps, lift_limits,
        retire_an_item, retire_a_model, retire_the_list, reword, add_kit, name_the_recorded_skill,
    )  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "name"), [(1, "Iron Warriors"), (2, "Wyrmblade")])
def test_after_any_changes_a_pinned_sheet_is_identical_and_a_free_one_that_moved_is_told_once(seed, name):
    dice, owner = random.Random(seed), UserFactory()
    roster = sample_roster(next(army for army in current_catalogue().armies if army.name == name))
    leader = roster.members[0].but(skills=[Skill(category="Combat", name="Knack")])
    roster = roster.but(members=[leader, *roster.members[1:]])
    pinned, free = (writer.create(current_catalogue(), roster, owner=owner) for _ in range(2))
    campaign = CampaignFactory(book_id=roster.army_list.partition(".")[0])
    seat = SeatFactory(campaign=campaign, player=owner, roster=pinned)
    first, free_sheet, moves = working_sheet(seat), sheet_of(current_catalogue(), free), 0
    meddler = Meddler(dice, first)

    for change in dice.sample(Meddler.CHANGES, len(Meddler.CHANGES)):
        with changing_the_catalogue(change.__name__):
            change(meddler)
        catalogue = current_catalogue()
        assert working_sheet(seat) == first, change.__name__
        before, free_sheet = free_sheet, sheet_of(catalogue, free)
        news = news_for(free, free_sheet, catalogue.price_version)
        free.refresh_from_db()
        assert news_for(free, free_sheet, catalogue.price_version) == ""
        if free_sheet != before:
            moves += 1
            assert "changed: " in news, change.__name__
    assert moves >= 8


def test_the_editor_offers_and_adds_what_the_pinned_version_has():
    table = Table(book_id="kt", limit=None)
    seat = table.seat(list="Wyrmblade", members=[])
    gunner = current_catalogue().entries.models["kt.neophyte-gunner"]
    revise("models", gunner.key, loadouts=[list(gunner.loadouts[-1])])
    written = writer.apply(current_catalogue(), SavedRoster.objects.all(), seat.roster_id, AddMember(model=gunner.key))
    assert tuple(choice.item for choice in written.after.members[0].items) == gunner.loadouts[0]


def test_a_roster_with_an_item_newer_than_the_campaign_opens_with_a_problem():
    table = Table()
    add("items", "sb.novelty", name="Novelty", item_class="one-handed")
    add("offers", "sb.chaos.novelty", armoury_id="sb.chaos", item_id="sb.novelty", points=4, origin="house")
    seat = table.seat(members=[LEADER | {"items": ["Novelty"]}, PACK])
    sheet = working_sheet(seat)
    assert [problem.code for problem in sheet.problems] == ["not-offered"]
    assertContains(browser_of(seat.player).get(seat.roster.get_absolute_url()), "cannot take Novelty")
    revise("items", "sb.novelty", name="Old hat")
    assert working_sheet(seat) == sheet


def test_a_campaign_keeps_a_list_that_is_retired_and_does_not_gain_one_that_is_added():
    table = Table()
    revise("lists", "sb.iron-warriors", retired=True)
    add("lists", "sb.upstarts", name="Upstarts", extends_id="sb.night-lords")
    names = [army.name for army in submitting.allowed_armies(current_catalogue(), table.campaign)]
    assert "Iron Warriors" in names
    assert "Upstarts" not in names


def test_a_change_to_one_book_stores_no_copy_of_another():
    stored = BookSnapshot.objects.count()
    revise("items", "sb.lascannon", text="Reworded.")
    new, old = (version.books for version in PriceVersion.objects.all()[:2])
    assert [book for book in new if new[book] != old[book]] == ["sb"]
    assert BookSnapshot.objects.count() == stored + 1


def test_only_organisers_of_that_game_hear_of_a_newer_version():
    table = Table()
    seat = table.seat()
    revise("models", "kt.locus", text="Reworded.")
    assertNotContains(table.get(table.olga, "campaign"), "newer version")
    revise("models", "sb.raptor", text="Reworded.")
    assertContains(table.get(table.olga, "campaign"), "A newer version of the books exists: version 3.")
    assertNotContains(table.get(seat.player, "campaign"), "newer version")


def test_the_organiser_sees_every_difference_and_each_verdict_before_moving():
    table = Table()
    seat = table.seat(members=[LEADER, PACK, RAPTORS])
    raptor = ModelType.objects.get(key="sb.raptor")
    revise("models", raptor.key, profile=raptor.profile | {"T": 5})
    raptors_capped_at(0)
    add("items", "sb.novelty", name="Novelty", item_class="one-handed")

    move = table.get(table.olga, "price_version").context["move"]
    assert [(change.name, change.old, change.new or change.phrase) for change, _ in move.differences] == [
        ("Raptor", "T 4", "T 5"),
        ("Novelty", "", "New"),
        ("Raptor Packs", "at most 1", "at most 0"),
    ]
    assert [(before.legal, after.legal) for _, before, after in move.rosters] == [(True, False)]
    assert working_sheet(seat).legal

    table.post(table.olga, "price_version", version=4)
    assert working_sheet(seat) == move.rosters[0][2]
    assertContains(browser_of(seat.player).get(seat.roster.get_absolute_url()), "The rules changed: Raptor (profile)")
    assertNotContains(table.get(table.olga, "campaign"), "newer version")
