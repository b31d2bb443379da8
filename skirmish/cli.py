"""The `skirmish` command."""

import argparse
import sys
from collections.abc import Sequence

from skirmish.commands import admin_link, backup, books, check, convert, demo, odds, prepare, prices, restore, serve
from skirmish.installation import SetupError

COMMANDS = (serve, prepare, backup, restore, admin_link, demo, check, convert, odds, prices, books)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="skirmish", description="Build and check skirmish rosters.")
    subparsers = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for command in COMMANDS:
        command.add_parser(subparsers).set_defaults(run=command.run)
    args = parser.parse_args(argv)
    try:
        status: int = args.run(args)
    except SetupError as error:
        print(f"skirmish: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
