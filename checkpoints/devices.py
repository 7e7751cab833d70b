"""Which phones may still be carrying cards."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from checkpoints.models import Device, Slot
from rally.actors import Actor
from rally.changes import Log, changing, writing
from rally.models import Pass, Rally, Role
from rally.passes import duty_of

_NEWS_AFTER = timedelta(minutes=1)  # pages show "last heard" to the minute


def note_contact(sent_with: Pass, name: str, address: str) -> bool:
    """A phone has asked for its sheet. Gives whether it has closed."""
    known = sent_with.devices.filter(name=name).first()
    if known and known.address == address:
        # This raises no version, since no standings change. Pages that show the time renew themselves.
        if abs(timezone.now() - known.last_heard) >= _NEWS_AFTER:
            with writing():
                Device.objects.filter(pk=known.pk).update(last_heard=timezone.now())
        return known.closed
    if not known and sent_with.holder_id and not passes_in_use(sent_with.rally).contains(sent_with):
        return False
    with changing(sent_with.rally) as log:
        values = {"address": address, "last_heard": timezone.now()}
        device, _ = sent_with.devices.update_or_create(name=name, defaults=values)
        log.changed = True
        return device.closed


def passes_in_use(rally: Rally) -> QuerySet[Pass]:
    """An organizer may only be looking at a sheet, so their own pass is in use once it sends something."""
    organizers = rally.members.filter(role=Role.ORGANIZER).values("user")
    return rally.passes.filter(revoked=False).exclude(holder__in=organizers, devices=None)


def close_device(sent_with: Pass, name: str, ids: Collection[UUID]) -> list[UUID]:
    """Closes the phone if the server has all of its draws. Otherwise it gives those that it lacks."""
    with changing(sent_with.rally) as log:
        stored = sent_with.rally.draws.filter(drawn_at=sent_with.checkpoint or 0).values_list(
            "uuid", flat=True
        )
        lacking = sorted(set(ids) - set(stored))
        device, log.changed = sent_with.devices.get_or_create(name=name)
        if device.closed == bool(lacking):
            device.closed, device.last_heard = not lacking, timezone.now()
            device.save()
            action = "phone reopened" if lacking else "phone closed"
            log(Actor.of(sent_with), action, detail=duty_of(sent_with), backstage=True)
            _tell_who_has_not_been(sent_with, log)
        return lacking


def give_up_on(device: Device, closed: bool, *, by: Actor) -> None:
    """The organizer's word that nothing more will come from a phone, such as one that only had a look."""
    with changing(device.sent_with.rally) as log:
        if Device.objects.filter(pk=device.pk, closed=not closed).update(closed=closed):
            detail = f"{device.sent_with.name}, {duty_of(device.sent_with)}"
            log(by, "phone marked closed" if closed else "phone reopened", detail=detail, backstage=True)
            _tell_who_has_not_been(device.sent_with, log)


def _tell_who_has_not_been(sent_with: Pass, log: Log) -> None:
    """Their tickets lead to this checkpoint. The many that have been there needn't be drawn again."""
    rally, stop = sent_with.rally, sent_with.checkpoint
    if stop:
        been = Slot.objects.filter(rally=rally, round=0, stop=stop).values("player")
        lacking = rally.entered().filter(car__back_at=None).exclude(pk__in=been)
        log.also_concerns(lacking.values_list("code", flat=True))
