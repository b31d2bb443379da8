"""The steps that make a roll on a table, and set one aside. Both go in the campaign's log."""

from collections.abc import Mapping

from campaigns.access import CampaignAccess
from campaigns.aftermath.recording import SideAfterBattle, must_be_open
from campaigns.aftermath.rolls import RollSlot, typed_total
from campaigns.log import campaign_lock, record
from rules.engine.errors import RefusedError
from rules.engine.rolling import throw, total_of

MOST_ROLLS = 300  # for one side of one battle


def roll_on_tables(visit: CampaignAccess, side_id: int, digest: str, seen: str, dice: Mapping[str, str | None]) -> None:
    """Make one roll for each slot named in `dice`, all or none. For None, the server rolls."""
    with campaign_lock(visit):
        survey = SideAfterBattle.of(visit, side_id)
        must_be_open(survey, digest, seen)
        if len(survey.slots.rolls) + len(dice) > MOST_ROLLS:
            raise RefusedError(f"One side may make {MOST_ROLLS} rolls after a battle.")
        slots = survey.slots.by_name
        for name, typed in dice.items():
            if name not in slots or not slots[name].is_open:
                raise RefusedError("That has been rolled for already, or needs no roll.")
            _roll(visit, survey, slots[name], typed)


def _roll(visit: CampaignAccess, survey: SideAfterBattle, slot: RollSlot, typed: str | None) -> None:
    table = slot.table
    if typed is None:
        total, origin = total_of(table.dice, throw(table.dice)), f"rolled by the server for {visit.actor}"
    else:
        total, origin = typed_total(table.dice, typed), f"typed by {visit.actor}"
    result = table.result_of(total)
    roll = survey.side.rolls.create(
        purpose=table.purpose,
        member=slot.member_id,
        table=table.name,
        dice=table.dice,
        total=total,
        origin=origin,
        stored_result=result.model_dump(mode="json", exclude_defaults=True),
        set_aside="" if slot.allows(result) else "the rules do not allow it, so it is rolled again",
    )
    how = "had the server roll" if typed is None else "typed"
    record(visit, f"{how} {roll}, for {visit.seat.name} after {survey.side.battle}", visit.seat)


def set_aside(visit: CampaignAccess, side_id: int, digest: str, seen: str, roll_id: int) -> None:
    """Take back a roll that was a slip, or that a rule lets the player roll again."""
    with campaign_lock(visit):
        survey = SideAfterBattle.of(visit, side_id)
        must_be_open(survey, digest, seen)
        roll = survey.side.rolls.filter(id=roll_id, set_aside="").first()
        if roll is None:
            raise RefusedError("That roll has been set aside already.")
        roll.set_aside = f"set aside by {visit.actor}"
        roll.save(update_fields=["set_aside"])
        record(visit, f"set aside {visit.seat.name}'s {roll}", visit.seat)
