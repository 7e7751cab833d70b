from typing import Self

from django.db import models
from django.utils import timezone

from rally.models.cars import Car, Player
from rally.models.charges import Item
from rally.models.rally import Rally


class Method(models.TextChoices):
    CASH = "cash", "Cash"
    CARD = "card", "Card"
    TRANSFER = "transfer", "Transfer"
    WAIVED = "waived", "Waived"

    @classmethod
    def of_money(cls) -> list["Method"]:
        return [cls.CASH, cls.CARD, cls.TRANSFER]


class PaymentQuerySet(models.QuerySet["Payment"]):
    def held(self) -> Self:
        """The rows that neither take another back, nor have been taken back."""
        return self.filter(reverses=None, reversed_by=None)

    def prizes_held(self) -> Self:
        return self.filter(kind=Payment.Kind.PRIZE).held()

    def of_money(self) -> Self:
        """A waiver is part of its charge. Rows from before that was so stay, as a record only."""
        return self.exclude(method=Method.WAIVED)

    def takings(self) -> Self:
        return self.of_money().filter(kind__in=[Payment.Kind.FEE, Payment.Kind.REFUND])


class Payment(models.Model):
    """Append-only: a mistake is mended by another row. Money that leaves the club is negative."""

    class Kind(models.TextChoices):
        FEE = "fee", "Fee"
        REFUND = "refund", "Refund"
        PRIZE = "prize", "Prize"
        RAFFLE = "raffle", "50/50 prize"
        FLOAT = "float", "Float"

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="payments")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.FEE)
    car = models.ForeignKey(Car, null=True, on_delete=models.CASCADE, related_name="payments")
    player = models.ForeignKey(Player, null=True, on_delete=models.CASCADE, related_name="payouts")
    item = models.ForeignKey(Item, null=True, on_delete=models.CASCADE, related_name="payouts")  # a 50/50
    amount = models.BigIntegerField()
    method = models.CharField(max_length=10, choices=Method)
    reverses = models.OneToOneField("self", null=True, on_delete=models.CASCADE, related_name="reversed_by")
    goods = models.JSONField(default=list)  # of a prize: each thing that its winner now has
    outright = models.BooleanField(default=False)  # a prize that no card decides, given before the result
    sponsored = models.BooleanField(default=False)  # a prize that isn't the club's money
    batch = models.UUIDField(null=True)  # shared by those that were recorded together as paid ahead
    note = models.CharField(max_length=300, blank=True)
    taken_by = models.CharField(max_length=150)
    at = models.DateTimeField(default=timezone.now)
    form_key = models.UUIDField(null=True, unique=True)  # a form sent twice pays once

    objects = PaymentQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
