"""axe, with every rule that it runs by default, on each kind of page. To cover another page, add a line."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.template.loader import render_to_string
from django.urls import reverse

from campaigns.models import Submission
from rosters import writer
from rosters.edits.members import Duplicate
from rosters.models import SavedRoster
from rosters.panels import TABS
from rules.engine.roster_file import read_roster
from rules.store import current_catalogue
from skirmish import demo, demo_league
from skirmish.accounts.models import User
from tests.browser.sheet import button, settled, sign_in
from tests.factories import UserFactory
from tests.pricing import RAPTOR, draft, reprice

GAMES = pytest.mark.parametrize("total", ["points", "selections", "levels"])

# A quarter of axe's time goes on parsing the same few colours, again for each element.
REMEMBER_COLOURS = """() => {
  const colour = axe.commons.color.Color.prototype;
  const parse = colour.parseString;
  const parsed = new Map();
  colour.parseString = function (text) {
    if (!parsed.has(text)) {
      const { r, g, b, alpha } = parse.call(this, text);
      parsed.set(text, { r, g, b, alpha });
    }
    return Object.assign(this, parsed.get(text));
  };
}"""
# Sent once for all of a test's pages, so that the browser keeps what it has compiled.
LOAD_AXE = f"window.loadAxe = () => {{ {AXE_SCRIPT}\n; ({REMEMBER_COLOURS})(); }};"
RUN_AXE = """async () => {
  if (!window.axe) loadAxe();
  document.getAnimations().forEach((animation) => animation.finish());
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations.map(({ id, nodes }) => `${id} on ${nodes.length}: ${nodes[0].html}\\n${nodes[0].failureSummary}`);
}"""


class Audit:
    def __init__(self, page):
        self.page, self.violations = page, []
        # The debugger's own scripts are outside the CSP, which therefore stays on.
        page.add_init_script(LOAD_AXE)

    def sign_in(self, user):
        sign_in(self.page, user)

    def __call__(self, route, *args, query="", status=200):
        address = (route if route.startswith("/") else reverse(route, args=args)) + query
        assert self.page.goto(address).status == status, address
        self.here()

    def here(self):
        for scheme in ("light", "dark"):
            self.page.emulate_media(color_scheme=scheme)
            violations = self.page.evaluate(RUN_AXE)
            self.violations += [f"{self.page.url} ({scheme}) {found}" for found in violations]


@pytest.fixture
def audit(page):
    audit = Audit(page)
    yield audit
    assert not audit.violations, "\n\n".join(audit.violations)


def army_of(total):
    return next(army for army in current_catalogue().armies if army.book.total == total and army.entry.sample)


def sample(total, owner):
    """With its first member twice over, which gives it a history and, where that is a Leader, a problem."""
    army = army_of(total)
    roster = read_roster(army.catalogue, {**army.entry.sample, "list": army.name})
    saved = writer.create(army.catalogue, roster, owner=owner)
    return writer.apply(army.catalogue, SavedRoster.objects.all(), saved.id, Duplicate(member="m1")).saved


def test_the_audit_notices_a_fault_that_shows_only_in_the_dark(page):
    audit = Audit(page)
    page.goto(reverse("login"))
    page.evaluate("document.querySelector('h1').style.color = '#222'")
    audit.here()
    assert ["(dark) color-contrast" in violation for violation in audit.violations] == [True]


def test_the_front_pages_and_accounts(audit, page, user):
    audit("home")
    audit("rosters:start", army_of("points").key)
    audit("rosters:mine")
    audit("login")
    audit("signup")
    page.get_by_label("Username").fill("warsmith")
    for field in page.locator("[type=password]").all():
        field.fill("123")
    button(page, "Create account").click()
    page.locator(".errorlist").wait_for()
    audit.here()
    audit.sign_in(user)
    sample("points", user)
    audit("rosters:mine")
    audit("rosters:mine", query="?bin")
    audit("rosters:empty_bin")
    for route in ("account", "password_change", "delete_account", "password_reset"):
        audit(route)
    audit("password_reset_confirm", "nobody", "spent")


@GAMES
def test_the_sheet_with_each_panel(audit, page, user, total):
    audit.sign_in(user)
    saved = sample(total, user)
    audit("rosters:sheet", saved.id)
    button(page, "Collapse").click()
    page.set_viewport_size({"width": 390, "height": 844})
    audit("rosters:sheet", saved.id, query="?open=problems")
    if page.locator("#equip-team").count():
        audit("rosters:sheet", saved.id, query="?open=team")
    audit("rosters:sheet", saved.id, query="?open=m1")
    for tab in TABS:
        if (other := page.locator(f"#tab-{tab.name}:not([aria-current])")).count():
            other.click()
            settled(page)
            audit.here()


@GAMES
def test_print_and_play(audit, page, user, total):
    audit.sign_in(user)
    saved = sample(total, user)
    audit("rosters:print", saved.id)
    audit("rosters:print", saved.id, query="?layout=cards")
    page.set_viewport_size({"width": 390, "height": 844})
    audit("rosters:play", saved.id)


def test_history_and_sharing(audit, user):
    audit.sign_in(user)
    saved = sample("points", user)
    audit("rosters:history", saved.id)
    audit("rosters:revision", saved.id, 1)
    audit("rosters:share", saved.id)
    SavedRoster.objects.update(share="secret")
    audit("rosters:share", saved.id)
    audit("shared:sheet", "secret")
    audit("shared:sheet", "revoked", status=404)


def test_import_and_export(audit, page, user):
    audit.sign_in(user)
    audit("rosters:export", sample("points", user).id)
    audit("rosters:import")
    page.get_by_label("Paste a list").fill("Iron Warriors\nVorx (Aspiring Champion): powr fist [99]\nTotal: 99")
    button(page, "Preview").click()
    page.get_by_text("Edit the paste").click()
    audit.here()


def test_the_reference(audit):
    audit("reference:index")
    audit("reference:search", query="?q=raptor")
    audit("reference:list", army_of("points").key)
    audit("reference:list", army_of("selections").key)
    audit("reference:powers")
    audit("reference:glossary")
    audit("reference:scenarios")
    audit("reference:rulings")


def test_the_price_desk(audit):
    audit.sign_in(UserFactory(is_staff=True))
    reprice({RAPTOR: 31})
    draft({RAPTOR: 33})
    audit("prices:desk", query="?q=raptor")
    audit("prices:profiles", query="?q=raptor")
    audit("prices:preview")
    audit("prices:spreadsheet")
    audit("prices:versions")
    audit("prices:version", 2)
    audit("prices:compare", query="?old=1&new=2")
    audit("prices:changes")


def test_the_catalogue_admin(audit):
    audit.sign_in(UserFactory(is_staff=True, is_superuser=True))
    audit("admin:index")
    audit("admin:rules_armylist_changelist")
    audit("admin:rules_item_change", "sb.lascannon")


def test_a_campaign(audit):
    campaign, organiser, _ = demo.build()
    asking = Submission.objects.get(seat__player__username__startswith="edda")
    # The demo's other rosters would only repeat the same cards, and slow the audit.
    campaign.seats.exclude(player__username__regex="^(edda|gita|hal)-").update(submission=None)
    audit("campaigns:join", campaign.invitation)
    audit.sign_in(User.objects.get(username=organiser.username))
    audit("campaigns:mine")
    audit("campaigns:create")
    audit("campaigns:campaign", campaign.id)
    audit("campaigns:settings", campaign.id)
    audit("campaigns:house_rules", campaign.id)
    audit("campaigns:price_version", campaign.id)
    audit("campaigns:players", campaign.id)
    audit("campaigns:player", campaign.id, asking.seat_id)
    audit("campaigns:board", campaign.id)
    audit(asking.get_absolute_url())
    audit("campaigns:pack", campaign.id)
    audit("campaigns:log", campaign.id)
    audit.sign_in(asking.seat.player)
    audit("campaigns:seat", campaign.id, asking.seat_id)
    audit("campaigns:import", campaign.id, asking.seat_id)


def test_a_public_page(audit, user):
    league = demo_league.build(user)
    audit("public:page", league.public)
    audit("public:pairings", league.public)
    audit("public:standings", league.public)
    audit("public:slips", league.public, 1)
    audit("public:list", league.public, league.seats.first().id)
    audit("public:page", "ended", status=404)
    audit.sign_in(user)
    audit("campaigns:public", league.id)


def test_battles_and_the_pool(audit):
    campaign, organiser, _ = demo.build()
    battle = campaign.battles.last()
    winner = battle.sides.first().seat
    audit.sign_in(User.objects.get(username=organiser.username))
    audit("campaigns:battles", campaign.id)
    audit("campaigns:battle", campaign.id, battle.id)
    audit("campaigns:amend", campaign.id, campaign.battles.first().id)
    audit("campaigns:aftermath", campaign.id, battle.id, winner.id)
    audit("campaigns:pool", campaign.id, winner.id)
    audit("campaigns:story", campaign.id, winner.id)


def test_the_error_pages(audit, page):
    audit("/nowhere/", status=404)
    audit("admin_link", "spent", status=410)
    for template in ("400.html", "403.html", "403_csrf.html", "413.html", "500.html", "accounts/locked_out.html"):
        html = render_to_string(template, {"minutes": 15})
        page.route(f"**/{template}", lambda route, _, html=html: route.fulfill(body=html, content_type="text/html"))
        audit(f"/{template}")


def test_the_audit_finds_faint_text_in_either_theme(page):
    audit = Audit(page)
    page.goto("/accounts/login/")
    page.evaluate("document.querySelector('h1').style.color = 'light-dark(#ddd, #333)'")
    audit.here()
    assert [found.split()[1:3] for found in audit.violations] == [
        ["(light)", "color-contrast"],
        ["(dark)", "color-contrast"],
    ]
