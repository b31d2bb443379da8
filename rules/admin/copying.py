"""Starting a new list from an old one."""

from typing import Any

from rules.admin.saving import save_row
from rules.changing import changing_the_catalogue
from rules.models import ArmyList


def copy_list(key: str, name: str, author: str) -> ArmyList:
    """Return a hidden copy of a list, with the same parent. Later changes to one do not reach the other."""
    with changing_the_catalogue(f"Copied a list as {name}.", author):
        original = ArmyList.objects.get(pk=key)
        copy = ArmyList(
            name=name,
            hidden=True,
            book=original.book,
            extends=original.extends,
            text=original.text,
            group=original.group,
            disciplines=original.disciplines,
            sample=original.sample,
        )
        save_row(copy)
        copy.models.set(original.models.all())
        copy.rules.set(original.rules.all())
        copy.armouries.set(original.armouries.all())
        for price in original.prices.filter(retired=False):
            save_row(_as_new_row(price, copy))
        for limit in original.limits.filter(retired=False):
            limit.key = f"{copy.key}.{limit.slug}"
            _as_new_row(limit, copy).save()
    return copy


def _as_new_row(row: Any, army_list: ArmyList) -> Any:
    """Return the row, changed so that saving it adds a copy to `army_list`."""
    row.army_list = army_list
    row.shipped = {}
    row._state.adding = True
    return row
