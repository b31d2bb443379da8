import factory

from rosters import writer
from rosters.models import SavedRoster
from rules.engine.roster_file import read_roster
from rules.store import current_catalogue
from skirmish.accounts.models import User

PASSWORD = "iron within, iron without"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"player{number}")
    password = factory.django.Password(PASSWORD)


class SavedRosterFactory(factory.django.DjangoModelFactory):
    """Takes a roster file's fields, such as `list` and `members`. Members get the ids m1, m2 and so on."""

    class Meta:
        model = SavedRoster

    owner = factory.SubFactory(UserFactory)
    name = factory.Sequence(lambda number: f"Warband W{number}")  # A bare number could be taken for a figure.
    list = "Iron Warriors"
    members = factory.LazyFunction(
        lambda: [{"model": "Aspiring Champion"}, {"model": "Chaos Space Marine", "count": 4}]
    )

    @classmethod
    def _create(cls, model_class, owner, **file):
        catalogue = current_catalogue()
        return writer.create(catalogue, read_roster(catalogue, file), owner=owner)
