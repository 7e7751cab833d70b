from django.db import models
from django.utils import timezone


class Attempt(models.Model):
    """One try at something that is throttled. It is a row so that every app process counts the same."""

    key = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["key", "at"], name="attempts_by_key")]
