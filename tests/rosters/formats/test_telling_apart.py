"""Faulty JSON, web pages and other builders' files are refused by name. A chosen list serves where none is named."""

import pytest

from rosters import formats
from rules.engine.roster_file import UnreadableError

FILE = '{\n"list": "Iron Warriors",\n"members": [\n{"model": "Aspiring Champion"}\n]\n}'


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("// for club night\n" + FILE, "line 1 has a comment"),
        ("\n# Iron Warriors\n" + FILE, "line 2 has a comment"),
        ("/* two\nlines */" + FILE, "line 1 has a comment"),
        ("<!-- mine -->\n" + FILE, "line 1 has a comment"),
        ("```jsonc\n// mine\n{list: 1}\n```", "line 2 has a comment"),
        (FILE.replace('",', '", // or Black Legion'), "line 2 has a comment"),
        (FILE + "\n// done", "line 7 has a comment"),
        (FILE.replace('"}', '"},'), "line 4 has a trailing comma"),
        (FILE.replace("]", "],"), "line 5 has a trailing comma"),
        ("Iron Warriors, as promised:\n" + FILE, "line 1 has other text before"),
        (FILE + "\nThanks", "line 7 has other text after"),
        ("<!DOCTYPE html>\n<title>Mine</title>", "web page"),
        ('<?xml version="1.0"?><!-- saved --><HTML><body>Locus<br>', "web page"),
        ('<div class="roster">Locus</div>', "web page"),
        ("MIME-Version: 1.0\n\n<html><body>", "web page"),
        ('{"rosterId": "A", "killteamId": "TYR-WB", "ops": []}', "KTDash"),
        ('[{"killteamid": "WB", "operatives": []}]', "KTDash"),
        ('{"name": "Mine", "units": []}', "another builder"),
        ('{"name": "Mine"}', "list"),
    ],
)
def test_a_refusal_names_what_it_was_given(catalogue, text, reason):
    with pytest.raises(UnreadableError, match=reason):
        formats.read_all(catalogue, text)


def test_marks_inside_a_name_are_no_fault(catalogue):
    name = "<html> // a,] /* b */"
    assert formats.read(catalogue, FILE.replace("{", f'{{"name": "{name}",', 1).encode()).name == name


@pytest.mark.parametrize("text", ["Aspiring Champion", '{"members": [{"model": "Aspiring Champion"}]}'])
def test_a_roster_that_names_no_list_has_the_chosen_one(catalogue, text):
    roster, reading = formats.read_one(catalogue, text.encode(), "sb.black-legion")
    assert (roster.army_list, len(roster.members), reading.remarks) == ("sb.black-legion", 1, [])


def test_a_roster_file_keeps_its_own_list_and_says_so(catalogue):
    roster, reading = formats.read_one(catalogue, FILE.encode(), "sb.black-legion")
    assert roster.army_list == "sb.iron-warriors"
    assert reading.remarks == [
        "You chose Black Legion, but this roster names its own list, and keeps it: Iron Warriors."
    ]
