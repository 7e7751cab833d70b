"""How far each checkpoint has got, and whether more may still come from it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Count, F, Sum

from checkpoints.devices import passes_in_use
from checkpoints.models import STAMP_POSITION, Device
from rally.models import Checkpoint, Collects, Pass, Rally
from rally.sites import Site, sites_at, title_of
from rally.web.addresses import is_loopback, lan_addresses


@dataclass(frozen=True)
class PlaceState:
    site: Site
    phones: list[Device]
    passes_in_use: Iterable[Pass]  # the whole rally's, fetched once if any page asks

    @property
    def passes(self) -> list[Pass]:
        return [held for held in self.passes_in_use if self.site.is_post_of(held)]

    @property
    def unheard(self) -> bool:
        """Its cards may be on paper, or on a phone that has had no signal."""
        # In a zone, a revoked pass may be from a place that has been removed.
        vouching = [phone for phone in self.phones if not (self.site.letter and phone.sent_with.revoked)]
        return self.site.has_monitor and not vouching


@dataclass(frozen=True)
class CheckpointState:
    checkpoint: Checkpoint
    phones: list[Device]
    drawn: int
    expected: int
    places: list[PlaceState]

    def __str__(self) -> str:
        return title_of(self.checkpoint)

    @property
    def staffed(self) -> bool:
        return self.checkpoint.number in self.checkpoint.rally.staffed_stops

    @property
    def counts(self) -> str:
        """What `drawn` and `expected` are numbers of."""
        rally = self.checkpoint.rally
        if not (rally.stamped and self.places):
            return rally.words.cards
        return "tokens" if rally.collects == Collects.TOKENS else "stamps"

    @property
    def open_phones(self) -> list[Device]:
        return [phone for phone in self.phones if not phone.closed]

    @property
    def has_monitor(self) -> bool:
        return any(place.site.has_monitor for place in self.places)

    @property
    def has_poster(self) -> bool:
        return any(place.site.has_poster for place in self.places)

    @property
    def unheard_places(self) -> list[Site]:
        return [place.site for place in self.places if place.unheard]

    @property
    def unstaffed_places(self) -> list[Site]:
        """Those that need a monitor, and have no pass."""
        return [place.site for place in self.places if place.site.has_monitor and not place.passes]

    @property
    def closed(self) -> bool:
        """Nothing more will come: a phone or the organizer vouches for each monitor, and no phone is open."""
        return (self.checkpoint.closed or not self.unheard_places) and not self.open_phones

    @property
    def last_heard(self) -> datetime | None:
        return max((phone.last_heard for phone in self.phones), default=None)


def all_in(states: Iterable[CheckpointState]) -> bool:
    return all(state.drawn >= state.expected for state in states)


def checkpoint_states(rally: Rally) -> list[CheckpointState]:
    phones = list(Device.objects.filter(sent_with__rally=rally).select_related("sent_with"))
    passes, playing = passes_in_use(rally), rally.entered()
    hands = playing.aggregate(total=Sum("hands", default=0))["total"]
    slots = playing.filter(slots__round=0, slots__hand__lte=F("hands")).order_by()
    cards: Counter[int] = Counter()
    stamps: Counter[int] = Counter()
    for stop, position, count in slots.values_list("slots__stop", "slots__position").annotate(Count("pk")):
        (stamps if position == STAMP_POSITION else cards)[stop] += count

    def state_of(checkpoint: Checkpoint, each: int) -> CheckpointState:
        number = checkpoint.number
        here = [phone for phone in phones if phone.sent_with.checkpoint == number]
        places = [
            PlaceState(site, [phone for phone in here if site.is_post_of(phone.sent_with)], passes)
            for site in sites_at(checkpoint)
        ]
        if rally.stamped and number in rally.road_stops:
            return CheckpointState(checkpoint, here, stamps[number], hands, places)
        return CheckpointState(checkpoint, here, cards[number], hands * each, places)

    return list(map(state_of, rally.checkpoints.prefetch_related("other_places"), rally.cards_per_stop))


def stranded_phones(states: list[CheckpointState], address: str) -> list[Device]:
    """Open phones that keep their cards under an address which no longer leads to this server."""
    port = urlsplit(address).port
    reachable = {address, *(f"http://{host}:{port}" for host in (lan_addresses() if settings.LAN else []))}
    return [
        phone
        for state in states
        for phone in state.open_phones
        if phone.address and phone.address not in reachable and not is_loopback(phone.address)
    ]
