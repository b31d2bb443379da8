import pytest

from rosters.edits.base import _KINDS
from rosters.edits.travel import Redo, Undo
from rosters.models import Revision
from rules.engine.roster import Choice, Skill, WriteIn
from rules.store import current_catalogue
from tests.factories import SavedRosterFactory

MARINE = {"model": "Chaos Space Marine"}


def key(table, name):
    catalogue = current_catalogue()
    return catalogue.named(catalogue.entries.table(table), name)[0].key


def column(saved, field):
    return [getattr(member, field) for member in saved.roster.members]


@pytest.mark.parametrize(
    ("do", "field", "expected"),
    [
        ("op=remove&member=m2", "id", ["m1", "m3"]),
        ("op=duplicate&member=m2", "count", [1, 4, 4, 1]),
        ("op=duplicate&member=m1", "name", ["Vorx", "", "", ""]),
        ("op=move&member=m2&by=-1", "id", ["m2", "m1", "m3"]),
        ("op=move&member=m2&by=1", "id", ["m1", "m3", "m2"]),
        ("op=move&member=m1&by=-1", "id", ["m1", "m2", "m3"]),
        ("op=move&member=m3&by=1", "id", ["m1", "m2", "m3"]),
        ("op=resize&member=m2&by=1", "count", [1, 5, 1]),
        ("op=resize&member=m2&by=-1", "count", [1, 3, 1]),
        ("op=split&member=m2", "count", [1, 3, 1, 1]),
        ("op=upgrade&member=m2", "upgraded", [False, False, True, True]),
        ("op=downgrade&member=m3", "upgraded", [False, False, False]),
        ("op=name&member=m2&name=+The++Wall", "name", ["Vorx", "The Wall", ""]),
        ("op=name&member=m1&name=&was=Vorx", "name", ["", "", ""]),
        ("op=notes&member=m2&notes=Hold%0Athe+gate", "notes", ["", "Hold\nthe gate", ""]),
        ("op=forget&member=m1&name=Feint", "skills", [(), (), ()]),
        ("op=injure&member=m3&name=Limp", "injuries", [("Old wound",), (), ("Limp",)]),
        ("op=heal&member=m1&name=Old+wound", "injuries", [(), (), ()]),
        ("op=raise&member=m1&stat=WS&by=1", "raises", [{"WS": 2}, {}, {}]),
        ("op=raise&member=m1&stat=WS&by=-1", "raises", [{}, {}, {}]),
        ("op=erase&member=m1&name=Relic&points=7", "write_ins", [(), (), ()]),
    ],
)
def test_an_edit_changes_the_members(edit, saved, do, field, expected):
    assert edit(saved, do=do).status_code == 200
    assert column(saved, field) == expected


def test_a_leader_is_added_first_and_anyone_else_last(edit, user):
    saved = SavedRosterFactory(owner=user, members=[MARINE])
    raptor, leader = key("models", "Raptor"), key("models", "Aspiring Champion")
    edit(saved, op="add", model=raptor)
    edit(saved, op="add", model=leader)
    assert column(saved, "model") == [leader, key("models", MARINE["model"]), raptor]


def test_wargear_is_bought_and_dropped(edit, saved):
    item = key("items", "Frag Grenades")
    before = edit(saved, op="move", member="m1", by=-1).context["sheet"].points
    assert edit(saved, op="buy", member="m2", item=item).context["sheet"].points == before + 4
    assert edit(saved, op="drop", member="m2", item=item).context["sheet"].points == before


def test_buying_for_one_splits_the_buyer_off(edit, saved):
    item = key("items", "Lascannon")
    edit(saved, op="buy", member="m2", item=item, for_one=True)
    assert [(m.count, m.items) for m in saved.roster.members[1:3]] == [(3, ()), (1, (Choice(item=item),))]


def test_a_skill_is_recorded(edit, saved):
    edit(saved, op="learn", member="m3", category="Combat", name="Parry")
    assert saved.roster.member("m3").skills == (Skill(category="Combat", name="Parry"),)


def test_a_power_is_learned_and_forgotten(edit, saved):
    power = next(iter(current_catalogue().entries.powers))
    edit(saved, op="learn-power", member="m1", power=power)
    assert saved.roster.member("m1").powers == (power,)
    edit(saved, op="forget-power", member="m1", power=power)
    assert saved.roster.member("m1").powers == ()


def test_a_write_in_is_counted_for_every_model_and_marked(edit, saved):
    before = edit(saved, op="move", member="m1", by=-1).context["sheet"].points
    response = edit(saved, op="write-in", member="m2", name="Shield", points=3, **{"profile.T": 1, "profile.S": ""})
    assert saved.roster.member("m2").write_ins == (WriteIn(name="Shield", points=3, profile={"T": 1}),)
    assert response.context["sheet"].points == before + 12
    assert "Shield <i>write-in</i>" in response.text


def test_the_roster_is_named(edit, saved):
    edit(saved, op="name-roster", name="Rust", was="The Tithe")
    assert saved.name == saved.roster.name == "Rust"


@pytest.mark.parametrize(("typed", "limit"), [("300", 300), ("0", 0), ("", None)])
def test_the_limit_is_set_and_a_blank_is_the_default(edit, user, typed, limit):
    saved = SavedRosterFactory(owner=user, limit=123)
    edit(saved, op="limit", limit=typed)
    assert saved.roster.limit == limit


def test_an_illegal_draft_is_saved_like_any_other(edit, signed_in, saved):
    assert edit(saved, op="duplicate", member="m1").status_code == 200
    problems = signed_in.get(saved.get_absolute_url()).context["sheet"].problems
    assert "leader" in {problem.code for problem in problems}


def assert_refused(edit, saved, status, words, **fields):
    before = saved.document, saved.number, Revision.objects.count()
    response = edit(saved, **fields)
    assert response.status_code == status
    assert words in response.context["refusal"]
    assert "notice error" in response.text
    assert (saved.document, saved.number, Revision.objects.count()) == before


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(
    ("do", "status", "words"),
    [
        ("", 422, "not an edit"),
        ("op=explode", 422, "not an edit"),
        ("op=remove", 422, "member"),
        ("op=injure&member=m1&name=++", 422, "blank"),
        ("op=learn&member=m1&category=Combat&name=", 422, "blank"),
        ("op=write-in&member=m1&name=", 422, "blank"),
        pytest.param("op=name-roster&name=" + "x" * 101, 422, "100", id="long name"),
        pytest.param("op=notes&member=m1&notes=" + "x" * 5001, 422, "5", id="long notes"),
        pytest.param("op=limit&limit=" + "9" * 5000, 422, "points limit", id="huge limit"),
        ("op=limit&limit=-1", 422, "points limit"),
        ("op=limit&limit=lots", 422, "points limit"),
        ("op=name&member=m1&name=a%00b", 422, "NUL"),
        ("op=notes&member=m1&notes=%00", 422, "NUL"),
        ("op=add&model=squat", 422, "No book has that model"),
        ("op=buy&member=m1&item=spoon", 422, "No book has that item"),
        ("op=learn-power&member=m1&power=%00", 422, "No book has that power"),
        ("op=raise&member=m1&stat=Luck&by=1", 422, "not a statistic"),
        ("op=write-in&member=m1&name=Charm&profile.Luck=1", 422, "not a statistic"),
        ("op=write-in&member=m1&name=Charm&points=1.5", 422, "cost"),
        ("op=resize&member=m2&by=50", 422, "step"),
        ("op=resize&member=m1&by=1", 422, "single"),
        ("op=upgrade&member=m1", 422, "cannot be Upgraded"),
        ("op=remove&member=gone", 409, "has been removed"),
        ("op=remove&member=team", 409, "has been removed"),
        ("op=drop&member=m2&item=spoon", 409, "already been removed"),
        ("op=split&member=m3", 409, "only one"),
        ("op=upgrade&member=m3", 409, "already"),
        ("op=raise&member=m1&stat=BS&by=-1", 409, "no raise"),
        ("op=name&member=m1&name=Krag&was=Older", 409, "You had typed: Krag"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(edit, saved, do, status, words, htmx):
    assert_refused(edit, saved, status, words, do=do, htmx=htmx)


@pytest.mark.parametrize("op", [op for op, kind in _KINDS.items() if kind not in (Undo, Redo)])
def test_every_edit_refuses_a_form_with_no_fields(edit, saved, op):
    assert_refused(edit, saved, 422, "The ", op=op)


@pytest.mark.parametrize(
    ("members", "do", "words"),
    [
        ([MARINE] * 100, "op=duplicate&member=m1", "100"),
        ([MARINE | {"count": 100}], "op=resize&member=m1&by=1", "100"),
        ([MARINE | {"injuries": ["Limp"] * 100}], "op=injure&member=m1&name=Limp", "100"),
        ([MARINE], "op=resize&member=m1&by=-1", "last model"),
    ],
)
def test_an_edit_past_what_a_roster_can_hold_is_refused(edit, user, members, do, words):
    assert_refused(edit, SavedRosterFactory(owner=user, members=members), 422, words, do=do)


def test_a_roster_in_the_bin_takes_no_edits(edit, signed_in, saved):
    signed_in.post(saved.get_absolute_url() + "delete/")
    assert_refused(edit, saved, 409, "in the bin", op="remove", member="m1")


def test_a_repeated_token_counts_once_even_after_other_edits(edit, saved):
    for token in ("first", "first", "second", "first"):
        assert edit(saved, op="resize", member="m2", by=1, token=token).status_code == 200
    assert saved.roster.member("m2").count == 6
    assert saved.revisions.count() == 3
