from django.db import models

from rally.models.rally import Rally


class PrintedPoster(models.Model):
    """One that the organizer has ticked off. Its token stays the same when its zone changes."""

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="+")
    token = models.CharField(max_length=40, unique=True)
