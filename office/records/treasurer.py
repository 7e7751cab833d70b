"""The treasurer's report: what the entries should have brought in, set against the money that moved."""

from dataclasses import dataclass, field

from checkpoints.standings import standings_of
from finish.payouts import Payout, payouts
from rally.models import Method, Rally
from rally.money import MoneySummary, money_summary

Sums = list[tuple[str, int]]  # lines that add up to the last one


@dataclass
class Report:
    totals: MoneySummary
    payouts: list[Payout]
    cars: int = 0
    fees: int = 0
    waived: int = 0
    paid_ahead: int = 0  # by cars that never came
    owing: list[tuple[int, int]] = field(default_factory=list)  # each with the car's number
    overpaid: list[tuple[int, int]] = field(default_factory=list)

    @property
    def entry_sums(self) -> Sums:
        """Worked out from the entries. The last line is what `method_sums` gets from the payments."""
        return _added_up(
            "Fees kept",
            ("Fees of the cars that came", self.fees),
            ("Waived", -self.waived),
            ("Still due", -sum(amount for _, amount in self.owing)),
            ("Paid too much, and not refunded", sum(amount for _, amount in self.overpaid)),
            ("Paid by cars that didn’t come", self.paid_ahead),
        )

    @property
    def method_sums(self) -> Sums:
        taken, refunded = self.totals.taken, self.totals.refunded
        methods = [method for method in Method if method != Method.WAIVED]
        return _added_up(
            "Fees kept",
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
            "Left for the club",
            self.method_sums[-1],
            *((f"Prizes paid by {method}", -paid) for method, paid in self.totals.prizes.items() if paid),
        )

    @property
    def taken_by(self) -> list[tuple[tuple[str, str], int]]:
        return sorted(self.totals.taken_by.items())

    @property
    def prizes_owed(self) -> int:
        return sum(payout.to_pay for payout in self.payouts)

    @property
    def sections(self) -> dict[str, Sums]:
        return {
            "What the entries come to": self.entry_sums,
            "How it was paid": self.method_sums,
            "The cash box": self.cash_sums,
            "The club’s share": self.club_sums,
        }


def treasurers_report(rally: Rally) -> Report:
    report = Report(money_summary(rally), payouts(rally, standings_of(rally)))
    for number, arrived, withdrawn, account in report.totals.cars:
        if not arrived:
            report.paid_ahead += account.paid
            continue
        report.cars += not withdrawn
        report.fees += account.fees
        report.waived += min(account.waived, account.fees)
        report.owing += [(number, account.due)] * bool(account.due)
        report.overpaid += [(number, account.overpaid)] * bool(account.overpaid)
    return report


def _added_up(total: str, *lines: tuple[str, int]) -> Sums:
    return [*lines, (total, sum(amount for _, amount in lines))]
