"""A message to everyone: on each ticket and, if the organizer wishes, by email."""

from datetime import timedelta

from django.db.models.functions import Now

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.mail.outbox import give_up, letter_to, mailbox_of, post_all, reachable
from rally.models import Announcement, Letter, Rally
from rally.per_version import PerVersion

SECOND_THOUGHTS = 60  # seconds before its emails start, in which it can be taken down unseen
_standing: PerVersion[list[Announcement]] = PerVersion()


def announcements_of(rally: Rally) -> list[Announcement]:
    """The newest first. Every ticket asks."""
    return _standing.get(rally, lambda rally: list(rally.announcements.filter(taken_down=False)))


def addresses_of(rally: Rally) -> list[str]:
    """One for each mailbox, however many entries give it."""
    return list({mailbox_of(address): address for address, _ in reachable(rally)}.values())


def announce(rally: Rally, text: str, *, public: bool = False, email: bool = False, by: Actor) -> None:
    with changing(rally) as log:
        if rally.announcements.filter(text=text, taken_down=False).exists():
            raise Refused("That has been announced already. To announce it again, take it down first.")
        made = rally.announcements.create(text=text, public=public)
        if email:
            post_all(
                letter_to(address, Letter.Kind.ANNOUNCEMENT, rally=rally, announcement=made)
                for address in addresses_of(rally)
            )
            made.letters.update(next_try=Now() + timedelta(seconds=SECOND_THOUGHTS))
        log(by, "announced and emailed" if email else "announced", detail=text)


def take_down(announcement: Announcement, *, by: Actor) -> int:
    """Gives how many of its emails were stopped."""
    with changing(announcement.rally) as log:
        if Announcement.objects.filter(pk=announcement.pk, taken_down=False).update(taken_down=True):
            log(by, "announcement taken down", detail=announcement.text)
        return give_up(announcement.letters.all())
