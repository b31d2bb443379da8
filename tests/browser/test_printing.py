from io import BytesIO

import pytest
from pypdf import PdfReader

from rosters import writer
from rosters.models import SavedRoster
from rules.engine.roster_file import read_roster
from rules.store import current_catalogue
from tests.browser.sheet import button, link, open_panel, open_sample

GUNS = ("Bolt Pistol", "Plasma Pistol", "Combi-Bolter")
BLADES = ("Power Fist", "Power Weapon", "Close Combat Weapon", "Lightning Claw")
WARGEAR = ("Frag Grenades", "Krak Grenades", "Daemonic Armour", "Spiky Bits", "Daemonic Strength")

# Each card opens with its name and closes with its note, so a split would part the two.
TWELVE = [
    {
        "model": "Chaos Space Marine" if number else "Aspiring Champion",
        "upgraded": bool(number),
        "name": f"Brother{number:02}",
        "items": [GUNS[number % 3], BLADES[number % 4], *WARGEAR, *["Chaos Hound"] * (number < 2)],
        "skills": [{"category": "Combat", "name": "Feint"}],
        "injuries": ["Old wound"],
        "notes": f"Oath{number:02}",
    }
    for number in range(12)
]


def open_twelve(page):
    open_sample(page)
    catalogue = current_catalogue()
    roster = read_roster(catalogue, {"list": "Iron Warriors", "members": TWELVE})
    saved = writer.create(catalogue, roster, guest=SavedRoster.objects.get().guest)
    page.goto(saved.get_absolute_url())
    link(page, "Print").click()
    page.wait_for_url("**/print/")


def pages_before_the_appendix(page, paper):
    page.evaluate("document.fonts.ready")
    pages = ["".join(leaf.extract_text().split()) for leaf in PdfReader(BytesIO(page.pdf(format=paper))).pages]
    appendix = next(number for number, text in enumerate(pages) if "Rulesinuse" in text)
    return pages[:appendix]


@pytest.mark.parametrize(("layout", "most_pages"), [("Team sheet", 2), ("Cards", 4)])
def test_twelve_different_models_print_whole_on_few_pages(page, layout, most_pages):
    open_twelve(page)
    link(page, layout).click()
    page.wait_for_url("**/?layout=*")
    for paper in ("A4", "Letter"):
        pages = pages_before_the_appendix(page, paper)
        assert len(pages) <= most_pages, paper
        for member in TWELVE:
            assert sum(member["name"] in text and member["notes"] in text for text in pages) == 1, (paper, member)


def test_every_card_fits_a_standard_sleeve(page):
    open_twelve(page)
    link(page, "Cards").click()
    page.wait_for_url("**/?layout=cards")
    in_mm = "all => all.map(card => [card.offsetWidth, card.offsetHeight].map(px => Math.round(px * 25.4 / 96)))"
    assert {tuple(size) for size in page.locator(".slip").evaluate_all(in_mm)} == {(63, 88)}


def test_a_long_name_leaves_room_on_its_card_for_what_the_model_is(page):
    open_sample(page)
    open_panel(page, "Vorx", "Details")
    page.get_by_label("Name", exact=True).fill("Vorx the Unyielding, Breaker of the Ninth Gate of Hydra Cordatus")
    link(page, "Print").click()
    link(page, "Cards").click()
    page.wait_for_url("**/?layout=cards")
    name, model = (page.locator(f".slip header {part}").first.bounding_box() for part in ("h3", "p"))
    assert model["width"] >= name["width"] / 4


def test_the_preview_fits_a_phone_stays_black_on_white_and_prints_by_its_button(new_context):
    page = new_context(viewport={"width": 390, "height": 844}, color_scheme="dark").new_page()
    open_twelve(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    inks = page.locator(".paper *").evaluate_all("all => [...new Set(all.map(one => getComputedStyle(one).color))]")
    assert inks == ["rgb(0, 0, 0)"]
    page.evaluate("() => { window.print = () => { document.title = 'Printed' } }")
    button(page, "Print").click()
    assert page.title() == "Printed"
