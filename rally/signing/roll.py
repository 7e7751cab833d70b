"""Each person in a car who must sign, with the signature that counts for them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from rally.models import AnySignature, Car, Person


class Signer(NamedTuple):
    person: Person
    signature: AnySignature | None


def rolls_of(cars: Iterable[Car]) -> defaultdict[int, list[Signer]]:
    """By the cars' ids, in one query."""
    awaited = Exists(Person.objects.yet_to_sign().filter(pk=OuterRef("pk")))
    people: QuerySet[Person] = Person.objects.who_sign().filter(car__in=cars)
    people = people.select_related("car__signature", "passenger_signature", "player")
    rolls = defaultdict(list)
    for one in people.annotate(awaited=awaited):
        rolls[one.car_id].append(Signer(one, None if one.awaited else one.signature))
    return rolls


def roll_of(car: Car) -> list[Signer]:
    return rolls_of([car])[car.pk]
