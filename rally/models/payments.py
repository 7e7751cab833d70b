from typing import Self

from django.db import models
from django.utils import timezone

from rally.models.cars import Car, Player
from rally.models.rally import Rally

MOST_MONEY = 1_000_000_000  # in minor units, for any one amount


class Method(models.TextChoices):
    CASH = "cash", "Cash"
    CARD = "card", "Card"
    TRANSFER = "transfer", "Transfer"
    WAIVED = "waived", "Waived"


class PaymentQuerySet(models.QuerySet["Payment"]):
    def prizes_held(self) -> Self:
        """The prize rows that stand: they neither take another back, nor have been taken back."""
        return self.filter(kind=Payment.Kind.PRIZE, reverses=None, reversed_by=None)


class Payment(models.Model):
    """Append-only: a mistake is mended by another row. Money that leaves the club is negative."""

    class Kind(models.TextChoices):
        FEE = "fee", "Fee"
        REFUND = "refund", "Refund"
        PRIZE = "prize", "Prize"
        FLOAT = "float", "Float"

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="payments")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.FEE)
    car = models.ForeignKey(Car, null=True, on_delete=models.CASCADE, related_name="payments")
    player = models.ForeignKey(Player, null=True, on_delete=models.CASCADE, related_name="payouts")
    amount = models.BigIntegerField()
    method = models.CharField(max_length=10, choices=Method)
    reverses = models.OneToOneField("self", null=True, on_delete=models.CASCADE, related_name="reversed_by")
    goods = models.JSONField(default=list)  # of a prize: each thing that its winner now has
    note = models.CharField(max_length=300, blank=True)
    taken_by = models.CharField(max_length=150)
    at = models.DateTimeField(default=timezone.now)
    form_key = models.UUIDField(null=True, unique=True)  # a form sent twice pays once

    objects = PaymentQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
