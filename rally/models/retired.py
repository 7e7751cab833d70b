"""Numbers and codes that are out of use for good. One may still be on a ticket, or on a phone's roster."""

from django.db import models

from rally.models.cars import Car
from rally.models.rally import Rally


class RetiredNumber(models.Model):
    """A number that a car had before it was given another."""

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="retired_numbers")
    number = models.PositiveIntegerField()
    car = models.ForeignKey(Car, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rally", "number"], name="one_row_per_retired_number")]


class RetiredCode(models.Model):
    """The code of a player who was entered by mistake."""

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="retired_codes")
    code = models.CharField(max_length=6)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rally", "code"], name="one_row_per_retired_code")]
