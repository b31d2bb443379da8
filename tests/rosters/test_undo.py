import pytest

from rosters import writer
from rosters.edits.members import Remove, Resize
from rosters.edits.series import Series
from rules.store import current_catalogue

STEPS = {"+": "op=resize&member=m2&by=1", "-": "op=resize&member=m2&by=-1", "u": "op=undo", "r": "op=redo"}


def size(saved):
    return saved.roster.member("m2").count


@pytest.mark.parametrize(
    ("steps", "sizes"),
    [
        ("++uurr", "565456"),
        ("+ururu", "545454"),
        ("ur", "!!"),
        ("+uurr", "54!5!"),
        ("++u-ruuu", "5654!54!"),
        ("++1urr", "56464!"),
        ("++1uuu", "564654"),
        ("+u2r", "545!"),
        ("+9", "5!"),
    ],
)
def test_undo_and_redo_walk_the_edits(edit, saved, steps, sizes):
    """The Pack starts at four. A digit restores that revision, and "!" marks a step that is refused."""
    for step, expected in zip(steps, sizes, strict=True):
        before = saved.number
        response = edit(saved, do=STEPS.get(step, f"op=restore&number={step}"))
        if expected == "!":
            assert (response.status_code, saved.number) == (409, before)
        else:
            assert (response.status_code, size(saved), saved.number) == (200, int(expected), before + 1)
    assert saved.revisions.count() == saved.number


def test_undo_brings_a_removed_member_back_whole(edit, saved):
    before = saved.roster
    edit(saved, op="remove", member="m1")
    edit(saved, op="undo")
    assert saved.roster == before


def test_a_fix_of_several_steps_is_one_undo(edit, saved):
    before = saved.roster
    edit(saved, do=Series.of([Remove(member="m3"), Resize(member="m2", by=1)], before).encoded)
    assert size(saved) == 5
    edit(saved, op="undo")
    assert saved.roster == before


def test_an_edit_that_changes_nothing_leaves_redo_alone(edit, saved):
    for do in (STEPS["+"], "op=undo", "op=move&member=m1&by=-1", "op=redo"):
        edit(saved, do=do)
    assert size(saved) == 5


def test_an_undo_that_arrives_twice_counts_once(edit, saved):
    for do, token in [(STEPS["+"], "a"), (STEPS["+"], "b"), ("op=undo", "c"), ("op=undo", "c")]:
        edit(saved, do=do, token=token)
    assert size(saved) == 5


def test_undo_in_a_stale_tab_takes_back_only_the_latest_edit(edit, saved):
    seen = edit(saved, do=STEPS["+"]).context["edition"]
    edit(saved, op="name", member="m2", name="The Wall")
    edit(saved, op="remove", member="m3")
    response = edit(saved, op="undo", seen=seen)
    assert [(member.name, member.count) for member in saved.roster.members] == [("Vorx", 1), ("The Wall", 5), ("", 1)]
    assert "The Wall" in response.text


def test_undo_stops_at_what_a_campaign_wrote(edit, saved):
    edit(saved, do=STEPS["+"])
    writer.overwrite(current_catalogue(), saved, saved.roster.but(name="After the battle"), "Battle 1")
    edit(saved, do=STEPS["+"])
    assert edit(saved, op="undo").status_code == 200
    assert "nothing to undo" in edit(saved, op="undo").text
    assert (saved.name, size(saved)) == ("After the battle", 5)


@pytest.mark.parametrize("number", ["0", "-1", "x", "", "9" * 30])
def test_restoring_what_is_no_revision_number_is_refused(edit, saved, number):
    assert edit(saved, op="restore", number=number).status_code == 422


@pytest.mark.parametrize(("op", "steps"), [("undo", "+"), ("redo", "+u")])
def test_undo_or_redo_from_a_page_that_missed_a_change_is_refused_and_says_what_it_would_do(edit, saved, op, steps):
    for step in steps:
        edit(saved, do=STEPS[step])
    number = saved.number
    response = edit(saved, op=op, latest=number - 1)
    assert (response.status_code, saved.number) == (409, number)
    assert f"again to {op} this: Added" in response.text
    assert edit(saved, op=op, latest=number).status_code == 200
