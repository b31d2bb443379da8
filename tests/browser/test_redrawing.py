"""A reply leaves out what the page already shows, and the page keeps it."""

from playwright.sync_api import expect

from tests.browser.sheet import button, open_panel, open_sample, settled


def test_after_purchases_the_armoury_reads_as_it_does_when_opened_afresh(page):
    open_sample(page)
    open_panel(page, "Vorx")
    for label in ("Buy Plasma Pistol", "Buy Kai Gun", "Drop Plasma Pistol"):
        button(page, label).press("Enter")
        settled(page)
    kept = page.locator(".workbench").text_content().split()

    page.reload()

    expect(page.locator("[id='option-sb.kai-gun']")).to_contain_text("Taken")
    assert kept == page.locator(".workbench").text_content().split()
