"""A game without advances never speaks of fresh rosters or of warbands."""

import re
from html import unescape
from urllib.parse import urljoin

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from campaigns import terms
from rules.store import current_catalogue
from tests.campaigns.factories import SeatFactory
from tests.campaigns.fighting import fight, report
from tests.campaigns.table import Table, browser_of

FOREIGN = re.compile(r".{0,40}\b(?:fresh|warbands?)\b.{0,40}", re.IGNORECASE)


def crawl(user, start, within):
    """Returns the words of each page that links lead to, by its address."""
    client = browser_of(user)
    pages, queue = {}, list(start)
    while queue:
        address = queue.pop()
        if address not in pages:
            html = client.get(address, follow=True).text
            labels = re.findall(r'(?:aria-label|title|placeholder)="([^"]*)"', html)
            pages[address] = " ".join([strip_tags(html), *labels])
            links = [urljoin(address, unescape(link)) for link in re.findall(r'<a [^>]*href="([^"#]+)', html)]
            queue += [link for link in links if link.startswith(within)]
    return pages


def play_a_season(table, game):
    army = next(army for army in current_catalogue().armies_of(game) if army.entry.sample)
    ada, bram, cleo = (table.seat(name, list=army.name, members=army.entry.sample["members"]) for name in "abc")
    for seat in (ada, bram, cleo):  # The factory's own names say "Warband".
        seat.roster.name = seat.roster.document["name"] = ""
        seat.roster.save()
    SeatFactory(campaign=table.campaign, player=None, claim="secret")
    table.post(table.olga, "settings", name="League")
    table.decide(table.submit(cleo), "changes", "Paint them")
    fight(table, ada, bram, a={"score": 3})
    table.post(ada.player, "battle", report(table, bram, ada), do="dispute", edition=1, reason="I won")
    report(table, ada, bram)
    table.post(table.olga, "announce", announcement="Lunch")
    return ada, bram


@pytest.mark.django_db
@pytest.mark.slow
@pytest.mark.parametrize(("game", "team_only"), [("kt", False), ("kt", True), ("roc", False)])
def test_no_page_or_mail_speaks_of_them(game, team_only, settings, mailoutbox, django_capture_on_commit_callbacks):
    settings.SENDS_MAIL = True
    table = Table(book_id=game, limit=None, fixes_team_only=team_only)
    with django_capture_on_commit_callbacks(execute=True):
        ada, bram = play_a_season(table, game)
    overview = table.url("campaign")
    start = [overview, "/", reverse("campaigns:mine"), f"{reverse('campaigns:create')}?game={game}"]
    start += [f"{table.url('report')}?a={ada.id}&b={bram.id}", ada.roster.get_absolute_url()]
    links = [reverse("campaigns:join", args=[table.campaign.invitation]), reverse("campaigns:claim", args=["secret"])]

    read = [crawl(None, links, overview), crawl(table.olga, start, overview), crawl(ada.player, start, overview)]
    with django_capture_on_commit_callbacks(execute=True):
        table.post(table.olga, "reveal")
        table.post(table.olga, "finish")
    read.append(crawl(bram.player, start, overview))
    read.append({number: f"{letter.subject} {letter.body}" for number, letter in enumerate(mailoutbox)})

    assert {table.url("settings"), table.url("story", ada), table.url("log")} <= read[1].keys()
    assert mailoutbox
    for pages in read:
        assert not {where: FOREIGN.findall(words) for where, words in pages.items() if FOREIGN.search(words)}
    assert not terms.terms_for(table.campaign, ada).fresh
