import os
import re
from io import BytesIO

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image

from rosters import looks, writer
from rosters.looks import encoding, photos
from rosters.models import Photo, SavedRoster
from rules.engine.errors import RefusedError

STATIC = settings.BASE_DIR / "static"


def picture(size=(60, 40), kind="JPEG", mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size).save(file, kind, **options)
    return file.getvalue()


def upload(client, saved, subject="m1", data=None):
    fields = {"subject": subject, "photo": SimpleUploadedFile("mine.jpg", data or picture())}
    response = client.post(reverse("rosters:change_photo", args=[saved.id]), fields, follow=True)
    saved.refresh_from_db()
    return response


def luminance(colour):
    parts = [int(colour[place : place + 2], 16) / 255 for place in (0, 2, 4)]
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def test_every_shipped_list_has_a_look_that_is_drawn(shipped_catalogue):
    assert tuple(re.findall(r'id="(\w+)"', (STATIC / "emblems.svg").read_text())) == looks.EMBLEMS
    for army in shipped_catalogue.armies:
        look = looks.of_list(army.key)
        assert look is not looks.of_list("a site's own"), army.key
        assert look.colour in looks.COLOURS
        assert look.emblem in looks.EMBLEMS


def test_every_colour_stands_out_from_its_emblem_and_from_both_themes():
    colours = dict(re.findall(r"hue-(\w+) { --hue: #(\w+)", (STATIC / "css/looks.css").read_text()))
    assert tuple(colours) == looks.COLOURS
    for colour in colours.values():
        assert contrast(colour, "ffffff") >= 4.5
        assert min(contrast(colour, page) for page in ("ece5d6", "faf6ec", "141211", "211d1b")) >= 3


def test_a_player_changes_the_look_and_goes_back_to_the_lists(signed_in, saved):
    address = reverse("rosters:look", args=[saved.id])
    chosen = {"colour": "pink", "emblem": "moon"}

    assert "hue-pink" in signed_in.post(address, chosen, follow=True).text
    assert "#moon" in signed_in.post(reverse("rosters:copy", args=[saved.id]), follow=True).text
    assert "Choose one of the colours" in signed_in.post(address, chosen | {"colour": "x"}, follow=True).text
    assert "#tower" in signed_in.post(address, chosen | {"reset": ""}, follow=True).text


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Secret camera"})
    large, small = encoding.encode(picture((2400, 1200), exif=exif, comment="Secret place"))

    assert Image.open(BytesIO(large)).size == (600, 1200)
    assert b"Secret" not in large + small


def test_a_noisy_photo_is_stored_within_the_bound():
    file = BytesIO()
    Image.frombytes("L", (1200, 1200), os.urandom(1200 * 1200)).save(file, "JPEG")
    assert len(encoding.encode(file.getvalue())[0]) <= encoding.LARGEST_STORED


def test_what_is_not_a_fit_picture_is_refused():
    for data, reason in [
        (b"<svg/>", "not a JPEG"),
        (picture(kind="GIF"), "not a JPEG"),
        (picture((900, 900))[:2000], "damaged"),
        (picture((5000, 4000), "PNG", "1"), "megapixels"),
        (bytes(7 * 1024 * 1024 + 1), "7 MB"),
    ]:
        with pytest.raises(RefusedError, match=reason):
            encoding.encode(data)


@pytest.mark.parametrize(
    ("limit", "reason"), [("MOST_IN_A_ROSTER", "A roster may"), ("MOST_FOR_A_PLAYER", "One player")]
)
def test_at_the_limit_a_photo_can_be_replaced_but_not_added(signed_in, saved, monkeypatch, limit, reason):
    monkeypatch.setattr(photos, limit, 1)
    upload(signed_in, saved)
    first = saved.photo_ids["m1"]

    assert reason in upload(signed_in, saved, "m2").text
    assert "not a JPEG" in upload(signed_in, saved, data=b"text").text
    assert Photo.objects.get().id == first
    upload(signed_in, saved)
    assert Photo.objects.get().id == saved.photo_ids["m1"] != first


def test_a_photo_is_as_private_as_its_roster(signed_in, saved, edit):
    upload(signed_in, saved)
    writer.start_sharing(saved.id)
    saved.refresh_from_db()
    own = looks.of_roster(saved).photos["m1"]
    shared = looks.of_roster(saved, by_link=True).photos["m1"]
    stranger = Client()

    assert own in signed_in.get(saved.get_absolute_url()).text
    page = stranger.get(reverse("shared:sheet", args=[saved.share])).text
    assert shared in page
    assert saved.id not in page
    assert [stranger.get(own).status_code, stranger.get(shared).status_code] == [404, 200]
    edit(saved, op="remove", member="m1")
    assert stranger.get(shared).status_code == 404
    assert own in edit(saved, op="undo").text
    writer.stop_sharing(saved.id)
    assert stranger.get(shared).status_code == 404


def test_photos_go_when_deleted_and_with_their_roster_or_account(signed_in, saved, user):
    upload(signed_in, saved)
    upload(signed_in, saved, "team")
    signed_in.post(reverse("rosters:change_photo", args=[saved.id]), {"subject": "m1", "remove": saved.photo_ids["m1"]})
    signed_in.post(reverse("rosters:variants", args=[saved.id]), {"name": "Second"})
    assert Photo.objects.count() == 2
    writer.delete_for_good(SavedRoster.objects.filter(id=saved.id))
    assert Photo.objects.count() == 1
    user.delete()
    assert not Photo.objects.exists()


def test_photos_add_no_query_to_an_edit(signed_in, saved, edit):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            edit(saved, op="resize", member="m2", by=1)
        return len(captured)

    queries()
    without = queries()
    upload(signed_in, saved, "m2")
    assert queries() == without
