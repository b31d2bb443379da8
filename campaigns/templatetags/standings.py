"""What the league table's template needs besides its rows."""

from dataclasses import dataclass

from django import template

from campaigns.league.ranking import TIE_BREAKS, TieBreak
from campaigns.league.season import winners
from campaigns.models import Campaign
from campaigns.standings import Standing

register = template.Library()
register.filter(winners)


@dataclass(frozen=True)
class TableLayout:
    tie_breaks: list[TieBreak]
    columns: list[TieBreak]
    rows: list[tuple[Standing, list[str]]]  # each with a cell for each column


@register.simple_tag
def table_layout(campaign: Campaign, standings: list[Standing]) -> TableLayout:
    """Give a column to each tie-break in which somebody has a figure."""
    shown = []
    for key in campaign.tie_breaks:
        if TIE_BREAKS[key].heading and any(row.figures.get(key) for row in standings):
            shown.append(key)
    rows = [(row, [_cell(key, row.figures.get(key, 0)) for key in shown]) for row in standings]
    return TableLayout([TIE_BREAKS[key] for key in campaign.tie_breaks], [TIE_BREAKS[key] for key in shown], rows)


def _cell(key: str, figure: float) -> str:
    return TIE_BREAKS[key].pattern.format(round(figure)).replace("+0", "0")
