"""Which prizes are on offer, what each is worth, and who has won them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from scoring.hands import Played
from scoring.ranking import Standing
from scoring.rules import NUMBERED, Prize, PrizeKind, Rules, Ties


@dataclass(frozen=True)
class Award:
    title: str
    amount: int
    goods: str = ""
    for_a_place: bool = True  # alone or shared; false for the worst hand and door prizes
    sponsored: int = 0  # how much of the amount a sponsor gives
    outright: bool = False  # no card can take it away, so it can be handed over at once
    for_the_worst: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Lot:
    """A prize that waits to be drawn by lot."""

    title: str
    candidates: list[Standing]


Won = list[tuple[Standing, Award]]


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


def prizes_touched(
    standings: Sequence[Standing], prizes: Sequence[Prize]
) -> Iterator[tuple[list[Standing], list[Prize]]]:
    """Each player or level group whose places win anything, with those prizes."""
    ranked_prizes = [prize for prize in prizes if prize.kind == PrizeKind.PLACE]
    last = max((prize.place for prize in ranked_prizes), default=0)
    for place, level in groupby(standings, key=lambda standing: standing.place):
        if place is None or place > last:
            return
        group = list(level)
        if touched := [prize for prize in ranked_prizes if place <= prize.place < place + len(group)]:
            yield group, touched


def award_places(
    standings: Sequence[Standing], prizes: Sequence[Prize], rules: Rules
) -> Iterator[tuple[Standing, Award]]:
    for group, touched in prizes_touched(standings, prizes):
        cash = sum(prize.amount for prize in touched)
        if len(group) == 1:
            yield from ((group[0], _award(prize)) for prize in touched)
        elif rules.ties == Ties.SPLIT and (cash or not any(prize.goods for prize in touched)):
            title = f"{Prize(place=group[0].place or 0).title}, shared"
            parts = divide(cash, [1] * len(group))
            given = divide(sum(prize.amount for prize in touched if prize.sponsor), [1] * len(group))
            for standing, part, sponsored in zip(group, parts, given, strict=True):
                yield standing, Award(title, part, sponsored=sponsored)


def award_shared_goods(
    standings: Sequence[Standing], prizes: Sequence[Prize], rules: Rules
) -> tuple[Won, list[Lot]]:
    """Where prizes are split, the goods go by lot among those who are level."""
    won: Won = []
    lots: list[Lot] = []
    for group, touched in prizes_touched(standings, prizes) if rules.ties == Ties.SPLIT else ():
        goods = [prize for prize in touched if prize.goods and len(group) > 1]
        its_won, its_lots = _one_each(goods, group, lambda one: Award(f"{one.title}, by lot", 0, one.goods))
        won, lots = won + its_won, lots + its_lots
    return won, lots


def award_outright(standings: Sequence[Standing], prizes: Sequence[Prize]) -> Won:
    """The judges' awards, and the door prizes that were drawn before the finish."""
    holders = {key: standing for standing in standings for key in standing.entry.awarded}
    given = (prize for prize in prizes if prize.kind in NUMBERED and prize.key in holders)
    return [(holders[prize.key], replace(_award(prize), outright=True)) for prize in given]


def award_doors(standings: Sequence[Standing], prizes: Sequence[Prize]) -> tuple[Won, list[Lot]]:
    """The other door prizes."""
    doors = [prize for prize in prizes if prize.kind == PrizeKind.DOOR]
    if not doors:
        return [], []
    keys, given = {door.key for door in doors}, {key for one in standings for key in one.entry.awarded}
    hat = [one for one in standings if not (one.entry.out or one.entry.awarded & keys)]
    return _one_each([door for door in doors if door.key not in given], hat, _award)


def award_others(standings: Sequence[Standing], prizes: Sequence[Prize]) -> tuple[Won, list[Lot]]:
    """The worst hand and the door prizes, and the lots still to draw for them."""
    worst = [prize for prize in prizes if prize.kind == PrizeKind.WORST]
    hat = worst_hands([one for one in standings if not one.entry.out]) if worst else []
    (won, lots), (doors_won, door_lots) = _one_each(worst, hat, _award), award_doors(standings, prizes)
    return won + doors_won, lots + door_lots


def _one_each(
    prizes: Sequence[Prize], hat: Sequence[Standing], award: Callable[[Prize], Award]
) -> tuple[Won, list[Lot]]:
    """Prizes with one key share a lot, and nobody wins two lots."""
    won: Won = []
    lots: list[Lot] = []
    keys, taken = {prize.key for prize in prizes}, set[Standing]()
    for key, together in groupby(sorted(prizes, key=lambda prize: prize.place), key=lambda prize: prize.key):
        candidates = [one for one in hat if one not in taken]
        winners = [one for one in candidates if key in one.entry.lots]
        # Lots can be drawn in any order, and whoever has won a later one is out of this one.
        winners = winners or [one for one in candidates if not one.entry.lots & keys]
        if len(winners) == 1:
            won += [(winners[0], award(prize)) for prize in together]
            taken.update(winners)
        elif winners:
            lots.append(Lot(key, winners))
    return won, lots


def worst_hands(standings: Sequence[Standing]) -> list[Standing]:
    """Who holds the lowest full hand."""
    lowest = {standing: hand.value or () for standing in standings if (hand := standing.worst)}
    worst = min(lowest.values(), default=None)
    return [standing for standing, value in lowest.items() if value == worst]


def winning_hand(standing: Standing, award: Award) -> Played | None:
    """The hand from the road that earned it. A door prize and a judges' award have none."""
    return standing.best if award.for_a_place else standing.worst if award.for_the_worst else None


def _award(prize: Prize) -> Award:
    return Award(
        prize.title,
        prize.amount,
        prize.goods,
        prize.kind == PrizeKind.PLACE,
        prize.amount if prize.sponsor else 0,
        for_the_worst=prize.kind == PrizeKind.WORST,
    )
