"""Correcting an email address. The new one gets what was meant for the old, whether or not that was sent."""

from rally.actors import Actor
from rally.amendments import change_contact
from rally.changes import Refused, changing
from rally.mail.outbox import give_up, letter_to, mailbox_of, try_again
from rally.models import Letter, Person, Rally
from rally.words import words


def change_address(person: Person, address: str, *, by: Actor) -> None:
    rally = person.car.rally
    with changing(rally):
        person = Person.objects.select_related("car").get(pk=person.pk)
        if (old := person.email) == address:
            return
        if person.car.has_left and not by.is_organizer:  # it would open their cards to the desk
            raise Refused(f"This {words.car} has left, so only an organizer can change an email address.")
        change_contact(person, phone=person.phone, email=address, by=by)
        if address:
            _owe_again(rally, person, old, address)
        if not Person.objects.filter(car__rally=rally, email__iexact=old).exists():
            give_up(rally.letters.filter(to__iexact=old))


def readdress(rally: Rally, wrong: str, right: str, *, by: Actor) -> None:
    """Wherever the rally has it."""
    with changing(rally) as log:
        for person in Person.objects.filter(car__rally=rally, email__iexact=wrong):
            change_address(person, right, by=by)
        letters = rally.letters.filter(to__iexact=wrong)
        log.changed |= bool(try_again(letters) if right.lower() == wrong.lower() else give_up(letters))


def _owe_again(rally: Rally, person: Person, old: str, new: str) -> None:
    letters = rally.letters.exclude(state=Letter.State.DROPPED).exclude(announcement__taken_down=True)
    about = ("kind", "car", "announcement")
    has = letters.filter(to__iexact=new) | letters.filter(mailbox=mailbox_of(new)).exclude(to__iexact=old)
    missed = set(letters.filter(mailbox=mailbox_of(old)).values_list(*about)) - set(has.values_list(*about))
    Letter.objects.bulk_create(
        letter_to(new, Letter.Kind(kind), rally=rally, car_id=car, announcement_id=announcement)
        for kind, car, announcement in missed
        if car in (None, person.car_id)
    )
