import pytest

from rosters import judging
from rules.pricing.draft import Draft
from rules.store import current_catalogue
from tests.factories import SavedRosterFactory
from tests.pricing import reprice
from tests.skirmish.desk.proposing import accept
from tests.supplements import CLUB, install

URL = "/prices/caps/new/?book=sb"
LEADER = {"model": "Aspiring Champion"}
GRENADIERS = {"model": "Chaos Space Marine", "count": 3, "items": ["Frag Grenades"]}
TWO_FRAGS = {"most": 2, "items": ["sb.frag-grenades"], "origin": "house"}


def problems_of(saved):
    return [problem.message for problem in judging.sheet_of(current_catalogue(), saved).problems]


def test_a_cap_on_items_counts_each_models_and_previews_whom_it_breaks(admin):
    over = SavedRosterFactory(members=[LEADER, GRENADIERS])
    under = SavedRosterFactory(members=[LEADER, GRENADIERS | {"count": 2}])
    preview = admin.post(URL, TWO_FRAGS)
    assert [effect.saved.id for effect in preview.context["outcome"].illegal] == [over.id]
    assert problems_of(over) == []
    accept(admin, preview)
    assert problems_of(over) == ["The cap on Frag Grenades is 2 items; you have 3. Drop 1."]
    assert problems_of(under) == []


def test_a_cap_counts_several_kinds_together_in_the_lists_that_were_ticked(admin):
    members = [LEADER, {"model": "Raptor", "count": 2}, {"model": "Chaos Space Marine"}]
    capped = SavedRosterFactory(members=members)
    choices = {"most": 2, "models": ["sb.raptor", "sb.chaos-space-marine"], "origin": "book", "name": "{Troops}"}
    accept(admin, admin.post(URL, choices | {"lists": ["sb.night-lords"]}))
    assert problems_of(capped) == []
    accept(admin, admin.post(URL, choices | {"lists": ["sb.iron-warriors"]}))
    assert problems_of(capped) == ["The cap on (Troops) is 2 models; you have 3. Remove 1."]


def test_a_cap_reaches_a_teams_own_equipment(admin):
    army = current_catalogue().army("kt.wyrmblade")
    key, offer = next(iter(army.datasheet("team").offers.items()))
    saved = SavedRosterFactory(list="Wyrmblade", members=[], equipment=[offer.line.name])
    accept(admin, admin.post(f"/prices/caps/new/?book={army.book.key}", {"most": 0, "items": [key], "origin": "house"}))
    assert f"The cap on {offer.line.name} is 0 items; you have 1. Drop 1." in problems_of(saved)


def test_a_supplements_cap_goes_with_the_supplement(admin):
    install()
    accept(admin, admin.post(f"/prices/caps/new/?book={CLUB}", TWO_FRAGS))
    added = [limit for limit in current_catalogue().entries.limits.values() if "local-frag" in limit.slug]
    assert {limit.book for limit in added} == {CLUB}
    assert problems_of(SavedRosterFactory(members=[LEADER, GRENADIERS]))


def test_a_cap_can_wait_in_the_draft(admin):
    saved = SavedRosterFactory(members=[LEADER, GRENADIERS])
    assert "New: at most 2" in accept(admin, admin.post(URL, TWO_FRAGS), "draft").text
    assert (Draft.read().size, problems_of(saved)) == (1, [])


def test_a_preview_that_the_catalogue_has_overtaken_is_shown_again(admin):
    preview = admin.post(URL, TWO_FRAGS)
    version = reprice({"sb.raptor": 30}).number
    assert "The catalogue changed while you were looking" in accept(admin, preview).text
    assert current_catalogue().price_version == version


@pytest.mark.parametrize(
    ("choices", "told"),
    [
        ({"items": []}, "Tick some models, or some items."),
        ({"models": ["sb.raptor"]}, "One cap cannot count both."),
        ({"most": -1}, "greater than or equal to 0"),
        ({"items": ["sb.khornate-chainaxe"], "lists": ["sb.night-lords"]}, "None of these lists has"),
    ],
)
def test_a_cap_that_makes_no_sense_is_refused(admin, choices, told):
    page = admin.post(URL, TWO_FRAGS | choices)
    assert (page.status_code, told in page.text) == (422, True)


@pytest.mark.parametrize(
    ("most", "told"),
    [
        (9, "Raptor (at most 9) can never be exceeded, because of Raptors (at most 4)."),
        (2, "Raptors in one Pack (at most 4) can never be exceeded, because of Raptor (at most 2)."),
    ],
)
def test_the_preview_warns_when_one_limit_makes_another_pointless(admin, most, told):
    choices = {"most": most, "models": ["sb.raptor"], "lists": ["sb.iron-warriors"], "origin": "house"}
    assert f"In Iron Warriors: {told}" in admin.post(URL, choices).context["warnings"]
