"""Changes to the books of every kind, as an admin would make them."""

from rules.changing import changing_the_catalogue
from rules.models import TABLES


def revise(table, key, **fields):
    """Changes one entry, and so makes a version."""
    with changing_the_catalogue(f"Changed {key}"):
        assert TABLES[table].objects.filter(key=key).update(**fields) == 1


def add(table, key, **fields):
    with changing_the_catalogue(f"Added {key}"):
        TABLES[table].objects.create(key=key, book_id=key.partition(".")[0], **fields)


def raptors_cost(points, army_list="sb.iron-warriors"):
    """Gives a list a price of its own."""
    add(
        "list_prices",
        f"{army_list}.raptor",
        army_list_id=army_list,
        model_id="sb.raptor",
        points=points,
        origin="house",
    )


def raptors_capped_at(most, army_list="sb.iron-warriors"):
    """Gives a list a figure of its own for a limit that it inherits."""
    add("limits", f"{army_list}.raptor-packs", army_list_id=army_list, slug="raptor-packs", max=most)
