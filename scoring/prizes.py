"""Which prizes are on offer, what each is worth, and who has won them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from scoring.ranking import Standing
from scoring.rules import Prize, PrizeKind, Rules, Ties


@dataclass(frozen=True)
class Award:
    title: str
    amount: int
    goods: str = ""
    for_a_place: bool = True  # alone or shared; false for the worst hand and door prizes
    sponsored: int = 0  # how much of the amount a sponsor gives


@dataclass(frozen=True)
class Lot:
    """A prize that waits to be drawn by lot."""

    title: str
    candidates: list[Standing]


def on_offer(rules: Rules, *, players: int, hands: int) -> list[Prize]:
    """The prizes that this many entries unlock, with each share of the pot turned into money."""
    prizes = [prize for prize in rules.prizes if prize.unlocked(players, hands)]
    shares = [prize.share for prize in prizes]
    parts = divide(rules.pot * sum(shares) // 100, shares)
    return [replace(prize, amount=prize.amount + part) for prize, part in zip(prizes, parts, strict=True)]


def divide(amount: int, weights: Sequence[int]) -> list[int]:
    """Parts that add up to the amount. Odd cents go to the largest remainders, then to the earliest."""
    whole = sum(weights) or 1
    parts = [amount * weight // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda index: -(amount * weights[index] % whole))
    for index in by_remainder[: amount - sum(parts)]:
        parts[index] += 1
    return parts


def award_places(
    standings: Sequence[Standing], prizes: Sequence[Prize], rules: Rules
) -> Iterator[tuple[Standing, Award]]:
    ranked_prizes = [prize for prize in prizes if prize.kind == PrizeKind.PLACE]
    for place, level in groupby(standings, key=lambda standing: standing.place):
        if place is None:
            return
        group = list(level)
        touched = [prize for prize in ranked_prizes if place <= prize.place < place + len(group)]
        if len(group) == 1:
            yield from ((group[0], _award(prize)) for prize in touched)
        elif touched and rules.ties == Ties.SPLIT:
            title = f"{Prize(place=place).title}, shared"
            parts = divide(sum(prize.amount for prize in touched), [1] * len(group))
            given = divide(sum(prize.amount for prize in touched if prize.sponsor), [1] * len(group))
            for standing, part, sponsored in zip(group, parts, given, strict=True):
                yield standing, Award(title, part, sponsored=sponsored)


def award_others(
    standings: Sequence[Standing], prizes: Sequence[Prize]
) -> tuple[list[tuple[Standing, Award]], list[Lot]]:
    """The worst hand and the door prizes, and the lots still to draw for them."""
    present = [standing for standing in standings if not standing.entry.out]
    won: list[tuple[Standing, Award]] = []
    lots: list[Lot] = []
    door_winners: set[Standing] = set()
    others = sorted((prize for prize in prizes if prize.kind != PrizeKind.PLACE), key=_lot_order)
    doors = {prize.title for prize in others if prize.kind == PrizeKind.DOOR}
    for title, same_lot in groupby(others, key=lambda prize: prize.title):
        together = list(same_lot)
        is_door = together[0].kind == PrizeKind.DOOR
        candidates = [one for one in present if one not in door_winners] if is_door else worst_hands(present)
        winners = [one for one in candidates if title in one.entry.lots]
        # Lots can be drawn in any order, and whoever has won a later door prize is out of this one.
        winners = winners or [one for one in candidates if not (is_door and one.entry.lots & doors)]
        if len(winners) == 1:
            won += [(winners[0], _award(prize)) for prize in together]
            door_winners.update(winners if is_door else ())
        elif winners:
            lots.append(Lot(title, winners))
    return won, lots


def _lot_order(prize: Prize) -> int:
    return prize.place if prize.kind == PrizeKind.DOOR else 0


def worst_hands(standings: Sequence[Standing]) -> list[Standing]:
    """Who holds the lowest full hand. A short one can't win, or it would pay to miss a stop."""
    lowest = {
        standing: min(values)
        for standing in standings
        if (values := [hand.value for hand in standing.hands if hand.value and not hand.short])
    }
    worst = min(lowest.values(), default=None)
    return [standing for standing, value in lowest.items() if value == worst]


def _award(prize: Prize) -> Award:
    return Award(
        prize.title,
        prize.amount,
        prize.goods,
        prize.kind == PrizeKind.PLACE,
        prize.amount if prize.sponsor else 0,
    )
