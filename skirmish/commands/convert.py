"""`skirmish convert`: write any roster that we can read as the roster file, or as text."""

import argparse
import sys

from skirmish import installation
from skirmish.commands import Subparsers
from skirmish.commands.check import UNREADABLE
from skirmish.commands.files import printable, read_file, tell_remarks, why_unreadable


def add_parser(subparsers: Subparsers) -> argparse.ArgumentParser:
    parser = subparsers.add_parser(
        "convert",
        help="write a roster as JSON or text",
        description="Write a roster to standard output, in UTF-8. Exit status: 0 written, 2 unreadable.",
    )
    parser.add_argument("file", metavar="FILE", help="a roster in any readable format, or - for standard input")
    parser.add_argument("--to", required=True, choices=("json", "text"), help="the format to write")
    parser.add_argument("--list", default="", metavar="NAME", help="the list of a roster that does not name its own")
    return parser


def run(args: argparse.Namespace) -> int:
    installation.prepare()

    from rosters import formats, reports  # Models can be imported only now.
    from rosters.formats.writing import as_json, as_text
    from rules.engine.judge import judge
    from rules.engine.roster_file import UnreadableError
    from rules.store import current_catalogue

    catalogue = current_catalogue()
    list_name = getattr(args, "list", "")  # A program that calls `run` may not pass it.
    try:
        roster, reading = formats.read_one(catalogue, read_file(args.file, formats.LARGEST_FILE), list_name)
    except (UnreadableError, OSError) as error:
        print(printable(f"{args.file}: unreadable. {why_unreadable(error)}"), file=sys.stderr)
        return UNREADABLE
    sheet = judge(catalogue, roster)
    tell_remarks(args.file, reports.remarks(reading, sheet))
    text = as_json(catalogue, roster) if args.to == "json" else as_text(catalogue, roster, sheet)
    sys.stdout.buffer.write(text.encode())  # Bytes, since the console's own encoding may lack a name's letters.
    return 0
