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
    note = models.CharField(max_length=300, blank=True)
    taken_by = models.CharField(max_length=150)
    at = models.DateTimeField(default=timezone.now)
    form_key = models.UUIDField(null=True, unique=True)  # a form sent twice pays once

    class Meta:
        ordering = ["id"]
