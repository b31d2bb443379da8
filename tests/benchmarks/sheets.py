"""Times opening, editing and printing sheets. `python -m tests.benchmarks.sheets` runs these rows alone."""

import os
import random
import re
import secrets
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import django
from django.urls import reverse

from tests.benchmarks.measuring import measured_server, missed, report, session_of
from tests.driving import Browser
from tests.processes import address_of
from tests.twelve import twelve_members

SAMPLES, WARM_UP, EDITORS, ENTRANTS = 100, 5, 50, 160
WEAPONS = ("bolt-pistol", "plasma-pistol", "power-weapon", "combi-bolter", "dark-blade", "kai-gun")
HTMX = {"HX-Request": "true"}


def as_the_editor_makes_it(file):
    """Every member has an id and a name of its own, and any points limit leaves under ten to spend."""
    from rosters.edits.base import new_member_id
    from rules.engine.judge import judge
    from rules.engine.roster_file import read_roster
    from rules.store import current_catalogue

    roster = read_roster(current_catalogue(), file)
    members = [member.but(id=new_member_id(), name=f"Vorx {secrets.token_hex(3)}") for member in roster.members]
    sheet = judge(current_catalogue(), roster)
    limit = sheet.points + random.randrange(10) if sheet.game.has_points else None
    return roster.but(members=members, limit=limit)


def new_sheet(user, file):
    """Return the address of a roster that the server has never seen, and the roster."""
    from rosters import writer
    from rules.store import current_catalogue

    roster = as_the_editor_makes_it(file)
    return writer.create(current_catalogue(), roster, owner=user).get_absolute_url(), roster


def signed_in(server):
    from tests.factories import UserFactory

    user = UserFactory(password=None)
    return user, Browser(server, session_of(user))


def edition_in(reply):
    return re.search(r'data-edition="([^"]+)', reply.text)[1]


def a_purchase(roster, sample):
    buyer = roster.members[0].id
    panel = {"open": buyer, "tab": "wargear", "showing": f"?open={buyer}&tab=wargear"}
    return {"op": "buy", "member": buyer, "item": f"sb.{WEAPONS[sample % len(WEAPONS)]}", **panel}


def a_loadout(roster, sample):
    """The member with the most loadouts takes another."""
    from rules.store import current_catalogue

    models = current_catalogue().entries.models
    member = max(roster.members, key=lambda member: len(models[member.model].loadouts))
    held = {choice.item for choice in member.items}
    others = [keys for keys in models[member.model].loadouts if set(keys) != held]
    return {"op": "loadout", "member": member.id, "items": " ".join(others[sample % len(others)]), "open": member.id}


def visits(server, file, edit, samples=SAMPLES):
    """Open new rosters, open a panel on each and make one edit. Return the replies by kind, which take turns."""
    user, browser = signed_in(server)
    replies = {}
    for sample in range(samples + WARM_UP):
        address, roster = new_sheet(user, file)
        asked = {"nothing": browser.get("/nothing/"), "first": browser.get(address), "again": browser.get(address)}
        fields = edit(roster, sample) | {"seen": edition_in(asked["first"]), "token": sample}
        browser.get(f"{address}?open={fields['open']}&seen={fields['seen']}", **HTMX)
        asked["edit"] = browser.edit(f"{address}edit/", **fields)
        if sample >= WARM_UP:
            for kind, reply in asked.items():
                replies.setdefault(kind, []).append(reply)
    return replies


def median_ms(replies):
    return statistics.median(reply.ms for reply in replies)


def report_ratio(work, ms, replies, target):
    report(work, ms / median_ms(replies["nothing"]), target, "x", f"{ms:.1f} ms")


def a_warband(server):
    replies = visits(server, twelve_members(), a_purchase)
    p95 = statistics.quantiles([reply.ms for reply in replies["edit"]], n=20)[-1]
    print(f"A signed-in page that does nothing takes {median_ms(replies['nothing']):.2f} ms.")
    report_ratio("Buy a weapon, armoury open: median", median_ms(replies["edit"]), replies, 4)
    report_ratio("Buy a weapon, armoury open: p95", p95, replies, 20)
    report_ratio("Open the sheet, never drawn before", median_ms(replies["first"]), replies, 4)
    report_ratio("Open it again", median_ms(replies["again"]), replies, 4)
    report("Buy a weapon: the largest reply", max(reply.size for reply in replies["edit"]) / 1000, 8, " KB")
    report("Open the sheet: the largest reply", max(reply.size for reply in replies["first"]) / 1000, 15, " KB")
    assets = re.findall(r'(?:src|href)="(/static/[^"]+\.(?:css|js))"', replies["first"][0].text)
    with Browser(server) as browser:
        report("CSS and JavaScript on first load", sum(browser.get(asset).size for asset in assets) / 1000, 45, " KB")


def a_hundred_members(server):
    file = twelve_members()
    file["members"] = (file["members"] * 9)[:100]
    replies = visits(server, file, a_purchase, samples=20)
    report_ratio("Open a sheet of 100 members, never drawn before", median_ms(replies["first"]), replies, 20)


def the_largest_kill_team(server):
    """Its sample has the most members, and among those it has the most kinds of operative."""
    from rules.store import current_catalogue

    teams = current_catalogue().armies_of("kt")
    team = max(teams, key=lambda army: (len(army.entry.sample["members"]), len(army.models)))
    replies = visits(server, team.entry.sample | {"list": team.name}, a_loadout, samples=40)
    report_ratio(f"{team.name}: change a loadout", median_ms(replies["edit"]), replies, 4)
    first = median_ms(replies["first"])
    ratio = first / median_ms(replies["nothing"])
    print(f"{team.name}, with {len(team.models)} operatives to try, first opens in {ratio:.2f}x ({first:.1f} ms).")


def a_full_hall(server):
    """Fifty players each buy and drop a weapon without pause. Then the same fifty ask for the empty page."""
    taps = 12
    players = []
    for _ in range(EDITORS):
        user, browser = signed_in(server)
        address, roster = new_sheet(user, twelve_members())
        players.append((browser, address, roster, browser.get(address)))

    def edit(player):
        browser, address, roster, reply = player
        for tap in range(taps):
            fields = a_purchase(roster, tap // 2) | {"op": ("buy", "drop")[tap % 2], "seen": edition_in(reply)}
            reply = browser.edit(f"{address}edit/", **fields, token=tap)

    def do_nothing(player):
        for _ in range(taps):
            player[0].get("/nothing/")

    rates = []
    for work in (edit, do_nothing):
        start = time.perf_counter()
        with ThreadPoolExecutor(EDITORS) as pool:
            list(pool.map(work, players))
        rates.append(EDITORS * taps / (time.perf_counter() - start))
    edits, pages = rates
    report("An edit among 50 editors, against the empty page among 50", pages / edits, 4, "x", f"{edits:.0f} edits/s")


def the_print_pack(server):
    """Each entrant has a twelve-member roster of their own, and half of them have fought."""
    from tests.campaigns.factories import CampaignFactory
    from tests.campaigns.table import enter_approved

    organiser, browser = signed_in(server)
    campaign = CampaignFactory(organisers=[organiser])
    for number in range(ENTRANTS):
        enter_approved(campaign, as_the_editor_makes_it(twelve_members()), has_fought=number % 2)
    replies = {"nothing": [], "pack": []}
    for _ in range(5):
        replies["nothing"] += [browser.get("/nothing/") for _ in range(20)]
        replies["pack"].append(browser.get(reverse("campaigns:pack", args=[campaign.id])))
    assert replies["pack"][0].text.count('<section class="paper">') == ENTRANTS
    report_ratio(f"The print pack of {ENTRANTS} entrants", median_ms(replies["pack"]), replies, 300)


def measure(server):
    for work in (a_warband, a_hundred_members, the_largest_kill_team, a_full_hall, the_print_pack):
        work(server)


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throwaway data folder, which the server inherits
    django.setup()
    with measured_server(os.environ["SKIRMISH_DATA_DIR"]) as process:
        measure(address_of(process))
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
