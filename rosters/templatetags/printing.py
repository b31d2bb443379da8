"""Lets any page print a sheet, given nothing but the sheet."""

from django import template

from rosters import choices, printing

register = template.Library()
register.filter("printed_cards", printing.cards)
register.filter(printing.roster_problems)
register.filter(printing.by_kind)
register.filter(printing.equipment_weapons)
register.filter("printed_holdings", printing.holdings)
register.filter("printed_reminders", printing.reminders)
register.filter(choices.by_class)
