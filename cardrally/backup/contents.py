"""What a backup or the installation holds, so that the two can be told apart before a restore."""

from datetime import UTC, tzinfo
from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Count

from checkpoints.models import Slot
from rally.models import Installation, Rally


class Held(NamedTuple):
    rally: Rally
    cars: int
    cards: int


class Contents(NamedTuple):
    rallies: list[Held]  # the latest first
    owner: str

    @property
    def unfinished(self) -> list[Rally]:
        return [held.rally for held in self.rallies if not held.rally.published]

    @property
    def zone(self) -> tzinfo:
        """The club's, as far as anyone knows."""
        return self.rallies[0].rally.zone if self.rallies else UTC


def contents_of(alias: str = DEFAULT_DB_ALIAS) -> Contents:
    rallies = Rally.objects.using(alias)
    cars = dict(rallies.order_by().values_list("pk").annotate(Count("cars")))
    cards = dict(Slot.objects.using(alias).order_by().values_list("rally").annotate(Count("pk")))
    held = [Held(one, cars.get(one.pk, 0), cards.get(one.pk, 0)) for one in rallies.order_by("-date", "-pk")]
    return Contents(
        held, Installation.objects.using(alias).values_list("owner__username", flat=True).first() or ""
    )
