import pytest

from rosters import judging
from rules.store import current_catalogue
from tests.campaigns.table import LEADER, PACK, Table

pytestmark = pytest.mark.django_db

TWO_MARINES = {"most": 2, "models": ["sb.chaos-space-marine"]}


def problems_of(seat):
    seat.roster.refresh_from_db()
    return [problem.message for problem in judging.sheet_of(current_catalogue(), seat.roster).problems]


def add(table, **choices):
    preview = table.post(table.olga, "add_cap", **choices)
    return table.post(table.olga, "add_cap", do="add", seen=preview.context["seen"], **choices)


def test_an_organiser_sees_whom_a_cap_would_break_and_then_adds_and_lifts_it():
    table = Table()
    over, under = table.seat("ada"), table.seat("bram", members=[LEADER, PACK | {"count": 2}])
    told = "The cap on Chaos Space Marine is 2 models; you have 4. Remove 2."
    preview = table.post(table.olga, "add_cap", **TWO_MARINES)
    assert [(seat.name, message) for seat, _, message in preview.context["broken"]] == [(over.name, told)]
    assert problems_of(over) == []

    (rule,) = add(table, **TWO_MARINES).context["house_rules"]
    assert rule.words == "Chaos Space Marine: at most 2 models"
    assert (problems_of(over), problems_of(under)) == ([told], [])
    table.post(table.olga, "lift", kind=rule.kind, key=rule.key)
    assert problems_of(over) == []


def test_a_cap_that_was_edited_after_its_preview_is_previewed_again():
    table = Table()
    seen = table.post(table.olga, "add_cap", **TWO_MARINES).context["seen"]
    page = table.post(table.olga, "add_cap", do="add", seen=seen, **TWO_MARINES | {"most": 1})
    assert page.context["words"] == "Chaos Space Marine: at most 1 model"
    table.campaign.refresh_from_db()
    assert table.campaign.added_caps == []


def test_a_second_cap_on_the_same_things_replaces_the_first():
    table = Table()
    add(table, **TWO_MARINES)
    assert [rule.words for rule in add(table, **TWO_MARINES | {"most": 5}).context["house_rules"]] == [
        "Chaos Space Marine: at most 5 models"
    ]


def test_a_cap_holds_only_in_the_lists_that_were_ticked():
    table = Table()
    seat = table.seat()
    add(table, lists=["sb.night-lords"], **TWO_MARINES)
    assert problems_of(seat) == []


def test_an_organiser_is_warned_of_a_cap_that_another_makes_pointless():
    table = Table(lists=["sb.iron-warriors"])
    page = table.post(table.olga, "house_rules", kind="cap", key="raptors", figure=6)
    assert "Raptors (at most 6) cannot be reached with Packs" in page.text
    assert (
        "cannot be reached"
        not in table.post(table.olga, "house_rules", kind="cap", key="raptor-pack-size", figure=6).text
    )
