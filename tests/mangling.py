"""Random damage to a good file, for the tests that fuzz each reader."""

import re

PIECES = [
    *(mark.encode() for mark in '\n\0"“”\\:,;()[]{}<>&+-x0²٣'),
    *[b"9" * 30, b"-1", b"0x ", b" on ", b" with ", b"++", b"null", b"[]", b"1e999", b"\\ud800", b"\\u0000", b"\xff"],
    *[b"\nSkills: ", b"\nRaises: +1 ", b"\nWrite-in: ", b"\nPowers: ", b"\nEquipment: ", b", level ", b"Upgraded "],
]


def mangled(data, dice):
    tokens = re.findall(rb"\w+|\W", data)
    for _ in range(dice.randint(1, 4)):
        at = dice.randrange(len(tokens))
        tokens[at : at + dice.choice([0, 1, 1, 5])] = [dice.choice([b"", dice.choice(tokens), *dice.sample(PIECES, 2)])]
    return b"".join(tokens)
