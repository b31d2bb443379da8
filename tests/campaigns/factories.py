import factory

from campaigns import terms
from campaigns.models import Campaign, Seat
from rules.store import current_catalogue
from tests.factories import UserFactory


class CampaignFactory(factory.django.DjangoModelFactory):
    """Takes `organisers=[...]`, or makes one."""

    class Meta:
        model = Campaign
        skip_postgeneration_save = True

    name = factory.Sequence(lambda number: f"Campaign C{number}")
    book_id = factory.LazyFunction(
        lambda: next(army.book.key for army in current_catalogue().armies if army.name == "Iron Warriors")
    )
    limit = 250
    price_version = factory.LazyFunction(lambda: current_catalogue().price_version)

    @factory.post_generation
    def organisers(self, create, users):
        self.organisers.set(users or [UserFactory()])


class SeatFactory(factory.django.DjangoModelFactory):
    """A `roster` is put under the campaign's rules, as entering it would."""

    class Meta:
        model = Seat
        skip_postgeneration_save = True

    campaign = factory.SubFactory(CampaignFactory)
    player = factory.SubFactory(UserFactory)
    name = factory.LazyAttribute(lambda seat: seat.player.username if seat.player else "Walk-in")

    @factory.post_generation
    def imposed(self, create, extracted):
        if self.roster:
            terms.impose(self.campaign, self)
            self.roster.refresh_from_db()
