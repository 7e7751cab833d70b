from django.db import models

from rally.models.tokens import new_token


class Place(models.Model):
    """Somewhere to visit. A checkpoint is its own first place, and a zone has others beside it."""

    place = models.CharField(max_length=100, blank=True)  # its name
    address = models.CharField(max_length=200, blank=True)
    unmanned = models.BooleanField(default=False)  # it has a poster, and no monitor
    poster_token = models.CharField(max_length=40, default=new_token, unique=True)

    class Meta:
        abstract = True


class OtherPlace(Place):
    checkpoint = models.ForeignKey("rally.Checkpoint", on_delete=models.CASCADE, related_name="other_places")
    number = models.PositiveSmallIntegerField()  # within its checkpoint, from 2

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["checkpoint", "number"], name="one_place_per_number")]

    def __str__(self) -> str:
        return f"Checkpoint {self.checkpoint.number}: {self.place}"


class RemovedPlace(Place):
    """Kept so that it can be put back with the poster that was printed for it."""

    checkpoint = models.ForeignKey("rally.Checkpoint", on_delete=models.CASCADE, related_name="+")
    pin = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]
