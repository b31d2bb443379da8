"""What injuries and deaths do to Packs, with no database."""

import json
import random

import pytest

from campaigns.aftermath.fates import Aftermath, Fate, Injury, promotions
from campaigns.aftermath.replaying import replay
from rosters import formats, panels
from rosters.edits import EditError
from rosters.edits.members import AddMember, Duplicate, Remove, Resize, Split
from rosters.edits.records import Heal, Injure
from rosters.edits.rejoining import Rejoin
from rosters.edits.wargear import Buy
from rosters.formats import writing
from rosters.templatetags.sheets import subtitle
from rules.engine.diff import REORDERED, changes
from rules.engine.frozen import freeze, thaw
from rules.engine.judge import JudgedRoster, judge
from rules.engine.kinds.campaigning import AdvancesRule
from rules.engine.kinds.counts import CountRule
from rules.engine.packs import pack_to_rejoin
from rules.engine.pool import Pool, unearned
from rules.engine.roster import WriteIn
from rules.engine.roster_file import UnreadableError, read_roster, sample_roster
from rules.engine.terms import Terms
from tests.rules.judging import member

LEADER = member("Aspiring Champion")
GIFTED = member("Aspiring Champion", "Daemonic Strength")
MARINES = member("Chaos Space Marine", count=4)
RAPTORS = member("Raptor", count=4)
LIMP = Injury("Limp", "I")


def warband(catalogue, list_name, *members):
    return JudgedRoster.of(catalogue, read_roster(catalogue, {"list": list_name, "limit": 900, "members": [*members]}))


def line_of(judged):
    return judged.army.of_kind(AdvancesRule)[0][1].in_line(judged.members)


def after(judged, promotion="", advances=0, **fates):
    """The warband after a battle. Each keyword is a member's id."""
    aftermath = Aftermath(judged)
    told = {one.id: fates.get(one.id, Fate()) for one in judged.roster.members}
    aftermath.settle(told, line_of(judged), advances, promotion)
    return judged.after_edit(aftermath.warband.veterans)


def edited(judged, *edits):
    for edit in edits:
        judged = judged.after_edit(edit.applied_to(judged.roster, judged.army))
    return judged


def broken(judged):
    return sorted(problem.rule.rpartition(".")[2] for problem in judged.problems)


def key_of(judged, name, table="items"):
    catalogue = judged.army.catalogue
    return next(entry.key for entry in catalogue.named(catalogue.entries.table(table), name) if entry.book == "sb")


def between_battles(veterans, draft, **terms):
    pool = Pool(veterans=veterans.roster, balance=100, refund=50)
    return judge(veterans.army.catalogue, draft.roster, Terms(pool=pool, **terms))


@pytest.fixture
def hurt(catalogue):
    """Four Raptors, of whom the last member is the injured one."""
    return after(warband(catalogue, "Iron Warriors", LEADER, MARINES, RAPTORS), m3=Fate(injuries=[LIMP]))


@pytest.mark.parametrize(
    ("army", "pack"),
    [
        ("Iron Warriors", "Raptor"),
        ("Chaos Space Marines", "Bloodletter"),
        ("Alpha Legion", "Horror"),
        ("Alpha Legion", "Cultist"),
        ("Word Bearers", "Flesh Hound"),
        ("Thousand Sons", "Terminator"),
    ],
)
def test_a_pack_stays_one_through_two_injuries_and_the_death_of_the_rest(catalogue, army, pack):
    judged = warband(catalogue, army, GIFTED, MARINES, member(pack, count=3))
    assert broken(judged) == []
    for fate in (Fate(injuries=[LIMP]), Fate(injuries=[Injury("Blind")]), Fate(dead=1)):
        judged = after(judged, m3=fate)
        assert (broken(judged), len(line_of(judged))) == ([], 3)
    assert [one.count for one in judged.roster.members] == [1, 4, 1, 1]
    assert not any(one.spared for one in judged.roster.members)


def test_an_injured_marine_earns_no_more_cultists(catalogue):
    judged = after(warband(catalogue, "Alpha Legion", LEADER, MARINES, member("Cultist")), m2=Fate(injuries=[LIMP]))
    assert broken(edited(judged, Duplicate(member="m3"))) == ["cultist-packs"]


def test_the_injured_count_towards_the_size_of_their_pack(catalogue):
    judged = after(warband(catalogue, "Night Lords", LEADER, RAPTORS), m2=Fate(injuries=[LIMP]))
    [problem] = edited(judged, Resize(member="m2", by=1)).problems
    assert "this one has 5" in problem.message


def test_an_exception_for_a_large_pack_outlasts_an_injury(catalogue):
    judged = warband(catalogue, "Night Lords", LEADER, member("Raptor", count=6))
    assert after(judged, m2=Fate(injuries=[LIMP])).sheet().excesses == judged.sheet().excesses != {}


def test_a_pack_split_by_the_last_release_counts_as_one(hurt):
    stored = hurt.roster.but(members=[one.but(pack="") for one in hurt.roster.members])
    assert broken(hurt.after_edit(stored)) == []
    assert broken(after(hurt.after_edit(stored), m3=Fate(injuries=[LIMP], dead=2))) == []


def test_splitting_and_duplicating_make_a_pack_of_its_own(catalogue, hurt):
    whole = warband(catalogue, "Iron Warriors", LEADER, MARINES, RAPTORS)
    assert broken(edited(whole, Split(member="m3"))) == ["raptor-packs"]
    assert broken(edited(whole, Injure(member="m3", name="Limp"), Split(member="m3"))) == ["raptor-packs"]
    assert broken(edited(hurt, Split(member="m3"))) == ["raptor-packs"]
    assert "raptor-packs" in broken(edited(hurt, Duplicate(member=hurt.roster.members[-1].id)))


def test_an_injury_that_no_battle_gave_to_a_split_model_is_flagged(catalogue):
    whole = warband(catalogue, "Iron Warriors", LEADER, MARINES, RAPTORS)
    split = edited(whole, Split(member="m3"))
    [flag] = unearned(whole.sheet(), edited(split, Injure(member=split.roster.members[-1].id, name="Limp")).sheet())
    assert flag.startswith("No battle gave this")


def test_a_battle_does_not_merge_packs_that_the_player_split(catalogue):
    judged = edited(warband(catalogue, "Night Lords", LEADER, RAPTORS), Split(member="m2"), Resize(member="m2", by=1))
    assert broken(after(judged, **{judged.roster.members[-1].id: Fate(injuries=[LIMP])})) == []


@pytest.mark.parametrize("dead", [0, 3])
def test_a_split_pack_takes_one_advance_and_all_of_it_gains(hurt, dead):
    note = Fate(advance="other", detail="Grim")
    judged = after(hurt, advances=3, m1=note, m2=note, m3=Fate(dead, advance="raise:WS"))
    assert [one.raises for one in judged.roster.members[2:]] == [{"WS": 1}] * (1 if dead else 2)


def test_a_healed_model_rejoins_its_pack_for_nothing(hurt):
    one = hurt.roster.members[-1].id
    assert "rejoin" not in panels.panel_for(hurt, one, "details").context
    with pytest.raises(EditError, match="alike"):
        edited(hurt, Rejoin(member=one))
    healed = edited(hurt, Heal(member=one, name="Limp"))
    draft = edited(healed, panels.panel_for(healed, one, "details").context["rejoin"].edit)
    sheet = between_battles(hurt, draft)
    assert ([card.count for card in sheet.cards], sheet.problems, sheet.outlay) == ([1, 4, 4], (), 0)
    assert unearned(hurt.sheet(), sheet) == ["An injury has vanished: Limp on Raptor"]
    assert "misses the next battle" in between_battles(hurt, draft, benched=(one,)).problems[0].message


def test_rejoining_hides_neither_a_purchase_nor_a_recruit(catalogue):
    veterans = after(warband(catalogue, "Iron Warriors", LEADER, MARINES), m2=Fate(injuries=[LIMP]))
    one, grenades = veterans.roster.members[-1].id, key_of(veterans, "Krak Grenades")
    bought = edited(veterans, Buy(member="m2", item=grenades), Buy(member=one, item=grenades))
    draft = edited(bought, Heal(member=one, name="Limp"), Rejoin(member=one))
    assert between_battles(veterans, draft).outlay == between_battles(veterans, bought).outlay > 0
    grown = between_battles(veterans, edited(draft, Resize(member="m2", by=1)))
    assert [(problem.rule, problem.excess) for problem in grown.problems] == [("recruits", 1)]


def test_packs_outlive_the_leader_who_earned_them_but_no_more_may_join(catalogue):
    judged = warband(catalogue, "Chaos Space Marines", GIFTED, MARINES, member("Bloodletter", count=3))
    judged = after(judged, f"m2:{judged.roster.members[0].model}", m1=Fate(dead=1))
    assert [card.role for card in judged.sheet().cards] == ["leader", "pack", "pack"]
    assert broken(judged) == []
    assert broken(edited(judged, Duplicate(member="m3"))) == ["daemon-packs"]
    assert "spared" in judge(catalogue, judged.roster, Terms(fresh=True)).problems[0].message
    assert "kept past its cap" in subtitle(judged.sheet().cards[2], judged.army.game)


def test_an_injury_shows_once_and_its_loss_ends_with_it(catalogue):
    whole = warband(catalogue, "Iron Warriors", LEADER, MARINES)
    judged = after(whole, m1=Fate(injuries=[Injury("Amputated Limb", "I")]))
    sheet, sound = judged.sheet(), whole.sheet().cards[0].profile["I"]
    assert (sheet.write_ins, sheet.cards[0].lines[-1].detail, sheet.cards[0].profile["I"]) == (0, "−1 I", sound - 1)
    assert [change.kind for change in changes(whole.sheet(), sheet)] == ["injury"]
    assert edited(judged, Heal(member="m1", name="Amputated Limb")).roster.members[0].write_ins == ()
    mended = edited(judged, Buy(member="m1", item=key_of(judged, "Bionic Replacement")))
    assert mended.sheet().cards[0].profile["I"] == sound


def test_a_write_in_that_only_shares_an_injurys_name_stays_a_write_in(hurt):
    *rest, one = hurt.roster.members
    crutch = WriteIn(name="Limp", profile={"I": -1, "S": 2})
    judged = hurt.after_edit(hurt.roster.but(members=[*rest, one.but(write_ins=[crutch, *one.write_ins])]))
    assert judged.sheet().cards[-1].write_ins == (crutch,)
    assert edited(judged, Heal(member=one.id, name="Limp")).roster.members[-1].write_ins == (crutch,)


def test_a_sheet_frozen_by_the_last_release_shows_the_injury_once(hurt):
    stored = freeze(hurt.sheet())
    stored["cards"][-1]["write_ins"] = [{"name": "Limp", "profile": {"I": -1}}]
    del stored["cards"][-1]["lines"][-1]["detail"]
    assert thaw(stored) == hurt.sheet()


def test_both_exports_keep_the_verdict_and_the_profiles(catalogue):
    judged = warband(catalogue, "Chaos Space Marines", GIFTED, MARINES, member("Bloodletter", count=3), RAPTORS)
    fates = {"m1": Fate(dead=1), "m3": Fate(injuries=[LIMP]), "m4": Fate(dead=2, injuries=[LIMP, Injury("Blind")])}
    judged = after(judged, f"m2:{judged.roster.members[0].model}", **fates)
    sheet = judged.sheet()
    for export in (writing.as_json(catalogue, judged.roster), writing.as_text(catalogue, judged.roster, sheet)):
        imported = judge(catalogue, formats.read(catalogue, export.encode()))
        assert "write" not in export.lower()
        assert (imported.problems, imported.gauges) == ((), sheet.gauges)
        assert [card.profile for card in imported.cards] == [card.profile for card in sheet.cards]


@pytest.mark.parametrize("loss", [{"injury": "Gout", "profile": {"I": -1}}, {"injury": "Limp", "profile": {"I": 1}}])
def test_a_file_cannot_lower_for_no_injury_or_raise_for_one(catalogue, hurt, loss):
    file = json.loads(writing.as_json(catalogue, hurt.roster))
    file["members"][-1]["lowered"] = [loss]
    with pytest.raises(UnreadableError, match="lowered"):
        read_roster(catalogue, file)


def at_its_caps(catalogue, army, dice):
    """The list's sample with a Gift, and as many more Packs as its caps on Packs allow."""
    judged = JudgedRoster.of(catalogue, sample_roster(army))
    gift = key_of(judged, "Daemonic Strength")
    if gift in judged.members[0].datasheet.offers:
        judged = edited(judged, Buy(member=judged.roster.members[0].id, item=gift))
    troopers = [key for key, model in army.models.items() if model.role == "trooper"]
    for model in dice.choices(troopers, k=8):
        larger = edited(judged, AddMember(model=model))
        larger = edited(larger, *[Resize(member=larger.roster.members[-1].id, by=1)] * dice.randint(0, 3))
        if not over_pack_caps(larger):
            judged = larger
    return judged


def over_pack_caps(judged):
    caps = []
    for limit, rule in judged.army.of_kind(CountRule):
        if rule.of == "packs" or (rule.per, rule.of) == ("member", "models"):
            caps.append(limit.key)
    return [problem.message for problem in judged.problems if problem.rule in caps]


def random_battle(judged, dice, draft=None):
    fates = {}
    for resolved in judged.members:
        count = resolved.member.count
        dead = dice.choice([0, 0, 1, count])
        injuries = [LIMP] * dice.randint(0, count - dead) if resolved.figures else []
        fates[resolved.member.id] = Fate(dead, {}, injuries)
    line = line_of(judged)
    living = {one.id for one in judged.roster.members if fates[one.id].dead < one.count}
    advancing = [resolved for resolved in line if resolved.member.id in living]
    line = advancing + [resolved for resolved in line if resolved not in advancing]
    for resolved in advancing:
        id_ = resolved.member.id
        can_break = (
            resolved.datasheet.role == "pack" and resolved.datasheet.model.upgradable and not resolved.member.items
        )
        advance = "mould" if can_break and dice.random() < 0.4 else "other"
        fates[id_] = Fate(fates[id_].dead, {}, fates[id_].injuries, advance, "Grim")
    heirs = []
    if not any(resolved.datasheet.role == "leader" for resolved in advancing):
        heirs = [value for value, _ in promotions(judged, line) if value.rpartition(":")[0] in living]
    aftermath = Aftermath(judged, draft)
    aftermath.settle(fates, line, len(advancing), dice.choice(heirs) if heirs else "")
    return aftermath.warband


@pytest.mark.slow
def test_no_run_of_battles_puts_any_list_over_a_cap_on_packs(catalogue):
    dice, spared = random.Random(1), 0
    for army in [army for army in catalogue.armies if army.of_kind(AdvancesRule)] * 4:
        judged = at_its_caps(catalogue, army, dice)
        for _ in range(3):
            judged = judged.after_edit(random_battle(judged, dice).veterans)
            assert over_pack_caps(judged) == [], army.name
            spared += any(one.spared for one in judged.roster.members)
    assert spared > 10


def random_edit(judged, dice):
    resolved = dice.choice(judged.members)
    one = resolved.member
    edits = [AddMember(model=one.model), Remove(member=one.id), Split(member=one.id), Rejoin(member=one.id)]
    edits += [Heal(member=one.id, name="Limp")] * 2
    for item in dice.choices(sorted(resolved.datasheet.offers), k=3) if resolved.datasheet.offers else ():
        edits.append(Buy(member=one.id, item=item, for_one=dice.random() < 0.5))
    try:
        changed = edited(judged, dice.choice(edits))
        return edited(changed, Rejoin(member=one.id)) if pack_to_rejoin(changed.roster, one) else changed
    except EditError:
        return judged


def test_a_purchase_follows_an_injured_model_whose_aftermath_is_recorded_again(catalogue):
    whole = warband(catalogue, "Iron Warriors", LEADER, MARINES)
    then, now = (after(whole, m2=Fate(injuries=[LIMP])) for _ in range(2))
    draft = edited(then, Buy(member=then.roster.members[-1].id, item=key_of(then, "Krak Grenades")))
    replayed = replay(then.army, then.roster, draft.roster, now.roster).roster
    assert [(one.id, len(one.items)) for one in replayed.members[1:]] == [("m2", 0), (now.roster.members[-1].id, 1)]


def asked_for(veterans, draft):
    """What the draft buys, sells or heals. A promoted model is sold under another name, so a sale has none."""
    asked = set()
    for change in changes(veterans.sheet(), draft.sheet()):
        if change.kind not in ("split", "rejoin", "other"):
            asked.add((change.kind, "sale" if change.kind == "model" and change.by < 0 else change.key, change.by > 0))
    return asked


@pytest.mark.slow
def test_a_replayed_draft_matches_the_working_copy_and_asks_for_nothing_new_after_a_second_battle(catalogue):
    dice = random.Random(2)
    for army in [army for army in catalogue.armies if army.of_kind(AdvancesRule)] * 2:
        then = at_its_caps(catalogue, army, dice)
        now = draft = then = then.after_edit(random_battle(then, dice).veterans)
        for _ in range(6):
            draft = random_edit(draft, dice) if draft.members else draft
        fought = random_battle(now, dice, draft.roster)
        now = now.after_edit(fought.veterans)
        replayed = now.after_edit(replay(army, then.roster, draft.roster, now.roster).roster)
        assert set(changes(now.after_edit(fought.draft).sheet(), replayed.sheet())) <= {REORDERED}, army.name

        now = now.after_edit(random_battle(now, dice).veterans)
        replayed = now.after_edit(replay(army, then.roster, draft.roster, now.roster).roster)
        assert asked_for(now, replayed) <= asked_for(then, draft), army.name
