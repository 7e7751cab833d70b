"""What each car owes: its charges, less its payments."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import F, Q, Sum
from django.db.models.functions import Least

from rally import prices
from rally.models import Car, Charge, Payment, Rally

LET_OFF = Least("waived", "price")


def player_fee(rally: Rally, hands: int, *, passenger: bool = False, member: bool = False) -> int:
    """At today's prices, for hands that the car's fee doesn't include."""
    terms = prices.todays_terms(rally, prices.OF_A_FIRST_HAND)
    first = prices.first_hand_price(terms, passenger=passenger, member=member)
    return first + (hands - 1) * rally.further_hand if hands else 0


@dataclass
class Account:
    """One car's. Someone who is withdrawn owes nothing, but for what was handed over to them."""

    fees: int = 0  # all that it is charged, items too
    paid: int = 0  # less refunds
    waived: int = 0

    @property
    def due(self) -> int:
        return max(self.fees - self.paid - self.waived, 0)

    @property
    def overpaid(self) -> int:
        return max(self.paid - max(self.fees - self.waived, 0), 0)


def accounts(rally: Rally, cars: Iterable[Car] | None = None) -> defaultdict[int, Account]:
    """Accounts by the car's id: of these cars, or of all."""
    only = Q(rally=rally, car__isnull=False) if cars is None else Q(car__in=list(cars))
    found: defaultdict[int, Account] = defaultdict(Account)
    charges = Charge.objects.filter(only).standing().order_by().values_list("car")
    for car, fees, waived in charges.annotate(fees=Sum("price"), waivers=Sum(LET_OFF)):
        found[car] = Account(fees=int(fees), waived=int(waived))
    for car, paid in (
        Payment.objects.filter(only).takings().order_by().values_list("car").annotate(Sum("amount"))
    ):
        found[car].paid = int(paid)
    return found


def account_of(car: Car) -> Account:
    return accounts(car.rally, [car])[car.pk]


def pot(rally: Rally) -> int:
    """The entries of the cars that turned up, paid or not, less waivers and included items."""
    entries = rally.charges.standing().filter(
        car__arrived=True, kind__in=[*Charge.IN_THE_POT, Charge.Kind.INCLUDED]
    )
    by_car = entries.order_by().values("car").annotate(part=Sum(F("price") - LET_OFF - F("kept_from_pot")))
    return int(by_car.filter(part__gt=0).aggregate(pot=Sum("part", default=0))["pot"])
