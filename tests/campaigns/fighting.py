"""Battles at a `Table`, reported and confirmed by the steps that people take."""

import secrets

from campaigns import battles
from campaigns.access import CampaignAccess
from campaigns.models import Campaign, Submission


def visit_of(table, user):
    campaign = Campaign.objects.get(id=table.campaign.id)
    seat = campaign.seats.filter(player=user).first()
    return CampaignAccess(campaign, user.username, user.id, user in (table.olga, table.cora), seat)


def approve(table, *seats):
    """Submits and approves the roster of each that has none approved."""
    for seat in seats:
        if not seat.submissions.filter(state=Submission.State.APPROVED).exists():
            table.approve(seat)


def report(table, seat_a, seat_b, winner="a", scenario="", a=None, b=None):
    """`winner` is "a", "b" or "draw". `a` and `b` hold any of `battles.Account`'s fields."""
    approve(table, seat_a, seat_b)
    results = {"a": ("win", "loss"), "b": ("loss", "win"), "draw": ("draw", "draw")}[winner]
    accounts = (battles.SideReport(results[0], **a or {}), battles.SideReport(results[1], **b or {}))
    visit = visit_of(table, seat_a.player or table.olga)
    return battles.report(visit, (seat_a, seat_b), battles.Report(accounts, scenario), secrets.token_hex(16))


def fight(table, seat_a, seat_b, **told):
    """A confirmed battle: `fight(table, ada, bram, winner="b", a={"killed": 1}, b={"earned": 30})`."""
    battle = report(table, seat_a, seat_b, **told)
    battles.confirm(visit_of(table, seat_b.player or table.olga), battle, battle.edition)
    for seat in (seat_a, seat_b):
        seat.refresh_from_db()
    return battle
