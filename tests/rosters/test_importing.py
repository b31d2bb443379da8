import io
import json
import random
import zipfile

import pytest
from django.test import Client
from django.urls import reverse

from rosters import formats, writer
from rosters.formats import archive
from rosters.models import SavedRoster
from rules.store import current_catalogue
from tests.factories import SavedRosterFactory
from tests.revising import revise
from tests.rosters.importing import CLEAN, HEADLESS, as_upload, questions, send

pytestmark = pytest.mark.django_db

IMPORT = reverse("rosters:import")
MISSPELT = CLEAN.replace("power fist", "powr fist")
CHOSEN = 'value="sb.iron-warriors" selected'


def paste(client, text):
    return client.post(IMPORT, {"text": text})


def zipped(*texts):
    return as_upload(archive.pack(("roster", text) for text in texts))


def read(text):
    return formats.read(current_catalogue(), text.encode())


def test_a_guest_previews_a_paste_and_only_then_saves_it(client):
    preview = paste(client, CLEAN)
    assert all(words in preview.text for words in ("Vorx (Aspiring Champion)", "Power Fist", "3 × Chaos", "Legal"))
    assert "says" not in preview.text
    assert not SavedRoster.objects.exists()
    assert client.get(send(client, preview).url).context["saved"].roster == read(CLEAN)


def test_the_files_costs_stand_beside_ours_where_they_differ(client):
    page = paste(client, "Iron Warriors\nAspiring Champion [0]\n2x Chaos Space Marine [28]\nTotal: 28").text
    assert "Our total is 55; the paste says 28." in page
    assert page.count("paste says 0<") == 1
    assert "paste says 28<" not in page


@pytest.mark.parametrize("answer", ["", "Lascannon of my own"])
def test_saving_waits_for_one_of_the_answers_on_offer(client, answer):
    refused = send(client, paste(client, MISSPELT), {"powr fist": answer})
    assert refused.status_code == 422
    assert "1 question to answer" in refused.text
    assert not SavedRoster.objects.exists()


@pytest.mark.parametrize(("answer", "meant"), [("Power Fist", CLEAN), ("-", CLEAN.replace(": power fist", ""))])
def test_a_name_is_picked_or_left_out(client, answer, meant):
    preview = paste(client, MISSPELT)
    assert f'<option value="{answer}">' in preview.text
    updated = send(client, preview, {"powr fist": answer})
    assert (updated.status_code, "with your answers" in updated.text) == (200, True)
    assert not SavedRoster.objects.exists()
    send(client, updated, {"powr fist": answer})
    assert SavedRoster.objects.get().roster == read(meant)


def test_a_changed_answer_is_previewed_again_before_it_is_saved(client):
    answered = send(client, paste(client, MISSPELT), {"powr fist": "Power Fist"})
    changed = send(client, answered, {"powr fist": "-"})
    assert not SavedRoster.objects.exists()
    send(client, changed, {"powr fist": "-"})
    assert SavedRoster.objects.get().roster == read(CLEAN.replace(": power fist", ""))


def test_what_was_left_out_is_a_notice_above_the_members(client):
    page = paste(client, CLEAN + "\n~~Raptor~~").text
    assert page.index('class="notice remarks"') < page.index("is struck out") < page.index("<table")


def test_a_lists_start_page_leads_to_an_import_with_that_list_chosen(client):
    address = f"{IMPORT}?list=sb.iron-warriors"
    assert address in client.get(reverse("rosters:start", args=["sb.iron-warriors"])).text
    assert CHOSEN in client.get(address).text
    assert " selected>" not in client.get(IMPORT, {"list": "nobody"}).text


def test_a_chosen_list_holds_through_the_questions_to_the_save(client):
    first = client.post(IMPORT, {"text": HEADLESS.replace("power", "powr"), "list": "sb.iron-warriors"})
    assert list(questions(first)) == ["powr fist"]
    second = send(client, first, {"powr fist": "Power Fist"})
    assert CHOSEN in second.text
    send(client, second)
    assert SavedRoster.objects.get().roster == read("Iron Warriors\n" + HEADLESS)


def test_a_refusal_keeps_the_chosen_list(client):
    assert CHOSEN in client.post(IMPORT, {"text": "{", "list": "sb.iron-warriors"}).text


def test_placing_a_model_can_raise_a_question_about_its_wargear(client):
    first = paste(client, MISSPELT.replace("Aspiring Champion", "Aspirin Champeon"))
    (model,) = questions(first)
    second = send(client, first, {model: "Aspiring Champion"})
    assert list(questions(second)) == ["powr fist", model]
    assert not SavedRoster.objects.exists()
    send(client, send(client, second, {"powr fist": "Power Fist"}))
    assert SavedRoster.objects.get().roster == read(CLEAN)


def test_a_list_with_no_heading_is_asked_for_and_cannot_be_left_out(client):
    first = paste(client, "Aspiring Champion\n2x Chaos Space Marine")
    assert "Leave it out" not in first.text
    assert send(client, first, {"Aspiring Champion": "-"}).status_code == 422
    assert "Legal" in send(client, first, {"Aspiring Champion": "Iron Warriors"}, save=False).text
    assert not SavedRoster.objects.exists()


def test_an_answer_that_makes_the_list_unreadable_can_be_changed(client):
    first = paste(client, "Iron Warriors\n3x Aspirin Champeon")
    (model,) = questions(first)
    refused = send(client, first, {model: "Aspiring Champion"})
    assert refused.status_code == 422
    assert list(questions(refused)) == [model]


def test_a_paste_stays_text_in_its_preview_and_its_refusal(client):
    for text, status in ((CLEAN + "\n</textarea><b>", 200), ("Orks\n</textarea><b>", 422)):
        response = paste(client, text)
        assert response.status_code == status
        assert "\n&lt;/textarea&gt;&lt;b&gt;</textarea>" in response.text
        assert "</textarea><b>" not in response.text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        (lambda: {"text": " "}, "Paste a roster"),
        (lambda: {"text": CLEAN} | as_upload(b"{}"), "both a paste and a file"),
        (lambda: {"text": CLEAN, "list": "sb.chaos-marine-lists"}, "no list called"),
        (lambda: as_upload(b""), "empty"),
        (lambda: as_upload(b'{"\\ud800": 1, "\\ud800": 2}'), 'role="alert"'),
        (lambda: as_upload(b" " * (formats.LARGEST_FILE + 1)), "larger than 5 MB"),
        (lambda: {"upload": "cut short", "save": ""}, "damaged"),
        (lambda: zipped("{", "{"), "in the archive"),
        (lambda: zipped(*["Iron Warriors\n" + "Aspiring Champion: zzz\n" * 90] * 6), "fewer at once"),
    ],
)
def test_a_refusal_names_its_cause(client, fields, reason):
    response = client.post(IMPORT, fields())
    assert response.status_code == 422
    assert reason in response.text
    assert not SavedRoster.objects.exists()


def test_a_body_past_the_limit_is_refused_with_the_limit(client):
    response = client.post(IMPORT, as_upload(b" " * 2 * formats.LARGEST_FILE))
    assert response.status_code == 413
    assert "5 MB" in response.text


def test_the_largest_file_gets_through_both_steps_though_it_does_not_compress(client):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        file.writestr("roster.txt", CLEAN)
        file.writestr("Thumbs.db", random.Random(0).randbytes(formats.LARGEST_FILE - 1000))
    assert send(client, client.post(IMPORT, as_upload(buffer.getvalue()))).status_code == 302


def test_an_archive_waits_for_every_answer_then_saves_all(signed_in, user):
    preview = signed_in.post(IMPORT, zipped(CLEAN, MISSPELT))
    send(signed_in, preview)
    assert not SavedRoster.objects.exists()
    send(signed_in, send(signed_in, preview, {"powr fist": "Power Fist"}))
    assert [saved.roster for saved in SavedRoster.objects.filter(owner=user)] == [read(CLEAN)] * 2


@pytest.mark.parametrize("bad", ["{", "\0", '{"list": "Chaos Marine Lists", "members": []}'])
def test_an_unreadable_file_is_named_and_the_rest_of_its_archive_is_saved(client, bad):
    preview = client.post(IMPORT, zipped(CLEAN, bad, CLEAN))
    assert "002-roster.json" in preview.text
    assert "Save these 2 rosters" in preview.text
    assert "Left out 1 file" in client.get(send(client, preview).url).text
    assert SavedRoster.objects.count() == 2


def test_a_file_with_no_list_may_be_left_out_of_its_archive(client):
    preview = client.post(IMPORT, zipped(CLEAN, "Aspiring Champion"))
    assert "Leave this file out" in preview.text
    send(client, send(client, preview, {"Aspiring Champion": "-"}))
    assert SavedRoster.objects.get().roster == read(CLEAN)


@pytest.mark.parametrize("change", ["hidden", "retired"])
def test_my_archive_comes_in_whole_though_a_list_is_no_longer_on_offer(signed_in, user, change):
    mine = [SavedRosterFactory(owner=user) for _ in range(2)]
    revise("lists", mine[0].army_list, **{change: True})
    data, guest = signed_in.get(reverse("rosters:export_all")).content, Client()
    send(guest, guest.post(IMPORT, as_upload(data)))
    assert [saved.roster for saved in SavedRoster.objects.filter(owner=None)] == [saved.roster for saved in mine[::-1]]


def test_an_archive_that_fails_half_way_saves_none(client, monkeypatch):
    def only_once(*args, create=writer.create, **kwargs):
        if SavedRoster.objects.exists():
            raise OSError
        return create(*args, **kwargs)

    monkeypatch.setattr(writer, "create", only_once)
    with pytest.raises(OSError):  # noqa: PT011
        send(client, client.post(IMPORT, zipped(CLEAN, CLEAN)))
    assert not SavedRoster.objects.exists()


def test_a_double_click_saves_once_even_before_a_guest_has_their_cookie(client):
    preview, impatient = paste(client, CLEAN), Client()
    impatient.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    for browser in (client, impatient, client):
        assert browser.get(send(browser, preview).url).status_code == 200
    assert SavedRoster.objects.count() == 1
    send(client, paste(client, CLEAN))
    assert SavedRoster.objects.count() == 2


def test_a_preview_saved_in_another_browser_is_that_browsers_own(client):
    preview = client.post(IMPORT, as_upload(json.dumps({"list": "Iron Warriors", "members": []}).encode()))
    mine, other = send(client, preview).url, Client()
    assert send(other, preview).url != mine
    assert other.get(mine).status_code == 404


def test_half_a_selection_is_shown_as_a_half(client, every_team):
    roster = {"list": "Kommandos", "members": [{"model": "Kommando Grot"}]}
    assert "½" in paste(client, json.dumps(roster)).text
