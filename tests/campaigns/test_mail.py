from smtplib import SMTPRecipientsRefused

import pytest
from django.core.mail.backends.locmem import EmailBackend

from tests.campaigns.table import Table


class DeadServer(EmailBackend):
    def open(self):
        raise ConnectionRefusedError


class RefusesAda(EmailBackend):
    def send_messages(self, messages):
        if messages[0].to == ["ada@club.test"]:
            raise SMTPRecipientsRefused({})
        return super().send_messages(messages)


@pytest.fixture
def table(transactional_db, settings):
    settings.SENDS_MAIL, settings.SITE_URL = True, "http://club.test"
    settings.EMAIL_BACKEND, settings.OUTBOX_BACKEND = "skirmish.outbox.backend.Outbox", settings.EMAIL_BACKEND
    return Table(name="Winter\nleague")


def test_organisers_hear_of_a_submission_and_the_player_of_the_decision(table, mailoutbox):
    seat = table.seat()
    table.decide(table.submit(seat), "changes", "Paint them")
    assert sorted(letter.to[0] for letter in mailoutbox) == ["ada@club.test", "cora@club.test", "olga@club.test"]
    assert mailoutbox[-1].subject == "Winter league: olga requested changes to your roster (version 1)"
    assert f"Paint them\n\nhttp://club.test{seat.get_absolute_url()}" in mailoutbox[-1].body


def test_a_site_without_mail_sends_none(table, settings, mailoutbox):
    settings.SENDS_MAIL = False
    table.decide(table.submit(table.seat()))
    assert not mailoutbox


def test_a_dead_mail_server_loses_no_decision(table, settings, caplog):
    settings.OUTBOX_BACKEND = f"{__name__}.DeadServer"
    sent = table.submit(table.seat())
    assert table.decide(sent).status_code == 200
    assert sent.state == "approved"
    assert "Mail could not be sent" in caplog.text


def test_one_refused_address_stops_nobody_elses_mail(table, settings, mailoutbox):
    settings.OUTBOX_BACKEND = f"{__name__}.RefusesAda"
    seen = " ".join(str(table.submit(table.seat(name)).id) for name in ("ada", "bo"))
    table.post(table.olga, "approve-plain", seen=seen)
    assert mailoutbox[-1].to == ["bo@club.test"]
