"""The day's money, added up once for every page that shows it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Sum

from rally.fees import Account, accounts
from rally.models import Charge, Method, Payment, Rally


class CarAccount(NamedTuple):
    number: int
    arrived: bool
    withdrawn: bool
    account: Account


@dataclass
class MoneySummary:
    cars: list[CarAccount]
    opening_float: int = 0
    taken: Counter[str] = field(default_factory=Counter)  # each of these three by method
    refunded: Counter[str] = field(default_factory=Counter)
    prizes: Counter[str] = field(default_factory=Counter)
    taken_by: Counter[tuple[str, str]] = field(default_factory=Counter)  # by name and method
    sponsored: int = 0  # prizes paid with a sponsor's money, which are in none of the above

    @property
    def waived(self) -> int:
        return sum(car.account.waived for car in self.cars if car.arrived)

    @property
    def unpaid(self) -> list[int]:
        """The numbers of the cars that turned up and owe something."""
        return [car.number for car in self.cars if car.arrived and car.account.due]

    @property
    def due(self) -> int:
        return sum(car.account.due for car in self.cars if car.arrived)

    @property
    def overpaid(self) -> list[int]:
        """The numbers of the cars that the club owes a refund, whether or not they turned up."""
        return [car.number for car in self.cars if car.account.overpaid]

    @property
    def to_refund(self) -> int:
        return sum(car.account.overpaid for car in self.cars)

    @property
    def cash_box(self) -> int:
        cash = Method.CASH
        return self.opening_float + self.taken[cash] - self.refunded[cash] - self.prizes[cash]

    @property
    def raised(self) -> int:
        return self.taken.total() - self.refunded.total() - self.prizes.total()


def money_summary(rally: Rally) -> MoneySummary:
    owed = accounts(rally)
    cars = rally.cars.values_list("pk", "number", "arrived", "withdrawn")
    return _with_payments(
        rally, [CarAccount(number, came, gone, owed[pk]) for pk, number, came, gone in cars]
    )


def raised_to_show(rally: Rally) -> int | None:
    """For the public, if the organizer wants it shown and there is any."""
    return max(_with_payments(rally, []).raised, 0) or None if rally.show_raised else None


def charged_by_kind(rally: Rally) -> list[tuple[str, int]]:
    """What was sold to visitors and to the cars that came, before waivers. Each item is a kind of its own."""
    charges = rally.charges.of_those_who_came().order_by().values_list("item", "item__name", "kind")
    sums = [(*kind, int(total)) for *kind, total in charges.annotate(Sum("price")) if total]
    sums.sort(key=lambda one: (Charge.Kind.values.index(one[2]), one[0] or 0))
    return [(name or Charge.Kind(kind).label, total) for _, name, kind, total in sums]


def _with_payments(rally: Rally, cars: list[CarAccount]) -> MoneySummary:
    totals = MoneySummary(cars)
    sums = rally.payments.of_money().order_by().values_list("kind", "method", "taken_by", "sponsored")
    for kind, method, name, sponsored, total in sums.annotate(Sum("amount")):
        amount = int(total)
        if sponsored:
            totals.sponsored -= amount
        elif kind == Payment.Kind.FLOAT:
            totals.opening_float += amount
        elif kind == Payment.Kind.FEE:
            totals.taken[method] += amount
            totals.taken_by[name, method] += amount
        else:
            (totals.refunded if kind == Payment.Kind.REFUND else totals.prizes)[method] -= amount
    return totals
