"""Marking a rally as a trial, archiving it and deleting it."""

from typing import NamedTuple

from checkpoints.models import Device
from office.records.erasing import leave_no_trace
from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Rally
from rally.money import money_summary
from rally.web.fingerprint import fingerprint


class Contents(NamedTuple):
    """What deleting a rally would lose."""

    rally: int  # its id, since a new one may have its name and address
    cars: int
    cards: int
    payments: int
    taken: int
    phones: int  # any of which may carry cards that the server hasn't seen

    @property
    def used(self) -> bool:
        return bool(self.cards or self.payments or self.phones)

    @property
    def fingerprint(self) -> str:
        return fingerprint(*self)


def contents_of(rally: Rally) -> Contents:
    return Contents(
        rally=rally.pk,
        cars=rally.cars.count(),
        cards=rally.draws.exclude(card="").count(),
        payments=rally.payments.count(),
        taken=money_summary(rally).taken.total(),
        phones=Device.objects.filter(sent_with__rally=rally).count(),
    )


def set_trial(rally: Rally, trial: bool, *, by: Actor) -> None:
    with changing(rally) as log:
        if rally.trial != trial:
            rally.trial = trial
            rally.save(update_fields=["trial"])
            log(by, "marked as a trial" if trial else "marked as a real rally")


def set_archived(rally: Rally, archived: bool, *, by: Actor) -> None:
    """Only the lists of rallies change. Every link goes on working, so a late phone loses no card."""
    with changing(rally) as log:
        if rally.archived != archived:
            rally.archived = archived
            rally.save(update_fields=["archived"])
            log(by, "rally archived" if archived else "rally taken out of the archive")


def delete_rally(rally: Rally, *, seen: str) -> None:
    """`seen` is the fingerprint of the contents that the organizer was shown."""
    with changing(rally):
        contents = contents_of(rally)
        if contents.used and not rally.trial:
            raise Refused("A rally that has been used can be deleted only if it was a trial.")
        if seen != contents.fingerprint:
            raise Refused("The rally has changed since you looked, so nothing has been deleted. Look again.")
        Rally.objects.filter(pk=rally.pk).delete()
        leave_no_trace()
