"""Mail is stored with the work that it tells of, and sent later."""

from datetime import timedelta
from smtplib import SMTPRecipientsRefused

import pytest
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import send_mail
from django.core.mail.backends.locmem import EmailBackend
from django.db import transaction
from django.utils import timezone

from rosters.models import Usage
from skirmish import background, mail_server
from skirmish.accounts.models import AdminLink
from skirmish.once.models import Receipt
from skirmish.outbox import backend, sending
from skirmish.outbox.models import Letter
from tests.factories import SavedRosterFactory

LONG_AGO = timezone.now() - timedelta(days=3)


class DeadServer(EmailBackend):
    def open(self):
        raise ConnectionRefusedError


class Choosy(EmailBackend):
    def send_messages(self, messages):
        (address,) = messages[0].to
        code = {"gone@club.test": 550, "grey@club.test": 451}.get(address)
        if code:
            raise SMTPRecipientsRefused({address: (code, b"No")})
        return super().send_messages(messages)


@pytest.fixture
def outbox(db, settings):
    settings.EMAIL_BACKEND = "skirmish.outbox.backend.Outbox"
    settings.OUTBOX_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    return Letter.objects


def write_to(*names):
    for name in names:
        send_mail("News", "Body", None, [f"{name}@club.test"])


def test_a_letter_waits_until_it_is_sent_and_is_sent_once(outbox, mailoutbox):
    write_to("ada")
    assert (outbox.count(), mailoutbox) == (1, [])

    sending.send_due()
    sending.send_due()

    assert (outbox.count(), [letter.to for letter in mailoutbox]) == (0, [["ada@club.test"]])


def test_work_that_is_undone_sends_nothing(outbox):
    with transaction.atomic():
        write_to("ada")
        transaction.set_rollback(True)

    assert outbox.count() == 0


def test_a_dead_server_is_tried_less_and_less_often_until_it_takes_the_letter(outbox, settings, mailoutbox):
    write_to("ada")
    alive, settings.OUTBOX_BACKEND = settings.OUTBOX_BACKEND, f"{__name__}.DeadServer"
    waits = []
    for _ in range(7):
        outbox.update(due_at=timezone.now())
        sending.send_due()
        waits.append(round((outbox.get().due_at - timezone.now()) / timedelta(minutes=1)))

    settings.OUTBOX_BACKEND = alive
    outbox.update(due_at=timezone.now())
    sending.send_due()

    assert waits == [2, 4, 8, 16, 32, 60, 60]
    assert len(mailoutbox) == 1


def test_an_address_that_is_gone_is_dropped_and_one_put_off_is_kept(outbox, settings, mailoutbox):
    settings.OUTBOX_BACKEND = f"{__name__}.Choosy"
    write_to("gone", "grey", "ada")

    sending.send_due()

    assert [letter.to for letter in mailoutbox] == [["ada@club.test"]]
    assert outbox.get().to == ["grey@club.test"]


def test_of_two_processes_that_find_one_letter_only_one_may_send_it(outbox):
    write_to("ada")
    found = [outbox.get(), outbox.get()]

    assert [sending._claim(letter) for letter in found] == [True, False]


def test_a_full_outbox_says_so_in_the_log(outbox, monkeypatch, caplog):
    monkeypatch.setattr(backend, "MOST_WAITING", 1)

    write_to("ada", "bo")

    assert (outbox.count(), "The outbox is full" in caplog.text) == (1, True)


def test_what_has_expired_is_cleared_and_nothing_else(outbox, signed_in):
    saved = SavedRosterFactory()
    saved.revisions.update(created_at=LONG_AGO)
    write_to("old")
    outbox.update(written_at=LONG_AGO)
    write_to("new")
    Session.objects.create(session_key="old", expire_date=LONG_AGO)
    AdminLink.objects.create(digest="old", expires_at=LONG_AGO, first_admin_only=False)
    Usage.objects.create(key="old", until=LONG_AGO)
    Receipt.objects.create(key="old", outcome="")
    Receipt.objects.update(created_at=LONG_AGO)

    background.clear_expired()

    assert [model.objects.count() for model in (Session, AdminLink, Usage, Receipt, Letter)] == [1, 0, 0, 0, 1]
    assert saved.revisions.count() == 1


@pytest.mark.parametrize(
    ("url", "starttls", "implicit", "port"),
    [
        ("smtp://mail.test", False, False, 25),
        ("smtp+tls://u:p@mail.test", True, False, 587),
        ("smtps://u:p@mail.test:587", True, False, 587),
        ("smtps://u:p@mail.test", False, True, 465),
        ("smtps://u:p@mail.test:465", False, True, 465),
        ("smtp+tls://u:p@mail.test:465", False, True, 465),
        ("smtp+ssl://u:p@mail.test:2465", False, True, 2465),
    ],
)
def test_the_address_chooses_the_kind_of_tls_and_the_port(url, starttls, implicit, port):
    found = mail_server.settings_for(url)

    assert (found.get("EMAIL_USE_TLS", False), found.get("EMAIL_USE_SSL", False)) == (starttls, implicit)
    assert found["EMAIL_PORT"] == port


@pytest.mark.parametrize(
    "url",
    ["mail.test", "imap://u:s3cret@mail.test", "smtp://u:s3cret/x@mail.test", "smtp://u:1#s3cret@mail.test", "smtp://"],
)
def test_a_bad_address_is_refused_without_being_quoted(url):
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL must look like") as refusal:
        mail_server.settings_for(url)

    assert "s3cret" not in str(refusal.value)
