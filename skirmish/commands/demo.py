"""`skirmish demo`: add an example campaign, and print how to sign in to it."""

import argparse
import json

from skirmish import address, installation
from skirmish.commands import Subparsers


def add_parser(subparsers: Subparsers) -> argparse.ArgumentParser:
    parser = subparsers.add_parser(
        "demo",
        help="add an example campaign",
        description="Add an example campaign and a public league, and print their addresses and sign-ins.",
    )
    parser.add_argument("--json", action="store_true", help="print them as JSON")
    return parser


def run(args: argparse.Namespace) -> int:
    installation.prepare()

    from django.urls import reverse

    from campaigns.league.publicity import public_path  # Models can be imported only now.
    from skirmish import demo, demo_league

    campaign, organiser, players = demo.build()
    path = campaign.get_absolute_url()
    league = demo_league.build(campaign.organisers.get())
    league_path = public_path(league) if league else None
    if args.json:
        sign_ins = [{"username": who.username, "password": who.password} for who in (organiser, *players)]
        added = {"campaign": path, "organiser": sign_ins[0], "players": sign_ins[1:], "league": league_path}
        print(json.dumps(added, indent=2))
        return 0
    print(f"Added {campaign.name}: {address.site_url()}{path}")
    print(f"With `skirmish serve` running, sign in at {address.site_url()}{reverse('login')}\n")
    for who in (organiser, *players):
        print(f"  {who.username:<22}{who.password:<18}{who.part}")
    if league:
        print(f"\nAdded {league.name}, with the same organiser. Its public page: {address.site_url()}{league_path}")
    return 0
