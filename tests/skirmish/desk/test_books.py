import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.pricing.draft import Draft, publish
from rules.store import current_catalogue
from tests.skirmish.desk.proposing import accept
from tests.supplements import CLUB, CLUB_EXTRAS


def upload(admin, data):
    return admin.post("/prices/books/upload/", {"file": SimpleUploadedFile("club.yaml", data)})


def test_a_supplement_is_created_once_under_a_key_that_no_release_will_ship(admin):
    fields = {"name": "Club Extras", "game": "sb"}
    admin.post("/prices/books/", fields)
    assert [book.key for book in current_catalogue().supplements] == [CLUB]
    assert "already has a book called" in admin.post("/prices/books/", fields).text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_upload_is_previewed_and_then_published(admin, encoding):
    preview = upload(admin, CLUB_EXTRAS.replace("It flakes.", "Très rusty.").replace("\n", "\r\n").encode(encoding))
    assert "Its lists: Rust Brothers" in preview.text
    assert not current_catalogue().supplements
    accept(admin, preview)
    assert current_catalogue().entries.items[f"{CLUB}.rust-cannon"].text == "Très rusty."
    assert "The site has all of this already" in upload(admin, admin.get(f"/prices/books/{CLUB}.yaml").content).text


def test_a_whole_book_can_wait_in_the_draft(admin):
    assert "1 new book" in accept(admin, upload(admin, CLUB_EXTRAS.encode()), "draft").text
    assert not current_catalogue().supplements
    publish(Draft.read().seen_whole, "Extras", "bob")
    assert f"{CLUB}.scrap-hulk" in current_catalogue().army("sb.iron-warriors").models


def test_a_shipped_team_is_updated_from_its_own_edited_download(admin):
    army = current_catalogue().army("kt.wyrmblade")
    text = admin.get(f"/prices/books/{army.book.key}.yaml").text
    preview = upload(admin, text.replace("Wounds: 9", "Wounds: 10").encode())
    assert {change.field for change in preview.context["changes"]} == {"profile"}
    accept(admin, preview)
    assert 9 not in [model.profile["Wounds"] for model in current_catalogue().army(army.key).models.values()]


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (CLUB_EXTRAS.replace("points: 40", "points: -1").encode(), "Scrap Hulk"),
        (b"\x89PNG\0\0\0", "not a text file"),
        (b"", "empty"),
        (b"#" * 1_000_001, "1 MB at most"),
    ],
    ids=["entry", "picture", "empty", "large"],
)
def test_a_bad_file_changes_nothing(admin, data, told):
    version = current_catalogue().price_version
    page = upload(admin, data)
    assert (page.status_code, told in page.text) == (422, True)
    assert (current_catalogue().price_version, Draft.read().size) == (version, 0)
