"""The treasurer's report: what was sold, set against the money that moved."""

from dataclasses import dataclass, field

from checkpoints.standings import standings_of
from finish.payouts import Payout, payouts
from rally.items.raffles import Raffle, raffles_of
from rally.items.stock import ItemOrder, orders_of
from rally.models import Method, Rally
from rally.money import MoneySummary, charged_by_kind, money_summary
from rally.words import words

Sums = list[tuple[str, int]]  # lines that add up to the last one


@dataclass
class Report:
    totals: MoneySummary
    payouts: list[Payout]
    sold: Sums
    raffles: list[Raffle]
    orders: list[ItemOrder]
    cause: str
    cars: int = 0
    paid_ahead: int = 0  # by cars that never came
    owing: list[tuple[int, int]] = field(default_factory=list)  # each with the car's number
    overpaid: list[tuple[int, int]] = field(default_factory=list)

    @property
    def entry_sums(self) -> Sums:
        """Worked out from the entries. The last line is what `method_sums` gets from the payments."""
        return _added_up(
            "Takings kept",
            *self.sold,
            ("Waived", -self.totals.waived),
            ("Still due", -sum(amount for _, amount in self.owing)),
            ("Paid too much, and not refunded", sum(amount for _, amount in self.overpaid)),
            (f"Paid by {words.cars} that didn’t come", self.paid_ahead),
        )

    @property
    def method_sums(self) -> Sums:
        taken, refunded = self.totals.taken, self.totals.refunded
        methods = Method.of_money()
        return _added_up(
            "Takings kept",
            *((f"Taken by {method}", taken[method]) for method in methods),
            *((f"Refunded by {method}", -refunded[method]) for method in methods if refunded[method]),
        )

    @property
    def cash_sums(self) -> Sums:
        totals = self.totals
        return _added_up(
            "Should be in the cash box",
            ("Opening float", totals.opening_float),
            ("Cash taken", totals.taken[Method.CASH]),
            ("Cash refunded", -totals.refunded[Method.CASH]),
            ("Prizes paid in cash", -totals.prizes[Method.CASH]),
        )

    @property
    def club_sums(self) -> Sums:
        return _added_up(
            f"Raised for {self.cause}" if self.cause else "Left for the club",
            self.method_sums[-1],
            *((f"Prizes paid by {method}", -paid) for method, paid in self.totals.prizes.items() if paid),
        )

    @property
    def taken_by(self) -> list[tuple[tuple[str, str], int]]:
        return sorted(self.totals.taken_by.items())

    @property
    def prizes_owed(self) -> int:
        """By the club."""
        raffles = sum(raffle.prize for raffle in self.raffles if not raffle.payout)
        return raffles + sum(max(payout.left[False], 0) for payout in self.payouts)

    @property
    def sponsors_sums(self) -> Sums:
        won = sum(payout.sponsored for payout in self.payouts)
        paid = self.totals.sponsored
        return (
            _added_up("Won, and not the club’s money", ("Paid", paid), ("Still to pay", won - paid))
            if won or paid
            else []
        )

    @property
    def sections(self) -> dict[str, Sums]:
        sections = {
            "What was sold": self.entry_sums,
            "How it was paid": self.method_sums,
            "The cash box": self.cash_sums,
            "What was raised" if self.cause else "The club’s share": self.club_sums,
            "Sponsors’ prizes": self.sponsors_sums,
        }
        return {heading: sums for heading, sums in sections.items() if sums}


def treasurers_report(rally: Rally) -> Report:
    report = Report(
        money_summary(rally),
        payouts(rally, standings_of(rally)),
        charged_by_kind(rally),
        raffles_of(rally),
        orders_of(rally),
        rally.cause,
    )
    for number, arrived, withdrawn, account in report.totals.cars:
        if not arrived:
            report.paid_ahead += account.paid
            continue
        report.cars += not withdrawn
        report.owing += [(number, account.due)] * bool(account.due)
        report.overpaid += [(number, account.overpaid)] * bool(account.overpaid)
    return report


def _added_up(total: str, *lines: tuple[str, int]) -> Sums:
    return [*lines, (total, sum(amount for _, amount in lines))]
