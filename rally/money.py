"""The day's money, added up once for every page that shows it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Sum

from rally.fees import Account, accounts
from rally.models import Method, Payment, Rally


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
    waived: int = 0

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
    def left_for_the_club(self) -> int:
        return self.taken.total() - self.refunded.total() - self.prizes.total()


def money_summary(rally: Rally) -> MoneySummary:
    owed = accounts(rally)
    cars = rally.cars.values_list("pk", "number", "arrived", "withdrawn")
    totals = MoneySummary([CarAccount(number, came, gone, owed[pk]) for pk, number, came, gone in cars])
    sums = rally.payments.order_by().values_list("kind", "method", "taken_by").annotate(Sum("amount"))
    for kind, method, name, total in sums:
        amount = int(total)
        if method == Method.WAIVED:
            totals.waived += amount
        elif kind == Payment.Kind.FLOAT:
            totals.opening_float += amount
        elif kind == Payment.Kind.FEE:
            totals.taken[method] += amount
            totals.taken_by[name, method] += amount
        else:
            (totals.refunded if kind == Payment.Kind.REFUND else totals.prizes)[method] -= amount
    return totals
