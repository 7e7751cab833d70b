"""The whole result of a rally, from its entries and its rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.hands import Entry
from scoring.prizes import (
    Award,
    Lot,
    award_others,
    award_outright,
    award_places,
    award_shared_goods,
    on_offer,
)
from scoring.ranking import Standing, TieBreak, rank
from scoring.rules import EXTRA, REDRAW, TIE_BREAK, Prize, PrizeKind, Rules


class Missing(NamedTuple):
    entry: Entry
    hand: int
    stop: int
    position: int


@dataclass(frozen=True)
class Result:
    rules: Rules
    standings: list[Standing]
    prizes: list[Prize]  # those that the entries have unlocked
    missing: list[Missing]
    to_draw: list[tuple[Entry, TieBreak]]
    awards: dict[Standing, list[Award]]  # while any card is missing, only those given outright
    lots: list[Lot]
    to_judge: Sequence[Prize] = ()

    @property
    def settled(self) -> bool:
        return not (self.missing or self.to_draw or self.lots or self.to_judge)


def score(entries: Sequence[Entry], rules: Rules) -> Result:
    prizes = on_offer(rules, players=len(entries), hands=sum(len(entry.hands) for entry in entries))
    standings = rank(entries, rules, {prize.place for prize in prizes if prize.kind == PrizeKind.PLACE})
    standing_of = {standing.entry: standing for standing in standings}
    in_order = [standing_of[entry] for entry in entries if not entry.out]
    missing = [
        Missing(standing.entry, hand.number, *spot)
        for standing in in_order
        for hand in standing.hands
        for spot in hand.owed
    ]
    to_draw = [(standing.entry, due) for standing in in_order if (due := standing.due)]

    won = award_outright(standings, prizes)
    lots: list[Lot] = []
    if not missing:
        goods, goods_lots = award_shared_goods(standings, prizes, rules)
        others, other_lots = award_others(standings, prizes)
        won, lots = [*award_places(standings, prizes, rules), *goods, *others, *won], goods_lots + other_lots
    awards: dict[Standing, list[Award]] = {}
    for standing, award in won:
        awards.setdefault(standing, []).append(award)
    given = {key for entry in entries for key in entry.awarded}
    to_judge = [prize for prize in prizes if prize.kind == PrizeKind.JUDGED and prize.key not in given]
    return Result(rules, standings, prizes, missing, to_draw, awards, lots, to_judge)


def stop_name(stop: int) -> str:
    return {TIE_BREAK: "tie-break", EXTRA: "extra card", REDRAW: "redraw"}.get(stop) or f"checkpoint {stop}"
