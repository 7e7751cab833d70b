"""How far each checkpoint has got, and whether more may still come from it."""

from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Count, F, Sum

from checkpoints.models import Device
from rally.models import Checkpoint, Rally
from rally.web.addresses import is_loopback, lan_addresses


@dataclass(frozen=True)
class CheckpointState:
    checkpoint: Checkpoint
    phones: list[Device]
    drawn: int
    expected: int

    @property
    def open_phones(self) -> list[Device]:
        return [phone for phone in self.phones if not phone.closed]

    @property
    def closed(self) -> bool:
        """One that no phone has opened isn't closed: its cards may be on paper, or on an unheard phone."""
        vouched_for = bool(self.phones) or self.checkpoint.closed or self.checkpoint.unmanned
        return vouched_for and not self.open_phones

    @property
    def last_heard(self) -> datetime | None:
        return max((phone.last_heard for phone in self.phones), default=None)


def checkpoint_states(rally: Rally) -> list[CheckpointState]:
    phones = list(Device.objects.filter(sent_with__rally=rally).select_related("sent_with"))
    playing = rally.entered()
    hands = playing.aggregate(total=Sum("hands", default=0))["total"]
    slots = playing.filter(slots__round=0, slots__hand__lte=F("hands")).order_by()
    drawn = dict(slots.values_list("slots__stop").annotate(Count("pk")))
    return [
        CheckpointState(
            checkpoint,
            [phone for phone in phones if phone.sent_with.checkpoint == checkpoint.number],
            drawn.get(checkpoint.number, 0),
            hands * cards,
        )
        for checkpoint, cards in zip(rally.checkpoints.all(), rally.cards_per_stop, strict=False)
    ]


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
