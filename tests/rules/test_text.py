import pytest

from rosters.uploads import Upload
from rules.text import NotTextError, decode

ROSTER = "Wyrmblade\nZoë (Locus)"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_short_roster_is_read_in_each_encoding(encoding):
    assert decode(ROSTER.encode(encoding)) == ROSTER


@pytest.mark.parametrize("text", ["", "Wyrmblade", "Wyrmblade\n🐙 (Locus)", '{"a":[[],{},[{}]],"b":"!?"}'])
def test_short_and_odd_text_comes_back_whole(text):
    assert decode(text.encode()) == text


def test_line_ends_become_plain_newlines():
    assert decode(b"Wyrmblade\r\nLocus\rKelermorph\n") == "Wyrmblade\nLocus\nKelermorph\n"


def test_a_picture_is_not_text():
    with pytest.raises(NotTextError):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\r")


def test_a_paste_is_taken_as_the_text_that_it_is(catalogue):
    paste = "Ù\U000b197e\r\nWyrmblade\r\nLocus"
    [reading] = Upload(paste.encode()).read(catalogue)
    assert reading.roster.name == "Ù\U000b197e"
