"""The whole result of a rally, from its entries and its rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.hands import Entry
from scoring.prizes import Award, Lot, award_others, award_places, on_offer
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
    awards: dict[Standing, list[Award]]  # empty while any card is missing
    lots: list[Lot]

    @property
    def settled(self) -> bool:
        return not (self.missing or self.to_draw or self.lots)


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

    awards: dict[Standing, list[Award]] = {}
    lots: list[Lot] = []
    if not missing:
        others, lots = award_others(standings, prizes)
        for standing, award in (*award_places(standings, prizes, rules), *others):
            awards.setdefault(standing, []).append(award)
    return Result(rules, standings, prizes, missing, to_draw, awards, lots)


def stop_name(stop: int) -> str:
    return {TIE_BREAK: "tie-break", EXTRA: "extra card", REDRAW: "redraw"}.get(stop) or f"checkpoint {stop}"
