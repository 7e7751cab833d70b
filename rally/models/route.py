"""The route, and the pictures on the public page. They are rows, so that a backup holds them."""

from django.db import models

from rally.models.rally import Rally


class Route(models.Model):
    """What the organizer wrote and placed. It outlasts a change of route file."""

    rally = models.OneToOneField(Rally, on_delete=models.CASCADE, related_name="+")
    directions = models.TextField(blank=True)
    pins = models.JSONField(default=dict)  # [latitude, longitude] by "start", a site's key or "finish"
    names = models.JSONField(default=dict)  # the names that waypoints gave, which other waypoints may replace


class Track(models.Model):
    """What is kept of a route file."""

    rally = models.OneToOneField(Rally, on_delete=models.CASCADE, related_name="+")
    lines = models.JSONField()  # each a list of [latitude, longitude]
    waypoints = models.JSONField()  # each [name, latitude, longitude]; only organizers see them
    metres = models.PositiveBigIntegerField()
    straight = models.BooleanField()  # the lines join a route's points, and don't follow the roads
    removed = models.BooleanField(default=False)


class Picture(models.Model):
    class Kind(models.TextChoices):
        MAP = "map", "map picture"
        LOGO = "logo", "logo"
        PHOTO = "photo", "photograph"

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    data = models.BinaryField()
    content_type = models.CharField(max_length=20)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    digest = models.CharField(max_length=16)  # in its address, so that phones can keep it for good
    removed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rally", "kind"], name="one_picture_per_kind")]
