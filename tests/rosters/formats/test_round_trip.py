"""What is exported imports as the same roster."""

from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rosters import formats
from rosters.formats import archive, writing
from rules.engine.catalogue import Catalogue
from rules.engine.judge import judge
from rules.engine.roster import Choice, Member, Roster, Skill, WriteIn
from rules.engine.roster_file import sample_roster
from tests import strategies

LISTS = 27
MISTAKABLE = [
    "Iron Warriors", "Wyrmblade", "Chaos Space Marine", "Power Fist", "Notes", "Skills", "Total", "Total 5", "General",
    "Equipment: none", "Name: Vorx", "3x", "x3", "13", "250 pts", "[43]", "+1 WS", "Vorx (the Red)", "level 5",
    "a, b; c", "sword and board", "w/ style", "- dash", "# hash", "++ Force ++", "**bold**", "```", "[code]", "<b>",
    "{", '"', "\\", "“curly”", "it’s", "Zoë", "名前", "🐙", "zero\u200bwidth", "\ufeff", "\x1a", "---", "=1+1",
    "Upgraded", "Vorx the Raptor", "Power Fist", "~~struck~~", "[b]", "1,000 pts", "Equipment", "Weapons", "General",
]  # fmt: skip
any_text = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=12)
notes = st.sampled_from(["", "two\nlines", "cr\r\nlf", " padded ", "no\u00a0break", *MISTAKABLE]) | any_text
labels = st.sampled_from(MISTAKABLE) | any_text
titles = labels.filter(str.split)
some_injuries = st.lists(titles, max_size=2)
some_skills = st.lists(st.builds(Skill, category=titles, name=titles), max_size=1)


@cache
def some_write_ins(stats):
    profile = st.dictionaries(st.sampled_from(stats), st.sampled_from([-2, 1, 3]))
    return st.lists(st.builds(WriteIn, name=titles, points=st.integers(0, 30), text=notes, profile=profile), max_size=2)


@st.composite
def oddly_named(draw, catalogue, army):
    def renamed(member):
        write_ins = draw(some_write_ins(tuple(stat.name for stat in army.book.stats)))
        aimed = [choice for choice in member.items if choice.on and write_ins]
        return member.but(
            name=draw(labels),
            notes=draw(notes),
            injuries=draw(some_injuries),
            skills=[*member.skills, *draw(some_skills)],
            write_ins=write_ins,
            items=[*member.items, *(Choice(item=choice.item, on=write_ins[0].name) for choice in aimed[:1])],
        )

    roster = draw(strategies.rosters(catalogue, army, most=3))
    return roster.but(name=draw(labels), members=[renamed(member) for member in roster.members])


def exports(catalogue, roster):
    return writing.as_json(catalogue, roster), writing.as_text(catalogue, roster, judge(catalogue, roster))


def assert_comes_back(catalogue, roster):
    for export in exports(catalogue, roster):
        imported = formats.read(catalogue, export.encode())
        assert imported == roster, export
        assert judge(catalogue, imported) == judge(catalogue, roster)


@pytest.mark.parametrize("number", range(LISTS))
@pytest.mark.slow
def test_any_roster_comes_back_with_its_verdict_and_total_in_both_formats(catalogue, number):
    army = catalogue.armies[number]

    @settings(max_examples=20)
    @given(oddly_named(catalogue, army))
    def check(roster):
        assert_comes_back(catalogue, roster)

    assert_comes_back(catalogue, sample_roster(army))
    check()


@pytest.mark.parametrize("name", MISTAKABLE)
def test_a_name_that_looks_like_the_format_stays_a_name(catalogue, name):
    sample = sample_roster(catalogue.army("sb.iron-warriors"))
    member = Member(
        id="m1",
        model=sample.members[0].model,
        name=name,
        notes=name,
        injuries=[name],
        skills=[Skill(category=name, name=name)],
        write_ins=[WriteIn(name=name, text=name)],
    )
    assert_comes_back(catalogue, sample.but(name=name, members=[member]))


def test_an_archive_of_every_list_comes_back_in_order(catalogue):
    rosters = [sample_roster(army) for army in catalogue.armies]
    packed = archive.pack(("Same name", writing.as_json(catalogue, roster)) for roster in rosters)
    assert [reading.roster for reading in formats.read_all(catalogue, packed)] == rosters


def test_a_named_wyrmblade_team_fits_one_chat_message(catalogue):
    team = sample_roster(catalogue.army("kt.wyrmblade"))
    named = team.but(members=[member.but(name="Brother Ezekiel of the Ninth Shaft") for member in team.members])
    assert len(exports(catalogue, named)[1]) <= 2000


@pytest.mark.parametrize(
    "name",
    ["Iron Warriors (house)", "2 Handed Axe", "Sword and Board", "Axe, Big", "Mk 4", "3x", "One with Nothing", "Total: 5"],
)
@pytest.mark.parametrize(
    ("table", "key"), [("lists", "sb.iron-warriors"), ("items", "sb.power-fist"), ("models", "sb.chaos-space-marine")]
)
def test_a_roster_comes_back_whatever_an_admin_has_called_its_list_or_items_or_models(catalogue, table, key, name):
    entries = catalogue.entries.table(table)
    renamed = entries | {key: entries[key].model_copy(update={"name": name})}
    members = [
        Member(id="m1", model="sb.aspiring-champion", items=[Choice(item="sb.power-fist")] * 2),
        Member(id="m2", model="sb.chaos-space-marine", count=3, items=[Choice(item="sb.frag-grenades")]),
        Member(id="m3", model="sb.chaos-space-marine", name="Vorx"),
    ]
    roster = Roster(army_list="sb.iron-warriors", name="The Tithe", limit=250, members=members)

    assert_comes_back(Catalogue(replace(catalogue.entries, **{table: renamed})), roster)
