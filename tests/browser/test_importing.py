from playwright.sync_api import expect

from tests.browser.sheet import button, link, start


def test_a_player_pastes_a_list_answers_a_question_saves_it_and_copies_it_out(page):
    start(page)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/rosters/import/")
    page.get_by_label("Paste a list").fill("Iron Warriors - 250 pts\nVorx (Aspiring Champion): powr fist")
    button(page, "Preview").click()
    page.get_by_label("powr fist").select_option("Power Fist")
    button(page, "Update the preview").click()
    expect(page.get_by_text("with your answers")).to_be_visible()
    button(page, "Save this roster").click()

    link(page, "Export").click()
    button(page, "Copy").click()
    expect(button(page, "Copied")).to_be_visible()
    assert "Vorx (Aspiring Champion): Power Fist" in page.evaluate("navigator.clipboard.readText()")
