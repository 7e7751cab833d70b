"""Putting right someone's age, or a signature that isn't theirs."""

from rally.actors import Actor
from rally.amendments import check_may_amend, read_afresh
from rally.changes import Refused, changing
from rally.models import Person
from rally.signing.signatures import remove_signature
from rally.web.fingerprint import fingerprint


def set_minor(person: Person, minor: bool, *, by: Actor) -> None:
    """A signature that no longer counts is kept, so undoing a wrong tick makes it count again."""
    with changing(person.car.rally) as log:
        read_afresh(person)
        if Person.objects.filter(pk=person.pk).exclude(minor=minor).update(minor=minor):
            log(by, "marked as under 18" if minor else "marked as 18 or over", person.car, person.name)


def which_signature(person: Person) -> str:
    return fingerprint(person.signature and person.signature.signed_at.isoformat())


def take_back_signature(person: Person, *, seen: str, by: Actor, reason: str = "") -> None:
    """`seen` says which signature the page showed."""
    car = person.car
    with changing(car.rally) as log:
        now = Person.objects.filter(pk=person.pk).first()
        if not (now and now.signature):
            return
        if seen != which_signature(now):
            raise Refused(f"There is a newer signature for {now.name}, and it was kept. Look at it first.")
        check_may_amend(car, by, reason)
        remove_signature(now)
        log(by, "signature taken back", car, now.name, reason=reason)
