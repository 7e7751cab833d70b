"""The prizes promised, set against what the entries bring in."""

from dataclasses import dataclass, replace

from django.db.models import Count, Sum

from rally.fees import pot
from rally.models import Prize, Rally
from scoring.prizes import on_offer


@dataclass(frozen=True)
class PlannedPrize:
    prize: Prize
    amount: int | None  # what it pays as things stand; None while it is locked
    players_short: int
    hands_short: int


@dataclass(frozen=True)
class Plan:
    players: int
    hands: int
    fees: int
    prizes: list[PlannedPrize]

    @property
    def promised(self) -> int:
        return sum(planned.amount or 0 for planned in self.prizes)

    @property
    def surplus(self) -> int:
        return max(self.fees - self.promised, 0)

    @property
    def shortfall(self) -> int:
        return max(self.promised - self.fees, 0)


def plan_prizes(rally: Rally) -> Plan:
    counts = rally.entered().aggregate(players=Count("pk"), total=Sum("hands", default=0))
    players, hands, fees = counts["players"], counts["total"], pot(rally)
    prizes = list(rally.prizes.all())
    rules = replace(rally.game_rules, prizes=tuple(prize.rule for prize in prizes), pot=fees)
    offered = iter(on_offer(rules, players=players, hands=hands))
    planned = [
        PlannedPrize(
            prize,
            next(offered).amount if prize.rule.unlocked(players, hands) else None,
            max(prize.min_players - players, 0),
            max(prize.min_hands - hands, 0),
        )
        for prize in prizes
    ]
    return Plan(players, hands, fees, planned)
