"""What a poker hand is worth. Every stop has its own deck, so a hand may hold one card twice."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import zip_longest

from scoring.cards import ACE, RANK_NAMES, SUIT_NAMES, Card
from scoring.choices import FiveOfAKind

# The kind's place in the order, then the heights that break a tie. Without a kicker it is shorter, so lower.
Strength = tuple[int, ...]


class Kind(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9
    FIVE_OF_A_KIND = 10


NAMES = [kind.name.lower().replace("_", " ") for kind in Kind]

Order = tuple[Kind, ...]  # from worst to best
USUAL_ORDER: Order = tuple(Kind)


def _five_of_a_kind_below(kind: Kind) -> Order:
    return (*USUAL_ORDER[:kind], Kind.FIVE_OF_A_KIND, *USUAL_ORDER[kind:-1])


ORDERS: dict[str, Order] = {
    FiveOfAKind.BELOW_ROYAL_FLUSH: _five_of_a_kind_below(Kind.ROYAL_FLUSH),
    FiveOfAKind.BELOW_STRAIGHT_FLUSH: _five_of_a_kind_below(Kind.STRAIGHT_FLUSH),
}

# The sets of equal ranks that make each kind, best first.
_SETS = {
    Kind.FIVE_OF_A_KIND: (5,),
    Kind.FOUR_OF_A_KIND: (4,),
    Kind.FULL_HOUSE: (3, 2),
    Kind.THREE_OF_A_KIND: (3,),
    Kind.TWO_PAIR: (2, 2),
    Kind.PAIR: (2,),
}


def strength(cards: Sequence[Card], order: Order = USUAL_ORDER) -> Strength:
    """The strength of the best five cards, or of all of them in a short hand."""
    best = _placed(_without_suits(tuple(sorted([card.height for card in cards], reverse=True))), order)
    suits = [card.suit for card in cards]
    for suit in set(suits):
        if suits.count(suit) >= 5:
            flush = _in_one_suit([card.height for card in cards if card.suit == suit])
            best = max(best, _placed(flush, order))
    return best


def _placed(found: Strength, order: Order) -> Strength:
    return found if order[found[0]] == found[0] else (order.index(found[0]), *found[1:])


def name(value: Strength, order: Order = USUAL_ORDER) -> str:
    return NAMES[order[value[0]]]


def spell_out(cards: Sequence[Card], order: Order = USUAL_ORDER) -> str:
    """The kind of hand, and its ranks: `two pair, kings and fours`."""
    value = strength(cards, order)
    return _kind_and_ranks(value, order, [_rank(value[1])])


def in_full(value: Strength, rivals: Sequence[Strength] = (), order: Order = USUAL_ORDER) -> str:
    """As a dealer calls it, with the kickers that tell it from these sorted rivals: `a pair of queens`."""
    kind, below, above = order[value[0]], bisect_left(rivals, value), bisect_right(rivals, value)
    neighbours = [*rivals[max(below - 1, 0) : below], *rivals[above : above + 1]]
    needed = max([1, *(_alike(value, other) for other in neighbours)])
    ranks = [_rank(height) for height in value[1 : needed + 1]]
    called = f"a pair of {_several(value[1])}" if kind == Kind.PAIR else _kind_and_ranks(value, order, ranks)
    if kind in _SETS and (kickers := ranks[len(_SETS[kind]) :]):
        return f"{called}, {'-'.join(kickers)} kicker{'s' * (len(kickers) > 1)}"
    return called


def best_five(cards: Sequence[Card], order: Order = USUAL_ORDER) -> list[Card]:
    """The cards that play, as they are laid on the table: sets before kickers, and a low ace last."""
    value = strength(cards, order)
    kind, heights, left = order[value[0]], list(value[1:]), list(cards)
    if kind in (Kind.FLUSH, Kind.STRAIGHT_FLUSH, Kind.ROYAL_FLUSH):
        suited = ([card for card in cards if card.suit == suit] for suit in SUIT_NAMES)
        left = next(its for its in suited if strength(its, order) == value)
    if kind in (Kind.STRAIGHT, Kind.STRAIGHT_FLUSH, Kind.ROYAL_FLUSH):
        heights = [14 if height == 1 else height for height in range(value[1], value[1] - 5, -1)]
    sizes = zip_longest(heights, _SETS.get(kind, ()), fillvalue=1)
    wanted = [height for height, size in sizes for _ in range(size)]
    return [left.pop([card.height for card in left].index(height)) for height in wanted]


def _kind_and_ranks(value: Strength, order: Order, highest: Sequence[str]) -> str:
    kind, called = order[value[0]], name(value, order)
    if kind == Kind.ROYAL_FLUSH:
        return called
    if kind in _SETS:
        return f"{called}, {' and '.join(map(_several, value[1 : len(_SETS[kind]) + 1]))}"
    high = f"{'-'.join(highest)} high"
    return high if kind == Kind.HIGH_CARD else f"{called}, {high}"


def _alike(one: Strength, other: Strength) -> int:
    """For how many steps the two agree."""
    return next((n for n, (its, theirs) in enumerate(zip_longest(one, other)) if its != theirs), 0)


def _rank(height: int) -> str:
    return RANK_NAMES[ACE if height == 14 else height]


def _several(height: int) -> str:
    return _rank(height) + ("es" if height == 6 else "s")


@lru_cache(maxsize=8192)  # five cards have 6,188 patterns of ranks
def _without_suits(heights: tuple[int, ...]) -> Strength:
    top = _top_of_straight(heights)
    return max(_best_sets(heights), (Kind.STRAIGHT, top)) if top else _best_sets(heights)


def _best_sets(heights: tuple[int, ...]) -> Strength:
    counts = Counter(heights)  # keeps their order, highest first
    for kind, sizes in _SETS.items():
        chosen: list[int] = []
        for size in sizes:
            chosen += [height for height in counts if counts[height] >= size and height not in chosen][:1]
        if len(chosen) == len(sizes):
            kickers = [height for height in heights if height not in chosen]
            return (kind, *chosen, *kickers[: 5 - sum(sizes)])
    return (Kind.HIGH_CARD, *heights[:5])


def _in_one_suit(heights: list[int]) -> Strength:
    if top := _top_of_straight(heights):
        return (Kind.ROYAL_FLUSH if top == 14 else Kind.STRAIGHT_FLUSH, top)
    return (Kind.FLUSH, *sorted(heights, reverse=True)[:5])


def _top_of_straight(heights: Collection[int]) -> int | None:
    held = {*heights, 1} if 14 in heights else set(heights)
    return max((top for top in held if held.issuperset(range(top - 4, top))), default=None)
