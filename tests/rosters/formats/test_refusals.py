"""Whatever arrives, the readers end in a roster or in a refusal that gives its reason."""

import random
import re

import pytest

from rosters import formats
from rosters.formats import archive, writing
from rules.engine.judge import judge
from rules.engine.roster_file import UnreadableError, sample_roster
from tests.mangling import mangled
from tests.rosters.formats.exports import FORMS, TEXT, as_json, as_xml, selection, tree, zipped

HEAD = "Iron Warriors\n"
MARINE = "Chaos Space Marine\n"


def nested(depth):
    return selection("Weapons", "", *([nested(depth - 1)] if depth else []))


BEYOND = {
    "larger than 5 MB": b" " * (formats.LARGEST_FILE + 1),
    "unpacks to more than 20 MB": zipped(b" " * (archive.LARGEST_UNPACKED + 1)),
    "from 1 to 1,000 files": zipped(*[b"x"] * 1001),
    "damaged": FORMS["rosz"][:-30],
    "not a text file": zipped(FORMS["rosz"]),
    "nested more than 30 deep": as_xml(tree([nested(31)])),
    "nested too deeply": b"[" * 100_000,
    "entity declaration": b'<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>',
    "more than 5,000 selections": as_json(tree([selection("Weapons")] * 5001)),
    "more than 5,000 characters": (TEXT + "Neophyte Warrior:" + " " * 5000 + "Shotgun").encode(),
    "more than 20,000 lines": (HEAD + "\n" * 20_000).encode(),
    "more than 100,000 characters": (HEAD + MARINE + "- boltgun\n" * 12_000).encode(),
    "Line 103: a member may have": (HEAD + MARINE + "- lascannon\n" * 101).encode(),
    "100 members at most": (HEAD + MARINE * 101).encode(),
    "from 1 to 100 of its items": (HEAD + "Chaos Space Marine: 101x lascannon").encode(),
    "More than 100 things": (HEAD + "Grot\n" * 101).encode(),
    "empty": b"```\n```",
}


@pytest.mark.parametrize("reason", BEYOND)
def test_a_file_beyond_a_limit_is_refused_with_the_limit(catalogue, reason):
    with pytest.raises(UnreadableError, match=reason):
        formats.read_all(catalogue, BEYOND[reason])


def test_a_file_at_the_limits_is_read(catalogue):
    full = (HEAD + MARINE * 99 + "Chaos Space Marine: 100x lascannon").encode()
    assert len(formats.read(catalogue, full).members) == 100
    small = b'{"list": "Cultists", "members": []}'
    assert formats.read(catalogue, small.ljust(formats.LARGEST_FILE)).members == ()
    assert len(formats.read_all(catalogue, zipped(*[small] * 1000))) == 1000


@pytest.mark.parametrize("form", ["our text", "our json", *FORMS])
@pytest.mark.slow
def test_a_mangled_file_ends_in_a_roster_or_a_refusal(catalogue, form):
    dice, outcomes = random.Random(form), set()
    samples = [sample_roster(army) for army in catalogue.armies]
    seeds = {
        "our text": [writing.as_text(catalogue, roster, judge(catalogue, roster)).encode() for roster in samples],
        "our json": [writing.as_json(catalogue, roster).encode() for roster in samples],
    }.get(form) or [FORMS[form]]
    for _ in range(400):
        try:
            (reading,) = formats.read_all(catalogue, mangled(dice.choice(seeds), dice))
        except UnreadableError as refusal:
            outcomes.add(str(refusal))
        else:
            assert reading.unplaced or judge(catalogue, reading.roster).points >= 0
    assert outcomes
    assert all(re.fullmatch(r'.{10,1500}[.?]"?', refusal, re.DOTALL) for refusal in outcomes)
