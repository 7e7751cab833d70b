from django.db import models

from rally.models.rally import Rally


class SpareNumber(models.Model):
    """A car number kept for blank tickets. A car gets it only when someone types it."""

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="spare_numbers")
    number = models.PositiveIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["rally", "number"], name="one_row_per_spare_number")]
