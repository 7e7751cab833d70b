"""Registration from a phone."""

from django.db import models
from django.utils import timezone

from rally.models.cars import Car
from rally.models.rally import Rally
from rally.models.tokens import new_token


class RegistrationSettings(models.Model):
    rally = models.OneToOneField(Rally, on_delete=models.CASCADE, related_name="+")
    open = models.BooleanField(default=False)
    cap = models.PositiveIntegerField(null=True, blank=True)  # in cars, however they came in
    payment_link = models.CharField(max_length=500, blank=True)

    @classmethod
    def of(cls, rally: Rally) -> "RegistrationSettings":
        """A rally that has none stored is closed."""
        return cls.objects.filter(rally=rally).first() or cls(rally=rally)


class Registration(models.Model):
    """A car that its driver entered. The token opens their own page, and staff are never shown it."""

    car = models.OneToOneField(Car, on_delete=models.CASCADE, related_name="registration")
    token = models.CharField(max_length=40, default=new_token, unique=True)
    at = models.DateTimeField(default=timezone.now)
