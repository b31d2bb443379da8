"""The organiser's pack of every approved sheet."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import drafts
from campaigns.pack import approved_sheets
from rules.engine.roster_file import read_roster
from tests.campaigns.table import Table, enter_approved
from tests.twelve import twelve_members

pytestmark = pytest.mark.django_db


def test_it_takes_as_many_queries_for_eight_entrants_as_for_two(catalogue):
    table, roster, counts = Table(), read_roster(catalogue, twelve_members()), []
    for entrants in (0, 2, 6):
        for number in range(entrants):
            enter_approved(table.campaign, roster, has_fought=number % 2)
        with CaptureQueriesContext(connection) as queries:
            page = table.get(table.olga, "pack")
        counts.append(len(queries))

    assert page.text.count('<section class="paper">') == 8
    assert counts[1] == counts[2]


def test_a_warband_that_has_fought_is_printed_as_it_plays(catalogue):
    table = Table()
    enter_approved(table.campaign, read_roster(catalogue, twelve_members()), has_fought=True)

    ((seat, _, sheet),) = approved_sheets(table.campaign)

    assert sheet == drafts.playing_sheet(table.campaign, seat)
