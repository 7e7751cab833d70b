"""The places of a checkpoint, as pages and paper name them. A checkpoint with several is a zone."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from django.utils.text import get_text_list

from rally.models import Checkpoint, OtherPlace, Pass, Place, Rally

MAX_PLACES = 10  # in one zone


@dataclass(frozen=True)
class Site:
    """A place, with where it belongs."""

    checkpoint: Checkpoint
    place: Place
    letter: str  # tells a zone's pins apart, and is empty where there is one place

    def __str__(self) -> str:
        return f"Checkpoint {self.checkpoint.number}" + (f": {self.place.place}" if self.place.place else "")

    @property
    def other(self) -> OtherPlace | None:
        """What a pass for it holds."""
        return self.place if isinstance(self.place, OtherPlace) else None

    @property
    def key(self) -> str:
        """`3`, and `3.2` for another place there. Pins, forms and links know it by this."""
        return f"{self.checkpoint.number}" + (f".{self.other.number}" if self.other else "")

    @property
    def sign(self) -> str:
        return f"{self.checkpoint.number}{self.letter}"

    @property
    def name_in_zone(self) -> str:
        return (self.place.place or f"place {self.sign}") if self.letter else ""

    @property
    def staffed(self) -> bool:
        return self.checkpoint.number in self.checkpoint.rally.staffed_stops

    @property
    def has_poster(self) -> bool:
        return self.staffed and self.place.unmanned

    @property
    def has_monitor(self) -> bool:
        return self.staffed and not self.place.unmanned

    def is_post_of(self, held: Pass) -> bool:
        return (held.checkpoint, held.place_id) == (self.checkpoint.number, self.other and self.other.pk)


def sites_at(checkpoint: Checkpoint) -> list[Site]:
    """The finish has none, even when it is the last checkpoint."""
    places = checkpoint.places if checkpoint.number in checkpoint.rally.road_stops else []
    letters = ascii_lowercase if len(places) > 1 else [""]
    return [Site(checkpoint, place, letter) for place, letter in zip(places, letters, strict=False)]


def sites_of(rally: Rally) -> list[Site]:
    return [site for one in rally.checkpoints.prefetch_related("other_places") for site in sites_at(one)]


def post_of(held: Pass, sites: Sequence[Site]) -> Site | None:
    return next((site for site in sites if site.is_post_of(held)), None)


def title_of(checkpoint: Checkpoint) -> str:
    """`Checkpoint 2: Bakery, Florist or Bookshop`."""
    sites = sites_at(checkpoint)
    if len(sites) == 1:
        return str(checkpoint)
    names = get_text_list([site.name_in_zone for site in sites], "or") or "the finish"
    return f"Checkpoint {checkpoint.number}: {names}"
