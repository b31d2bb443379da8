"""`skirmish check`: judge roster files against the installed prices."""

import argparse
import json

from skirmish import installation
from skirmish.commands import Subparsers
from skirmish.commands.files import printable, read_file, tell_remarks, tolerate_any_text, why_unreadable

LEGAL, ILLEGAL, UNREADABLE = range(3)


def add_parser(subparsers: Subparsers) -> argparse.ArgumentParser:
    parser = subparsers.add_parser(
        "check",
        help="judge roster files",
        description="Judge roster files. Exit status: 0 all legal, 1 some illegal, 2 some unreadable.",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="a roster file, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    parser.add_argument("--list", default="", metavar="NAME", help="the list of a roster that does not name its own")
    return parser


def run(args: argparse.Namespace) -> int:
    installation.prepare()
    tolerate_any_text()

    from rosters import formats, reports  # Models can be imported only now.
    from rules.engine.judge import judge
    from rules.engine.roster_file import UnreadableError
    from rules.store import current_catalogue

    catalogue = current_catalogue()
    list_name = getattr(args, "list", "")  # A program that calls `run` may not pass it.
    status = LEGAL
    for name in args.files:
        try:
            roster, reading = formats.read_one(catalogue, read_file(name, formats.LARGEST_FILE), list_name)
        except (UnreadableError, OSError) as error:
            status = UNREADABLE
            reason = why_unreadable(error)
            if args.json:
                print(json.dumps({"file": name, "error": reason}))
            else:
                print(printable(f"{name}: unreadable. {reason}"))
            continue
        sheet = judge(catalogue, roster)
        remarks = reports.remarks(reading, sheet)
        if not sheet.legal:
            status = max(status, ILLEGAL)
        if args.json:
            print(json.dumps({"file": name, **reports.as_data(sheet), "remarks": remarks}))
        else:
            print(printable(f"{name}: {reports.as_text(sheet)}"))
            tell_remarks(name, remarks)
    return status
