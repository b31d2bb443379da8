"""Run each test with room on Python's stack of frames, which saves about a tenth of the time.

CPython keeps frames in 16 KB chunks. It maps a chunk when a call overflows the last one, and unmaps it on return,
so a loop that sits on a boundary goes to the kernel on every call. Templates and queries cross several boundaries.
"""

import pytest
from _pytest import runner


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    return _with_room(runner.pytest_runtest_protocol, item, nextitem)


def _with_room(function, *arguments):
    return function(*arguments)


# A frame of just over 1 MB is given a chunk of 2 MB, and the calls below it share the rest.
_with_room.__code__ = _with_room.__code__.replace(co_stacksize=2**17)
