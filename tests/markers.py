"""Mark tests by where they are and what they use, so that a new test is sorted without being listed."""

from collections import defaultdict
from pathlib import Path

import pytest

from tests import processes

BROWSER_TESTS = Path(__file__).parent / "browser"
DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "django_db_setup"}
LAUNCHERS = (processes.python, processes.skirmish, processes.serving, processes.serving_from_cold, processes.gunicorn)
LONGEST_FIRST = ("fault", "slow", "process", "browser")
QUICK_DATABASE_TESTS_A_FILE = 2


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Mark tests before `-m` chooses among them, and start long ones early so that the workers end together."""
    for item in items:
        if _reaches_the_database(item):
            item.add_marker("database")
        if item.path.is_relative_to(BROWSER_TESTS):
            item.add_marker("browser")
        if _imports_a_launcher(item.module):
            item.add_marker("process")
        if hasattr(item.function, "hypothesis"):
            item.add_marker("slow")
    _mark_quick(items)
    items.sort(key=_rank)
    return (yield)


def _mark_quick(items):
    """Mark each short test that needs no database, and one case of each file's first few that do."""
    taken = defaultdict(set)
    for item in items:
        if any(item.get_closest_marker(marker) for marker in LONGEST_FIRST):
            continue
        if item.get_closest_marker("database"):
            names = taken[item.path]
            if item.originalname in names or len(names) == QUICK_DATABASE_TESTS_A_FILE:
                continue
            names.add(item.originalname)
        item.add_marker("quick")


def _reaches_the_database(item):
    """Return whether the test asks for the database. pytest-django fails any other test that uses it."""
    return bool(item.get_closest_marker("django_db") or DATABASE_FIXTURES.intersection(item.fixturenames))


def _imports_a_launcher(module):
    return any(getattr(module, launcher.__name__, None) is launcher for launcher in LAUNCHERS)


def _rank(item):
    for rank, marker in enumerate(LONGEST_FIRST):
        if item.get_closest_marker(marker):
            return rank
    return len(LONGEST_FIRST)
