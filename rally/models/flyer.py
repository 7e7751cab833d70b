"""What the public page says besides the settings. Its photograph is a `Picture`."""

from django.db import models

from rally.models.rally import Rally


class Flyer(models.Model):
    rally = models.OneToOneField(Rally, on_delete=models.CASCADE, related_name="+")
    description = models.TextField(blank=True)
    timetable = models.TextField(blank=True)
    own_rules = models.TextField(blank=True)
    colour = models.CharField(max_length=7, blank=True)  # as #rrggbb, or empty for the usual green

    @classmethod
    def of(cls, rally: Rally) -> "Flyer":
        return cls.objects.filter(rally=rally).first() or cls(rally=rally)


class Sponsor(models.Model):
    """One who only gives a prize needs no row, until they get a link or a logo."""

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="+")
    name = models.CharField(max_length=100)
    link = models.CharField(max_length=500, blank=True)
    logo = models.BinaryField(default=b"")  # a PNG
    digest = models.CharField(max_length=16, blank=True)  # of the logo, and in its address

    gives_a_prize = False  # set by `sponsors_of`

    class Meta:
        ordering = ["id"]
