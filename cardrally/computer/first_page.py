"""Where the browser opens. Whoever asks has shown that they can read the data folder."""

from django.conf import settings
from django.urls import reverse

from cardrally.backup.snapshots import lost_its_database
from rally.accounts import password_reset_path
from rally.models import Installation


def first_page(*, reset_password: bool) -> str:
    installation = Installation.get()
    if installation.owner is None:
        name = "first_restore" if lost_its_database() else "first_run"
        return reverse(name, args=[installation.setup_token])
    if reset_password:
        return password_reset_path(installation.owner)
    return reverse("this_computer" if settings.CHOICES.lost_port else "rallies")
