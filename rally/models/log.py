from django.db import models
from django.utils import timezone

from rally.models.rally import Rally

EVERY_CAR = 0


class LogEntry(models.Model):
    """Who changed what, when and why. It holds no contact details, so those can be erased."""

    class Kind(models.TextChoices):
        """For the entries that code looks for. The action and the detail are only for people to read."""

        NEW_CARD = "new_card"  # a card went into an empty slot, and nothing else happened
        PUBLISHED = "published"

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    by = models.CharField(max_length=150)
    kind = models.CharField(max_length=10, choices=Kind, blank=True)
    action = models.CharField(max_length=60)
    about = models.CharField(max_length=20, blank=True)  # a player's code or a car's number
    detail = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    own_hand = models.BooleanField(default=False)
    # The number of the car whose tickets it may change. Empty if no ticket shows it.
    news_for = models.PositiveIntegerField(null=True, default=EVERY_CAR)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["rally", "news_for", "id"], name="latest_news")]
