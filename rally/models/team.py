from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rally.models.cars import Player
from rally.models.places import OtherPlace
from rally.models.rally import Rally
from rally.models.tokens import new_token


class Role(models.TextChoices):
    ORGANIZER = "organizer", "Organizer"
    DESK = "desk", "Desk helper"
    MONITOR = "monitor", "Monitor"
    DEALER = "dealer", "Dealer"


class Duty(models.Model):
    role = models.CharField(max_length=10, choices=Role)
    checkpoint = models.PositiveSmallIntegerField(null=True)  # a monitor's

    class Meta:
        abstract = True

    @property
    def duty(self) -> str:
        return f"Monitor at checkpoint {self.checkpoint}" if self.checkpoint else self.get_role_display()


class Membership(Duty):
    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="memberships")
    plays_as = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["rally", "user"], name="one_role_per_account")]


class Pass(Duty):
    """A secret link that lets a phone in without an account."""

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="passes")
    name = models.CharField(max_length=150)
    token = models.CharField(max_length=40, default=new_token, unique=True)
    # Where in a zone its monitor stands. With none, at the checkpoint's first place.
    place = models.ForeignKey(OtherPlace, null=True, on_delete=models.SET_NULL, related_name="+")
    revoked = models.BooleanField(default=False)
    holder = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    plays_as = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        ordering = ["id"]

    def get_absolute_url(self) -> str:
        return reverse("desk_pass" if self.role == Role.DESK else "check_sheet", args=[self.token])


class Invitation(Duty):
    """A link that gives one account a role, once. The row stays, so that a dead link can say why it is."""

    class Ended(models.TextChoices):
        USED = "used"
        CANCELLED = "cancelled"

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=40, default=new_token, unique=True)
    made_at = models.DateTimeField(default=timezone.now)
    form_key = models.UUIDField(null=True)  # a form sent twice makes one link
    ended = models.CharField(max_length=10, choices=Ended, blank=True)
    used_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )

    class Meta:
        ordering = ["id"]

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])
