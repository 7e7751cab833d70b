from django.conf import settings
from django.db import models

from rally.models.tokens import new_token


class Installation(models.Model):
    """The one row that describes this copy of Card Rally."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL)
    setup_token = models.CharField(max_length=40, default=new_token)
    epoch = models.CharField(max_length=40, default=new_token)  # a restore changes it, and phones resend
    address = models.CharField(max_length=300, blank=True)  # where it was last served

    @classmethod
    def get(cls) -> "Installation":
        return cls.objects.get_or_create(pk=1)[0]
