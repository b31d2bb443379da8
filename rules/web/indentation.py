"""A template's indentation is for its readers, and would add an eighth to every reply."""

import re

_INDENTATION = re.compile(r"^ +", re.MULTILINE)


def unindented(source: str) -> str:
    return _INDENTATION.sub("", source)
