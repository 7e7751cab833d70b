"""The day's money, added up."""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Sum

from rally.fees import accounts
from rally.models import Method, Payment, Rally


@dataclass
class Takings:
    opening_float: int = 0
    taken: Counter[str] = field(default_factory=Counter)  # each of these three by method
    refunded: Counter[str] = field(default_factory=Counter)
    prizes: Counter[str] = field(default_factory=Counter)
    taken_by: Counter[tuple[str, str]] = field(default_factory=Counter)  # by name and method
    waived: int = 0
    due: int = 0  # from cars that turned up
    to_refund: int = 0

    @property
    def cash_box(self) -> int:
        cash = Method.CASH
        return self.opening_float + self.taken[cash] - self.refunded[cash] - self.prizes[cash]

    @property
    def left_for_the_club(self) -> int:
        return self.taken.total() - self.refunded.total() - self.prizes.total()


def takings(rally: Rally) -> Takings:
    totals = Takings()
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
    owed = accounts(rally)
    totals.due = sum(owed[car].due for car in rally.cars.filter(arrived=True).values_list("pk", flat=True))
    totals.to_refund = sum(account.overpaid for account in owed.values())
    return totals
