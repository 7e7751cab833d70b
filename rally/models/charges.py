"""What is on sale besides hands, and everything that was sold."""

from typing import Self
from uuid import uuid4

from django.db import models
from django.utils import timezone

from rally.models.cars import Car
from rally.models.rally import Rally
from rally.words import worded


class Item(models.Model):
    class Kind(models.TextChoices):
        THING = "thing", "A thing, such as a shirt or a meal"
        RAFFLE = "raffle", "Tickets for a 50/50"
        DONATION = "donation", "A donation, of any amount"

    class IncludedFor(models.TextChoices):
        NOBODY = "", "No"
        CAR = "car", worded("For each {words.car}")
        PLAYER = "player", "For each player"

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="items")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.THING)
    name = models.CharField(max_length=60)
    price = models.PositiveIntegerField(default=0)
    sizes = models.JSONField(default=list)
    stock = models.PositiveIntegerField(null=True)  # of all sizes together, included or bought
    included_for = models.CharField(max_length=10, choices=IncludedFor, blank=True)
    included = models.PositiveSmallIntegerField(default=1)  # how many
    for_sale = models.BooleanField(default=True)
    share = models.PositiveSmallIntegerField(default=50)  # of a 50/50's takings, in per cent
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class ChargeQuerySet(models.QuerySet["Charge"]):
    def latest_rows(self) -> Self:
        return self.filter(reversed_by=None)

    def standing(self) -> Self:
        return self.latest_rows().filter(state=Charge.State.STANDS)

    def of_those_who_came(self) -> Self:
        """What a car ordered ahead counts once it has turned up."""
        return self.standing().filter(models.Q(car=None) | models.Q(car__arrived=True))


class Charge(models.Model):
    """Append-only. A row is a sale as it then stood, and takes the place of the row that it reverses."""

    class Kind(models.TextChoices):
        HAND = "hand", "Hands"
        CAR = "car", worded("{words.Car} fees")
        EXTRA = "extra", "Extra cards"
        INCLUDED = "included", "Included with entry"
        ITEM = "item", "Items"
        DONATION = "donation", "Donations"

    class State(models.TextChoices):
        STANDS = "stands"
        WITHDRAWN = "withdrawn"  # with its car, player or hand, and it comes back with them
        CANCELLED = "cancelled"

    class Step(models.TextChoices):
        SOLD = "sold"
        WITHDRAWN = "withdrawn"
        REINSTATED = "reinstated"
        CANCELLED = "cancelled"
        REPRICED = "repriced"
        WAIVED = "waived", "Waiver changed"
        HANDED = "handed", "Tick changed"
        RESIZED = "resized", "Size changed"

    IN_THE_POT = (Kind.HAND, Kind.CAR, Kind.EXTRA)
    THINGS = (Kind.INCLUDED, Kind.ITEM)  # they are handed over
    BOUGHT = (Kind.ITEM, Kind.DONATION)  # on top of the entry

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="charges")
    sale = models.UUIDField(default=uuid4)  # the same in all of its rows
    sold_at = models.DateTimeField(default=timezone.now)
    car = models.ForeignKey(Car, null=True, on_delete=models.CASCADE, related_name="charges")
    # A visitor has no car, and pays on the spot.
    visitor = models.CharField(max_length=100, blank=True)
    paid_by = models.CharField(max_length=10, blank=True)

    kind = models.CharField(max_length=10, choices=Kind)
    letter = models.CharField(max_length=1, blank=True)  # of the player's code, which outlasts a new number
    hand = models.PositiveSmallIntegerField(default=0)
    number = models.PositiveBigIntegerField(default=0)  # which of those included, or an extra card's id
    item = models.ForeignKey(Item, null=True, on_delete=models.CASCADE, related_name="charges")
    size = models.CharField(max_length=20, blank=True)
    quantity = models.PositiveIntegerField(default=1)

    terms = models.JSONField(default=dict)  # the listed prices that it was sold under: see `rally.prices`
    price = models.BigIntegerField(default=0)  # for the whole quantity
    waived = models.BigIntegerField(default=0)  # as granted, so after a cut it can exceed the price
    kept_from_pot = models.BigIntegerField(default=0)  # an included item's listed price
    handed_over = models.BooleanField(default=False)
    state = models.CharField(max_length=10, choices=State, default=State.STANDS)

    step = models.CharField(max_length=10, choices=Step, default=Step.SOLD)
    reverses = models.OneToOneField("self", null=True, on_delete=models.CASCADE, related_name="reversed_by")
    by = models.CharField(max_length=150)
    at = models.DateTimeField(default=timezone.now)
    form_key = models.UUIDField(null=True)  # a form sent twice acts once

    objects = ChargeQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    @property
    def stands(self) -> bool:
        return self.state == self.State.STANDS

    @property
    def is_a_thing(self) -> bool:
        return self.kind in self.THINGS

    @property
    def was_bought(self) -> bool:
        return self.kind in self.BOUGHT

    @property
    def let_off(self) -> int:
        return min(self.waived, self.price)

    @property
    def net(self) -> int:
        return self.price - self.let_off if self.stands else 0

    def then(self, step: Step, by: str, **changes: object) -> "Charge":
        """The next row of this sale, not yet stored."""
        row = {field.attname: getattr(self, field.attname) for field in self._meta.concrete_fields}
        own = {
            "id": None,
            "step": step,
            "reverses_id": self.pk,
            "by": by,
            "at": timezone.now(),
            "form_key": None,
        }
        return Charge(**row | own | changes)
