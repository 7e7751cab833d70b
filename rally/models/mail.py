"""Announcements, and the outbox."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models.functions import Now
from django.utils import timezone

from rally.models.cars import Car
from rally.models.rally import Rally


class Announcement(models.Model):
    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="announcements")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    public = models.BooleanField(default=False)  # on the rally's page, as well as on every ticket
    taken_down = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]


class LetterQuerySet(models.QuerySet["Letter"]):
    def waiting(self) -> Self:
        return self.filter(state=Letter.State.WAITING)

    def due(self) -> Self:
        return self.waiting().filter(models.Q(next_try=None) | models.Q(next_try__lte=Now()))

    def delayed(self) -> Self:
        return self.waiting().exclude(problem="")

    def failed(self) -> Self:
        return self.filter(state=Letter.State.FAILED)

    def unsent(self) -> Self:
        return self.waiting() | self.failed()

    def in_trouble(self) -> Self:
        return self.delayed() | self.failed()


class Letter(models.Model):
    """An email that is owed. It is worded as it goes, so it is true then, and no secret link is stored."""

    class Kind(models.TextChoices):
        CONFIRMATION = "confirmation", "Confirmation"
        TICKETS = "tickets", "Tickets again"
        ANNOUNCEMENT = "announcement", "Announcement"
        PASSWORD = "password", "Password link"
        TEST = "test", "Test"

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"  # the mail server has taken it
        FAILED = "failed"  # until someone tries it again
        DROPPED = "dropped"  # it is no longer true, or no longer wanted

    kind = models.CharField(max_length=12, choices=Kind)
    to = models.CharField(max_length=254)
    mailbox = models.CharField(max_length=254, db_index=True)  # the same for each spelling of `to`
    # What it is about.
    rally = models.ForeignKey(Rally, null=True, on_delete=models.CASCADE, related_name="letters")
    car = models.ForeignKey(Car, null=True, on_delete=models.CASCADE, related_name="letters")
    announcement = models.ForeignKey(
        Announcement, null=True, on_delete=models.CASCADE, related_name="letters"
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, related_name="+")

    made_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    problem = models.CharField(max_length=500, blank=True)  # why it hasn't gone
    tries = models.PositiveIntegerField(default=0)
    unanswered = models.PositiveSmallIntegerField(default=0)  # tries after which it may or may not have gone
    next_try = models.DateTimeField(null=True)  # by the database's clock, which all hosts share; or at once

    objects = LetterQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
