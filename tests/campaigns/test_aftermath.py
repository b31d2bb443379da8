import re

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from campaigns.aftermath.fates import Aftermath, Fate, Injury, advances_open_to, promotions
from campaigns.models import Seat
from campaigns.models.battles import Battle, Outcome
from rosters import judging, writer
from rosters.edits.members import NameMember, Remove, Resize, Split
from rosters.edits.wargear import Buy
from rosters.models import SavedRoster
from rules.engine.diff import changes
from rules.engine.judge import JudgedRoster
from rules.engine.kinds.campaigning import AdvancesRule
from rules.engine.roster import Roster
from rules.engine.roster_file import sample_roster
from rules.store import current_catalogue
from tests.campaigns.fighting import fight
from tests.campaigns.table import LEADER, PACK, Table, browser_of

pytestmark = pytest.mark.django_db


def key_of(name, table="items"):
    catalogue = current_catalogue()
    book = next(army.book.key for army in catalogue.armies if army.name == "Iron Warriors")
    return next(e.key for e in catalogue.entries.table(table).values() if (e.name, e.book) == (name, book))


class After:
    """Ada's side of a confirmed battle, in which the D6 alone gives the advances."""

    def __init__(self, *members, die=None, **roster):
        self.table = table = Table(limit=900, fresh=False)
        self.seat, rival = table.seat(members=list(members or [LEADER, PACK]), **roster), table.seat("bob")
        for seat in (self.seat, rival):
            table.approve(seat, "Please")
        fight(table, self.seat, rival)
        self.battle = Battle.objects.get()
        self.battle.sides.update(rating=100, killed=0, out_of_action=0, routed=False, objective_met=True)
        self.battle.sides.filter(seat=self.seat).update(routed=True)
        self.url = reverse("campaigns:aftermath", args=[table.campaign.id, self.battle.id, self.seat.id])
        self.client = browser_of(self.seat.player)
        self.ids = [member.id for member in self.veterans.members]
        if die:
            self.client.post(self.url, {"do": "type", "die": die})

    @property
    def veterans(self):
        self.seat.refresh_from_db()
        return Roster.model_validate(self.seat.veterans)

    @property
    def saved(self):
        return SavedRoster.objects.get(id=self.seat.roster_id)

    @property
    def hearing(self):
        return judging.judge_saved(current_catalogue(), self.saved)

    def edit(self, edit):
        writer.apply(current_catalogue(), SavedRoster.objects.all(), self.seat.roster_id, edit)

    def form(self, *fates, **more):
        digest = re.search(r'name="digest" value="(\w+)"', self.client.get(self.url).text)[1]
        fields = {
            f"{id_}-{name}": value for id_, fate in zip(self.ids, fates, strict=False) for name, value in fate.items()
        }
        return {"do": "save", "digest": digest, **fields, **more}

    def save(self, *fates, **more):
        return self.client.post(self.url, self.form(*fates, **more), follow=True)

    def offered(self, index):
        field = self.client.get(self.url).context["fates"][index].fields["advance"]
        return {label for _, options in field.choices[1:] for _, label in options}

    def costs_nothing(self):
        return self.saved.roster == self.veterans and not self.hearing.changes


def test_the_die_is_typed_once_and_on_the_record():
    after = After()
    for bad in ("", "0", "7", "²", "x"):
        assert "from 1 to 6" in after.client.post(after.url, {"do": "type", "die": bad}).text
    assert "Typed by ada" in after.client.post(after.url, {"do": "type", "die": "2"}, follow=True).text
    assert "the 2 is kept" in after.client.post(after.url, {"do": "roll"}).text
    assert after.table.campaign.events.filter(text__contains="a 2 for ada's advances").count() == 1


def test_an_organiser_can_have_the_server_roll_for_a_player():
    after = After()
    page = browser_of(after.table.olga).post(after.url, {"do": "roll"}, follow=True)
    assert "Rolled by the server for olga" in page.text
    assert after.seat.sides.get().die in range(1, 7)


def test_a_battle_that_is_void_gives_nothing():
    after = After(die=1)
    form = after.form({"advance": "raise:WS"})
    Battle.objects.update(state="void")
    assert "Only a confirmed battle" in after.client.post(after.url, form, follow=True).text
    assert not Outcome.objects.exists()


def test_advances_reach_both_rosters_cost_nothing_and_count_once():
    after = After(die=6)
    form = after.form({"advance": "skill:Combat", "detail": "Feint"}, {"advance": "raise:BS"})
    page = after.client.post(after.url, form, follow=True).text
    assert "Vorx learned Feint" in page
    assert "4 × Chaos Space Marine gained +1 BS" in page
    assert "Down to the maximum of 2" in page
    assert "recorded already" in after.client.post(after.url, form).text
    leader, pack = after.veterans.members
    assert ([skill.name for skill in leader.skills], pack.raises, Outcome.objects.count()) == (["Feint"], {"BS": 1}, 2)
    assert after.costs_nothing()


def test_breaking_the_mould_makes_a_marine_of_strength_four_plus_one_strength_five():
    after = After(LEADER, PACK | {"raises": {"S": 1}}, die=2)
    after.save({"advance": "other", "detail": "Hates everyone"}, {"advance": "mould"})
    leader, pack, one = after.hearing.sheet().cards
    assert (pack.count, one.count, one.role, one.profile["S"], one.raises) == (3, 1, "upgraded", 5, {})
    assert "Hates everyone" in leader.notes
    assert after.costs_nothing()


def test_only_what_the_judge_allows_is_offered_or_taken():
    after = After(LEADER | {"raises": {"WS": 2}}, PACK, die=1)
    leader, pack = after.offered(0), after.offered(1)
    assert {"+1 Strength", "Combat skill"} <= leader
    assert not {"+1 Weapon Skill", "Breaking the Mould", "Nullify"} & leader
    assert {"+1 Weapon Skill", "Breaking the Mould"} <= pack
    assert "Combat skill" not in pack
    assert "Vorx cannot take that advance" in after.save({"advance": "raise:WS"}).text


def test_a_psyker_can_take_a_power():
    after = After(LEADER | {"skills": [{"category": "Intelligence", "name": "Psychic Training"}]}, PACK, die=1)
    assert "Vorx learned Nullify" in after.save({"advance": f"power:{key_of('Nullify', 'powers')}"}).text
    assert after.costs_nothing()


@pytest.mark.parametrize(
    ("leader", "pack", "refusal"),
    [
        ({}, {}, "Vorx is due an advance"),
        ({"advance": "raise:S"}, {"advance": "raise:S"}, "run out before"),
        ({"advance": "raise:S", "dead": "on"}, {}, "takes no advance"),
        ({"advance": "skill:Combat"}, {}, "Name the skill"),
        ({"advance": "skill:Combat", "detail": "feint"}, {}, "already has"),
        ({"advance": "raise:S"}, {"dead": 5}, "less than or equal to 4"),
        ({"advance": "raise:S"}, {"dead": 4}, "more injuries than survivors"),
        ({"advance": "raise:S", "lowers0": "T"}, {}, "Name the injury"),
        ({"advance": "other", "detail": "\0"}, {}, "Null characters"),
    ],
)
@pytest.mark.slow
def test_a_refusal_names_its_cause_changes_nothing_and_keeps_what_was_typed(leader, pack, refusal):
    after = After(LEADER | {"skills": [{"category": "Combat", "name": "Feint"}]}, PACK, die=1)
    before = after.veterans
    page = after.save(leader, pack | {"injury0": "<Limp>"})
    assert (page.status_code, after.veterans, after.saved.roster) == (422, before, before)
    assert refusal in page.text
    assert 'value="&lt;Limp&gt;"' in page.text


def test_a_form_for_a_warband_that_has_since_changed_is_shown_again():
    after = After(die=1)
    assert "has changed since" in after.save({"advance": "raise:S"}, digest="stale").text
    assert not Outcome.objects.exists()


def test_a_dead_leaders_advance_passes_down_and_a_survivor_is_promoted():
    gunner = PACK | {"name": "Skarn", "count": 1, "raises": {"BS": 1}, "items": ["Frag Grenades"]}
    after = After(LEADER, PACK, gunner, die=1)
    promotion = f"{after.ids[2]}:{after.veterans.members[0].model}"
    assert "Your Leader lives" in after.save({"advance": "raise:I"}, promotion=promotion).text
    assert "has died" in after.save({"dead": "on"}, {"advance": "raise:I"}, {"dead": "on"}, promotion=promotion).text
    after.save({"dead": "on"}, {"advance": "raise:I", "dead": 1}, promotion=promotion)
    heir, pack = after.hearing.sheet().cards
    assert (pack.count, pack.raises) == (3, {"I": 1})
    assert (heir.name, heir.role, heir.raises) == ("Skarn", "leader", {"BS": 1})
    assert [line.name for line in heir.bought] == ["Frag Grenades"]
    assert after.hearing.sheet().legal
    assert after.costs_nothing()


def test_an_injury_lowers_and_benches_one_model_and_a_hound_can_die():
    after = After(LEADER | {"items": ["Chaos Hound", "Chaos Hound"]}, PACK, die=1)
    hurt = {"injury0": "Chest wound", "lowers0": "T", "benches0": "on"}
    after.save({"advance": "raise:S", f"dead-{key_of('Chaos Hound')}": 1}, hurt)
    leader, pack, one = after.hearing.sheet().cards
    assert (leader.companions[0].count, pack.count, pack.profile["T"], one.profile["T"]) == (1, 3, 4, 3)
    assert after.costs_nothing()
    assert after.seat.benched == [one.id]
    address = after.saved.get_absolute_url()
    assert after.client.get(address).text.count("Misses the next battle") == 1
    assert after.client.get(f"{address}play/").text.count("Misses this battle") == 1


@pytest.mark.parametrize(("army", "reminded"), [("Iron Warriors", True), ("Ork Bikers", False)])
def test_packs_are_reminded_of_hard_to_kill_only_where_the_list_has_it(army, reminded):
    after = After(die=1)
    sample = sample_roster(next(found for found in current_catalogue().armies if found.name == army))
    Seat.objects.filter(id=after.seat.id).update(veterans=sample.as_document())
    assert ("Hard To Kill" in after.client.get(after.url).text) == reminded


def test_a_draft_keeps_its_changes_and_gains_none():
    after = After(LEADER, PACK, PACK | {"name": "Sold"}, die=3)
    leader, pack, sold = after.ids
    for edit in (
        NameMember(member=leader, name="Vorx the Vile"),
        Buy(member=pack, item=key_of("Plasma Gun"), for_one=True),
        Remove(member=sold),
    ):
        after.edit(edit)
    before = [(change.kind, change.points) for change in after.hearing.changes]
    after.save({"advance": "raise:S"}, {"advance": "raise:BS", "dead": 1, "injury0": "Limp"}, {"advance": "raise:I"})
    assert [(change.kind, change.points) for change in after.hearing.changes] == before
    members = after.saved.roster.members
    assert (members[0].name, members[0].raises) == ("Vorx the Vile", {"S": 1})
    assert [(member.count, member.raises) for member in members[1:]] == [(1, {"BS": 1})] * 3


@given(data=st.data())
def test_whatever_befalls_a_warband_and_its_draft_nothing_is_charged_or_unexplained(catalogue, data):
    armies = [army for army in catalogue.armies if army.of_kind(AdvancesRule)]
    army = data.draw(st.sampled_from(armies))
    draft = veterans = sample_roster(army)
    for _ in range(data.draw(st.integers(0, 3))):
        if packs := [member.id for member in draft.members if member.count > 1]:
            pack = packs[data.draw(st.integers(0, len(packs) - 1))]
            draft = data.draw(st.sampled_from([Split(member=pack), Resize(member=pack, by=1)])).applied_to(draft, army)
    judged = JudgedRoster.of(catalogue, veterans)
    line, fates = army.of_kind(AdvancesRule)[0][1].in_line(judged.members), {}
    for resolved in judged.members:
        dead = data.draw(st.integers(0, resolved.member.count))
        alive = resolved.member.count - dead if resolved in line else 0
        offered = [value for _, value, _ in advances_open_to(judged, resolved)] if alive else [""]
        injuries = [Injury("Limp", "I")] * data.draw(st.integers(0, alive))
        fates[resolved.member.id] = Fate(dead, {}, injuries, data.draw(st.sampled_from(offered)), "Feint")
    heirs = [value for value, _ in promotions(judged, line) if fates[value.rpartition(":")[0]].advance]
    promotion = data.draw(st.sampled_from(["", *heirs])) if fates[line[0].member.id].dead else ""

    def spent(old, new):
        found = changes(judged.after_edit(old).sheet(), judged.after_edit(new).sheet())
        assert {change.kind for change in found} <= {"split", "model", "other"}
        return sum(change.by for change in found if change.kind == "model")

    aftermath = Aftermath(judged, draft)
    aftermath.settle(fates, line, len(line), promotion)
    assert spent(aftermath.warband.veterans, aftermath.warband.draft) == spent(veterans, draft)
