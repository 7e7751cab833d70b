"""The installation's owner, and links for a new password."""

from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from rally.changes import Refused
from rally.models import Installation, Role

LOGIN_BACKEND = "django.contrib.auth.backends.ModelBackend"


def first_run_path() -> str | None:
    installation = Installation.get()
    return None if installation.owner_id else reverse("first_run", args=[installation.setup_token])


def become_owner(user: User) -> None:
    if not Installation.objects.filter(owner=None).update(owner=user):
        raise Refused("This link has been used. Log in instead.")


def is_owner(user: User) -> bool:
    return Installation.objects.filter(owner=user).exists()


def may_create_rallies(user: User) -> bool:
    return is_owner(user) or user.memberships.filter(role=Role.ORGANIZER).exists()


def password_reset_path(user: User) -> str:
    """It works once, and for three days."""
    account = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset_password", args=[account, default_token_generator.make_token(user)])
