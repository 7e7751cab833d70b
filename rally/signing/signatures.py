"""Taking one person's signature, or their guardian's."""

from dataclasses import dataclass
from typing import Any

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import PassengerSignature, Person, Rally, Signature, Signers
from rally.web.fingerprint import fingerprint
from rally.words import words


@dataclass(frozen=True)
class Signed:
    kind: Signature.Kind
    mark: str = ""
    guardian: str = ""  # the name of whoever signed for a minor


def what_is_signed(rally: Rally, person: Person) -> str:
    """A page sends it back, so that nobody signs under a name or a wording that they didn't see."""
    return fingerprint(person.name, person.minor, rally.signers, rally.waiver)


def sign_for(person: Person, signed: Signed, *, by: Actor, seen: str = "") -> bool:
    """Gives whether it was stored: a signature that counts is never replaced.

    A guardian's signature also marks the person as a minor.
    """
    car = person.car
    with changing(car.rally) as log:
        rally, row = car.rally, Person.objects.filter(pk=person.pk)
        if not row.who_sign().exists():
            raise Refused(f"{person.name} doesn’t need to sign any more.")
        if not (now := row.yet_to_sign().select_related("car").first()):
            return False
        if seen and seen != what_is_signed(rally, now):
            raise Refused(
                "The name, the age or the wording has changed since that page was shown. "
                "Read it again, and then sign."
            )
        everyone = rally.signers == Signers.EVERYONE
        by_guardian = everyone and bool(signed.guardian)
        if by_guardian:
            row.update(minor=True, guardian=signed.guardian)
        elif everyone and now.minor:
            raise Refused(f"{now.name} is under 18, so a parent or guardian signs. Give their name.")
        remove_signature(now)
        store_signature(now, kind=signed.kind, mark=signed.mark, waiver=rally.waiver, by_guardian=by_guardian)
        # A guardian's name stays out of the log, which erasing doesn't reach.
        who = "guardian" if by_guardian else words.driver if now.is_driver else words.passenger
        whose = f"For {now.name}: " if by_guardian else f"{now.name}: " * everyone
        log(by, f"{who} signed", now.car, f"{whose}{signed.kind.label}")
        return True


def store_signature(person: Person, **values: Any) -> None:
    if person.is_driver:
        Signature.objects.create(car_id=person.car_id, **values)
    else:
        PassengerSignature.objects.create(person_id=person.pk, **values)


def remove_signature(person: Person) -> None:
    if person.is_driver:
        Signature.objects.filter(car=person.car_id).delete()
    else:
        PassengerSignature.objects.filter(person=person).delete()
