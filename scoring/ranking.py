"""Places: players are sorted on their best hand, then on each tie-break in turn."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from scoring.games import Value
from scoring.hands import Entry, Gap, Hand, Played, play
from scoring.rules import Rules, Ties


@dataclass(slots=True)
class TieBreak:
    """One player's part in one tie-break."""

    number: int
    place: int  # the best place that the tie is for
    rivals: int  # how many others are in it
    hands: list[Played]  # as many as are due, drawn or not

    @property
    def to_draw(self) -> int:
        return sum(1 for hand in self.hands if hand.owed)

    @property
    def best(self) -> Played | None:
        return best_of(self.hands)


@dataclass(slots=True, eq=False)
class Standing:
    entry: Entry
    hands: list[Played]
    place: int | None = None
    level_with: int = 0  # how many others share the place
    tie_breaks: list[TieBreak] = field(default_factory=list)

    @property
    def best(self) -> Played | None:
        return best_of(self.hands)

    @property
    def worst(self) -> Played | None:
        """The lowest full hand. A short one can't win, or it would pay to miss a stop."""
        full = (hand for hand in self.hands if hand.value and not hand.short)
        return min(full, key=lambda hand: hand.value or (), default=None)

    @property
    def lacks_cards(self) -> bool:
        return any(hand.owed for hand in self.hands)

    @property
    def won_tie_break(self) -> bool:
        return bool(self.tie_breaks) and self.place == self.tie_breaks[-1].place and not self.level_with

    @property
    def latest_hands(self) -> list[Played]:
        return self.tie_breaks[-1].hands if self.tie_breaks else self.hands

    @property
    def due(self) -> TieBreak | None:
        """The tie-break that this player still has to draw in."""
        return self.tie_breaks[-1] if self.tie_breaks and self.tie_breaks[-1].to_draw else None


def best_of(hands: Iterable[Played]) -> Played | None:
    ranked = (hand for hand in hands if hand.value is not None)
    return max(ranked, key=lambda hand: hand.value or (), default=None)


def rank(entries: Iterable[Entry], rules: Rules, prize_places: Collection[int]) -> list[Standing]:
    """Everyone, best first. Those without a ranked hand come last, with no place."""
    everyone = [Standing(entry, [play(hand, rules) for hand in entry.hands]) for entry in entries]
    contenders = [standing for standing in everyone if not standing.entry.out and _best_value(standing)]
    _make_rivals(everyone)

    ranked: list[Standing] = []
    groups = _level_groups(contenders)
    while groups:
        group = groups.pop()
        place = len(ranked) + 1
        touches_a_prize = any(place <= paid < place + len(group) for paid in prize_places)
        if len(group) > 1 and touches_a_prize and rules.ties != Ties.SPLIT:
            for standing in group:
                standing.tie_breaks.append(_next_tie_break(standing, rules, place, len(group) - 1))
            _make_rivals(group)
            if not any(standing.due for standing in group):
                groups += _level_groups(group)
                continue
        for standing in group:
            standing.place, standing.level_with = place, len(group) - 1
        ranked += group
    return ranked + [standing for standing in everyone if standing.place is None]


def _make_rivals(standings: Sequence[Standing]) -> None:
    """Tells their latest hands of each other, so that those which differ are called differently."""
    hands = [hand for standing in standings for hand in standing.latest_hands]
    values = sorted({hand.value for hand in hands if hand.value})
    for hand in hands:
        hand.rivals = values


def _best_value(standing: Standing) -> Value:
    return max([hand.value or () for hand in standing.latest_hands], default=())


def _level_groups(standings: Sequence[Standing]) -> list[list[Standing]]:
    """Players who are level on their latest hands, the best group last."""
    groups: defaultdict[Value, list[Standing]] = defaultdict(list)
    for standing in standings:
        groups[_best_value(standing)].append(standing)
    return [groups[value] for value in sorted(groups)]


def _next_tie_break(standing: Standing, rules: Rules, place: int, rivals: int) -> TieBreak:
    """As many hands as made the player's best the time before. Any drawn beyond that are ignored."""
    number = len(standing.tie_breaks) + 1
    best = _best_value(standing)
    earned = sum(1 for hand in standing.latest_hands if hand.value == best)
    due = 1 if rules.ties == Ties.HIGH_CARD else max(earned, 1)
    hands = list(standing.entry.tie_breaks.get(number, ()))[:due]
    while len(hands) < due:
        hands.append(Hand(hands[-1].number + 1 if hands else 1, [Gap.TO_DRAW] * len(rules.tie_break_spots)))
    return TieBreak(number, place, rivals, [play(hand, rules, tie_break=True) for hand in hands])
