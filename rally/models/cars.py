from typing import Self

from django.db import models
from django.db.models import Case, Exists, F, OuterRef, Prefetch, Q, When
from django.utils import timezone

from rally.models.rally import Rally, Signers
from rally.words import words


class CarQuerySet(models.QuerySet["Car"]):
    """Where cars are in the day. Pages count them by these, so that their figures agree."""

    def not_withdrawn(self) -> Self:
        return self.filter(withdrawn=False)

    def expected(self) -> Self:
        """Registered, and not yet checked in."""
        return self.not_withdrawn().filter(arrived=False)

    def here(self) -> Self:
        """Checked in, wherever on the route they are now."""
        return self.not_withdrawn().filter(arrived=True)

    def unsigned(self) -> Self:
        return self.here().filter(_someone_must_sign())

    def signed(self) -> Self:
        return self.filter(~_someone_must_sign())

    def with_who_must_sign(self) -> Self:
        """For a list, so that `signed`, `lacks` and `yet_to_sign` take no query for each car."""
        return self.prefetch_related(Prefetch("people", Person.objects.yet_to_sign(), "_yet_to_sign"))

    def still_out(self) -> Self:
        """Not ticked off at the finish. A car that nobody saw leave may be out too."""
        return self.here().filter(back_at=None, not_coming_back=False)

    def back(self) -> Self:
        return self.here().filter(back_at__isnull=False)

    def with_cards(self) -> Self:
        return self.filter(has_cards=True)

    def seen(self) -> Self:
        """Checked in by somebody, and not only by a card."""
        return self.filter(arrived=True, arrived_by_card=False)

    def mark_seen(self) -> int:
        """Gives the number of cars for which that is news."""
        return self.exclude(arrived=True, arrived_by_card=False).update(arrived=True, arrived_by_card=False)

    def mark_left(self) -> int:
        return self.exclude(has_left=True, left_by_card=False).update(has_left=True, left_by_card=False)

    def forget_cards(self) -> None:
        """Their last card has gone, and with it all that only the cards proved."""
        self.filter(arrived_by_card=True).update(arrived=False, not_coming_back=False)
        self.filter(left_by_card=True).update(has_left=False)
        self.update(has_cards=False, arrived_by_card=False, left_by_card=False)

    def numbers(self) -> list[int]:
        return list(self.values_list("number", flat=True))


def _someone_must_sign() -> Exists:
    return Exists(Person.objects.yet_to_sign().filter(car=OuterRef("pk")))


class Car(models.Model):
    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="cars")
    number = models.PositiveIntegerField()
    description = models.CharField(max_length=100, blank=True)
    phone = models.CharField(max_length=40, blank=True)
    emergency_name = models.CharField(max_length=100, blank=True)
    emergency_phone = models.CharField(max_length=40, blank=True)
    form_key = models.UUIDField(null=True, unique=True)  # a form sent twice makes one car
    arrived = models.BooleanField(default=True)  # false while it has only registered
    has_left = models.BooleanField(default=False)
    has_cards = models.BooleanField(default=False)  # a card counts for one of its players
    # Only its cards say that it arrived, or that it left. If they go, so does that.
    arrived_by_card = models.BooleanField(default=False)
    left_by_card = models.BooleanField(default=False)
    back_at = models.DateTimeField(null=True)
    late = models.BooleanField(default=False)  # back after the cut-off
    not_coming_back = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    # A digest of its entry, and what it had paid, as an import left them. They show changes by hand.
    listed_as = models.CharField(max_length=16, blank=True)
    listed_paid = models.BigIntegerField(default=0)

    objects = CarQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["rally", "number"], name="one_car_per_number")]

    def __str__(self) -> str:
        return f"{words.Car} {self.number}"

    @property
    def yet_to_sign(self) -> "list[Person]":
        fetched: list[Person] | None = getattr(self, "_yet_to_sign", None)
        return list(Person.objects.yet_to_sign().filter(car=self)) if fetched is None else fetched

    @property
    def signed(self) -> bool:
        """Everyone who must sign has."""
        return not self.yet_to_sign

    @property
    def driver(self) -> "Person | None":
        return next((person for person in self.people.all() if person.is_driver), None)

    @property
    def lacks(self) -> list[str]:
        """What keeps the car from being cleared to start."""
        needs = {
            "checking in at the desk": self.arrived,
            **{self._signature_of(person): False for person in self.yet_to_sign},
            "a player": any(not player.withdrawn for player in self.players.all()),
        }
        return [need for need, met in needs.items() if not met]

    def _signature_of(self, person: "Person") -> str:
        if self.rally.signers == Signers.DRIVER:
            return f"the {words.driver}'s signature"
        return f"a guardian's signature for {person.name}" if person.minor else f"{person.name}'s signature"


class Player(models.Model):
    """One person, or a driver and passengers who play jointly."""

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="players")
    car = models.ForeignKey(Car, on_delete=models.CASCADE, related_name="players")
    code = models.CharField(max_length=6)
    name = models.CharField(max_length=900)
    hands = models.PositiveSmallIntegerField()
    passenger = models.BooleanField(default=False)
    member = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    absent = models.BooleanField(default=False)  # has left the finish
    gave_up = models.BooleanField(default=False)  # the organizer went ahead without their missing cards
    given_up = models.JSONField(default=list)  # which: each a hand, a stop and a position. With none, all

    class Meta:
        ordering = ["car__number", "code"]
        constraints = [models.UniqueConstraint(fields=["rally", "code"], name="one_player_per_code")]

    def __str__(self) -> str:
        return f"{self.code} {self.name}"


class PersonQuerySet(models.QuerySet["Person"]):
    """Who must sign, and whether they have. Every page and check follows from these two."""

    def who_sign(self) -> Self:
        everyone = Q(car__rally__signers=Signers.EVERYONE)
        return self.filter(everyone | Q(car__rally__signers=Signers.DRIVER, is_driver=True))

    def yet_to_sign(self) -> Self:
        """Where everyone signs, a minor needs a guardian's signature, and an adult their own."""
        signed = Case(
            When(car__rally__signers=Signers.DRIVER, car__signature__isnull=False, then=True),
            When(is_driver=True, car__signature__by_guardian=F("minor"), then=True),
            When(is_driver=False, passenger_signature__by_guardian=F("minor"), then=True),
            default=False,
        )
        return self.who_sign().alias(signed=signed).filter(signed=False)


class Person(models.Model):
    car = models.ForeignKey(Car, on_delete=models.CASCADE, related_name="people")
    player = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="people")
    name = models.CharField(max_length=100)
    is_driver = models.BooleanField(default=False)
    phone = models.CharField(max_length=40, blank=True)
    email = models.CharField(max_length=254, blank=True)
    minor = models.BooleanField(default=False)  # under 18
    guardian = models.CharField(max_length=100, blank=True)  # who signed for them, or is expected to

    objects = PersonQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    @property
    def signature(self) -> "AnySignature | None":
        """The one that is stored, whether or not it counts."""
        if self.is_driver:
            return getattr(self.car, "signature", None)
        return getattr(self, "passenger_signature", None)


class AnySignature(models.Model):
    class Kind(models.TextChoices):
        DRAWN = "drawn", "Signed by finger"
        TYPED = "typed", "Typed their name"
        PAPER = "paper", "Signed on paper"

    kind = models.CharField(max_length=10, choices=Kind)
    mark = models.TextField(blank=True)  # an SVG path in a 600 by 200 box, or the typed name
    waiver = models.TextField()  # as it read at the time
    signed_at = models.DateTimeField(default=timezone.now)
    by_guardian = models.BooleanField(default=False)

    class Meta:
        abstract = True


class Signature(AnySignature):
    """The driver's."""

    car = models.OneToOneField(Car, on_delete=models.CASCADE, related_name="signature")


class PassengerSignature(AnySignature):
    person = models.OneToOneField(Person, on_delete=models.CASCADE, related_name="passenger_signature")


class ExtraCard(models.Model):
    """An extra card bought for one hand."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="extra_cards")
    hand = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField(default=1)  # among that hand's
    swapped = models.PositiveSmallIntegerField(null=True)  # which card, from 1, it takes the place of

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "hand", "number"], name="one_extra_card_per_number")
        ]
