"""Hypothesis strategies for rosters of known keys, in any list. Most of what they make is illegal."""

from functools import cache

from hypothesis import strategies as st

from rules.engine.roster import TEAM, Choice, Member, Roster, Skill, WriteIn


# Hypothesis takes longer to build and check a strategy than to draw from it, so these are built once.
@cache
def _few(values, most):
    return st.lists(st.sampled_from(values), max_size=most).map(tuple) if values else st.just(())


@cache
def _skills(categories, names):
    return _few(tuple(Skill(category=category, name=name) for category in categories for name in names), 2)


@cache
def _raises(stats):
    return st.dictionaries(st.sampled_from(stats), st.integers(1, 3), max_size=3)


@cache
def _write_ins(stats):
    changes = st.dictionaries(st.sampled_from(stats), st.integers(-9, 9), max_size=2)
    write_in = st.builds(WriteIn, name=st.just("Relic"), points=st.integers(0, 30), profile=changes)
    return st.lists(write_in, max_size=1)


@st.composite
def _choices(draw, datasheet, strays):
    keys = draw(_few(tuple(datasheet.offers), 4))
    if strays:
        keys += draw(_few(tuple(datasheet.entries.items), 2))
    carried = ["", *keys, *datasheet.model.kit]
    items = datasheet.entries.items
    return tuple(Choice(item=key, on=draw(st.sampled_from(carried)) if items[key].names else "") for key in keys)


@st.composite
def members(draw, army, member_id="m1", strays=False):
    """With `strays`, its model, items, powers and statistics may come from any list of any book."""
    entries, book = army.catalogue.entries, army.book
    model = draw(st.sampled_from(list(army.models.values())))
    if strays and draw(st.booleans()):
        model = draw(st.sampled_from(list(entries.models.values())))
    upgraded = (strays or model.upgradable) and draw(st.booleans())
    datasheet = army.datasheet(model.key, upgraded)
    member = Member(
        id=member_id,
        model=model.key,
        upgraded=upgraded,
        count=draw(st.integers(1, 5)) if model.role == "trooper" and not upgraded else 1,
        items=draw(_choices(datasheet, strays)),
    )
    if draw(st.booleans()):
        return member
    stats = tuple(stat.name for b in (entries.books.values() if strays else [book]) for stat in b.stats)
    skill_names = ("Parry", "Dodge", *(skill.name for skill in entries.skills.values()))
    ranked = strays or book.total == "levels"
    return member.but(
        skills=draw(_skills(tuple(book.skill_categories or ["Combat"]), skill_names)),
        powers=draw(_few(tuple(entries.powers if strays else army.powers), 2)),
        injuries=draw(_few(("Amputated Limb", "Old Wound"), 1)),
        raises=draw(_raises(stats)),
        write_ins=draw(_write_ins(stats)),
        level=draw(st.sampled_from([0, 5, 7, 25])) if ranked else 0,
        command=draw(st.sampled_from(["", "general", "subcommander"])) if ranked else "",
    )


@st.composite
def rosters(draw, catalogue, army=None, strays=False, least=0, most=6):
    """A roster of `army`, or of any list."""
    army = army or catalogue.army(draw(st.sampled_from([army.key for army in catalogue.armies])))
    size = draw(st.integers(least, most))
    return Roster(
        army_list=army.key,
        limit=draw(st.none() | st.integers(0, 600)),
        members=[draw(members(army, f"m{number + 1}", strays)) for number in range(size)],
        equipment=draw(_choices(army.datasheet(TEAM), strays)),
    )
