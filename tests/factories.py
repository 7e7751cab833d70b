"""Test data. Where the rules have a say, a factory calls the same named write as the pages do."""

from uuid import uuid4

import factory
from django.contrib.auth.models import User
from django.utils import timezone

from casino.models import Seat, Table
from casino.seating import take_seat
from casino.tables import open_table
from rally.actors import Actor
from rally.billing import bill
from rally.entries import NewCar, NewPerson, Signed, sign_in_car
from rally.models import Car, ExtraCard, Membership, Pass, Prize, Rally, Role, Signature
from rally.passes import issue_pass
from rally.prizes import save_prize
from rally.setup import change_settings, create_rally
from rally.team import accept, invite
from tests.hasher import QuickHasher

PASSWORD = "a long drive"
OLIVE = Actor("Olive", Role.ORGANIZER)


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"helper{number}")
    first_name = factory.LazyAttribute(lambda user: user.username.title())
    password = QuickHasher().encode(PASSWORD, "salt" * 6)


class RallyFactory(factory.Factory):
    """Any other argument is one of the rally's settings."""

    class Meta:
        model = Rally

    organizer = factory.SubFactory(UserFactory)
    name = "Sunday rally"
    date = factory.LazyFunction(timezone.localdate)
    game = "baccarat"

    @classmethod
    def _create(cls, model, organizer, name, date, game, **settings):
        rally = create_rally(organizer, {"name": name, "date": date}, game=game)
        change_settings(rally, settings, by=OLIVE)
        return rally


class InARally(factory.Factory):
    rally = factory.SubFactory(RallyFactory)


class NewCarFactory(factory.Factory):
    """A car as a form gives it, not yet in any rally. `hands` has each person's, the driver's first."""

    class Meta:
        model = NewCar

    class Params:
        hands = factory.Sequence(lambda number: {f"Driver {number}": 1})

    people = factory.LazyAttribute(lambda car: [NewPerson(name, count) for name, count in car.hands.items()])


class CarFactory(InARally):
    """Signed in, signed for and paid. Any other argument is for `NewCarFactory`."""

    class Meta:
        model = Car

    class Params:
        expected = factory.Trait(arrived=False, signed=False, pays="")

    arrived = True
    signed = True
    pays = "cash"

    @classmethod
    def _create(cls, model, rally, signed, pays, **car):
        signature = Signed(Signature.Kind.PAPER) if signed else None
        return sign_in_car(rally, NewCarFactory(**car), by=OLIVE, signed=signature, pays=pays)


class PassFactory(InARally):
    """A monitor's for a checkpoint or, with none, a dealer's."""

    class Meta:
        model = Pass

    name = "Mona"
    checkpoint = None
    role = factory.LazyAttribute(lambda issued: Role.MONITOR if issued.checkpoint else Role.DEALER)

    @classmethod
    def _create(cls, model, rally, name, role, checkpoint):
        return issue_pass(rally, name, role, checkpoint, by=OLIVE)


class MemberFactory(InARally):
    class Meta:
        model = Membership

    user = factory.SubFactory(UserFactory)
    role = Role.ORGANIZER
    checkpoint = None

    @classmethod
    def _create(cls, model, rally, user, role, checkpoint):
        accept(invite(rally, role, checkpoint, by=OLIVE), user)
        return rally.members.get(user=user)


class PrizeFactory(InARally):
    class Meta:
        model = Prize

    @classmethod
    def _create(cls, model, **fields):
        save_prize(prize := model(**fields), by=OLIVE)
        return prize


class ExtraCardFactory(factory.django.DjangoModelFactory):
    """Only the row and its charge. The real sale waits for the hand's other cards."""

    class Meta:
        model = ExtraCard
        skip_postgeneration_save = True

    hand = 1
    charge = factory.PostGeneration(lambda card, *_: bill(card.player.rally, [card.player.car], by=OLIVE))


class DrawFactory(factory.DictFactory):
    """A draw in the API's JSON."""

    id = factory.LazyFunction(lambda: str(uuid4()))
    player = "1A"
    hand = 1
    card = "K"


class TableFactory(factory.Factory):
    class Meta:
        model = Table

    croupier = factory.SubFactory(UserFactory)
    name = "Clubhouse"
    cards = Table.Cards.REAL

    @classmethod
    def _create(cls, model, croupier, **settings):
        return open_table(croupier, settings)


class SeatFactory(factory.Factory):
    class Meta:
        model = Seat

    table = factory.SubFactory(TableFactory)
    name = factory.Sequence(lambda number: f"Guest {number}")

    @classmethod
    def _create(cls, model, table, name):
        return take_seat(table, name)
