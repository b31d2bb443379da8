"""`skirmish restore FILE`: put a backup into this installation's database."""

import argparse
import os
from pathlib import Path

from django.conf import settings

from skirmish import backups, datafolder, installation, running
from skirmish.commands import Subparsers
from skirmish.installation import SetupError


def add_parser(subparsers: Subparsers) -> argparse.ArgumentParser:
    parser = subparsers.add_parser(
        "restore",
        help="put a backup back",
        description="Put a backup into this site's database, SQLite or PostgreSQL. Stop the site first.",
    )
    parser.add_argument("file", metavar="FILE", type=Path, help="a file made by `skirmish backup`")
    parser.add_argument("--overwrite", action="store_true", help="replace the site's data, keeping a copy of it")
    return parser


def run(args: argparse.Namespace) -> int:
    installation.set_up_django()
    with installation.explaining_faults(), running.while_stopped(), backups.opened(args.file) as backup:
        damaged = backups.set_aside_if_damaged() if args.overwrite else None
        if damaged:
            print(f"The damaged database is now {damaged}.")
        installation.prepare()
        if _holds_data():
            if not args.overwrite:
                raise SetupError("This site already has data. To replace it, add --overwrite.")
            print(f"What was here is saved in {backups.save_before('restore')}.")
        backup.restore()
        datafolder.keep_secret_key(settings.DATA_DIR, backup.secret_key)
    installation.prepare()  # The backup's books may be older than ours.
    print(f"Restored {args.file}.")
    if os.environ.get("SKIRMISH_SECRET_KEY", "") not in ("", backup.secret_key):
        print(f"Guests need the old key: set SKIRMISH_SECRET_KEY from {settings.DATA_DIR / 'secret-key'}.")
    return 0


def _holds_data() -> bool:
    """Return whether the site holds anything but the books as they were first loaded."""
    from campaigns.models import Campaign  # Models can be imported only now.
    from rosters.models import SavedRoster
    from rules.models import DraftFigure, PriceVersion
    from skirmish.accounts.models import User

    made_here = (User, SavedRoster, Campaign, DraftFigure)
    return any(model._default_manager.exists() for model in made_here) or PriceVersion.objects.count() > 1
