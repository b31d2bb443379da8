"""`skirmish prices export FILE` and `skirmish prices import FILE`: prices by spreadsheet."""

import argparse
import sys
from pathlib import Path

from skirmish import installation
from skirmish.commands import Subparsers
from skirmish.commands.files import printable, tolerate_any_text


def add_parser(subparsers: Subparsers) -> argparse.ArgumentParser:
    parser = subparsers.add_parser("prices", help="export prices to a spreadsheet, or import them")
    actions = parser.add_subparsers(required=True, metavar="ACTION", dest="action")
    export = actions.add_parser("export", help="write every published price to a file")
    export.add_argument("file", metavar="FILE", help="a name that ends in .csv or .xlsx")
    import_ = actions.add_parser("import", help="preview a file's prices; a faulty file changes nothing")
    import_.add_argument("file", metavar="FILE", help="a CSV or XLSX file, or - for standard input")
    import_.add_argument("--publish", action="store_true", help="publish them as a new price version")
    import_.add_argument("--note", default="", help="what players read about the new version")
    import_.add_argument(
        "--prefer", choices=("file", "site"), help="whose price to keep, where both have changed it since the export"
    )
    return parser


def run(args: argparse.Namespace) -> int:
    installation.prepare()
    tolerate_any_text()

    from rules.store import current_catalogue  # Models can be imported only now.
    from skirmish import price_files

    catalogue = current_catalogue()
    if args.action == "export":
        price_files.export(catalogue, Path(args.file))
        print(f"Wrote price version {catalogue.price_version} to {args.file}.")
        return 0
    changes = price_files.changes_in(catalogue, args.file, args.prefer or "")
    if not changes:
        print(f"Nothing to change: {args.file} adds no edit to price version {catalogue.price_version}.")
        return 0
    preview = printable("\n".join(price_files.preview(catalogue, changes)))
    print(preview if "utf" in sys.stdout.encoding.lower() else preview.replace("→", "->"))
    if args.publish:
        version = price_files.publish(catalogue, changes, args.note)
        print(f"Published price version {version.number}.")
    else:
        print("This is only a preview. Add --publish to put these prices into force.")
    return 0
