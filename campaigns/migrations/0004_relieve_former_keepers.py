"""Work out from each campaign's log who kept which roster, and take them from those who no longer organise."""

from bisect import bisect_right
from datetime import datetime, timedelta
from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import Q

ACTOR = "An upgrade"
MADE_A_ROSTER = r"^(entered a|imported a|took over the|made a new working copy of the) roster for "
ONE_STEP = timedelta(seconds=2)  # A step saves its new roster, and logs that straight afterwards.


def relieve_former_keepers(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    rosters = apps.get_model("rosters", "SavedRoster").objects.using(database)
    first_revisions = apps.get_model("rosters", "Revision").objects.using(database).filter(number=1)
    births = list(first_revisions.order_by("created_at").values_list("created_at", "saved_id"))
    for seat in apps.get_model("campaigns", "Seat").objects.using(database).select_related("campaign", "roster"):
        _mark_if_abandoned(seat)
        _find_former_rosters(seat, rosters, births)
        _end_keepers_link(seat)
        _pass_on(seat, rosters)


def _mark_if_abandoned(seat: Any) -> None:
    if seat.player_id is None and seat.events.filter(text__regex=r"^(joined|claimed )").exists():
        seat.abandoned = True
        seat.save(update_fields=["abandoned"])


def _find_former_rosters(seat: Any, rosters: Any, births: list[tuple[datetime, str]]) -> None:
    """Note each roster that a keeper made for the seat, and that is no longer entered anywhere."""
    for event in seat.events.filter(text__regex=MADE_A_ROSTER):
        earlier = bisect_right(births, event.at, key=lambda birth: birth[0])
        if not earlier:
            continue
        made_at, roster_id = births[earlier - 1]
        kept = rosters.filter(id=roster_id, owner__username=event.actor, seat=None, former=None)
        if event.at - made_at < ONE_STEP and kept.exclude(owner=seat.player_id).exists():
            seat.former_rosters.create(roster_id=roster_id)


def _end_keepers_link(seat: Any) -> None:
    """End the link of a working copy that has changed hands, since its first keeper may have made it."""
    saved = seat.roster
    entered = seat.events.filter(text__regex=MADE_A_ROSTER).order_by("id").last()
    if saved is None or saved.share is None or entered is None or saved.owner.username == entered.actor:
        return
    if seat.player_id and not seat.events.filter(id__gt=entered.id, text__startswith="claimed ").exists():
        return  # An organiser imported it for the player, who has owned it from the start.
    saved.share = None
    saved.save(update_fields=["share"])
    seat.comments.create(
        author=ACTOR,
        text=f"The share link of {saved.name} has ended, because whoever kept the roster before may have made it. "
        "Share the roster again for a new one.",
    )


def _pass_on(seat: Any, rosters: Any) -> None:
    organiser_ids = list(seat.campaign.organisers.order_by("-is_active", "pk").values_list("pk", flat=True))
    if not organiser_ids:
        return
    heir_id = seat.player_id or organiser_ids[0]
    kept = rosters.filter(Q(seat=seat) | Q(former__seat=seat, seat=None)).exclude(owner__in=[heir_id, *organiser_ids])
    if kept.update(owner=heir_id, share=None):
        text = f"passed on the rosters that a former organiser kept for {seat.name}"
        seat.events.create(campaign=seat.campaign, actor=ACTOR, text=text)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_archive_and_keepers")]

    operations = [migrations.RunPython(relieve_former_keepers, migrations.RunPython.noop)]
