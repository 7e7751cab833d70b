"""Turns a rally's slots into the entries that the engine scores."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from checkpoints.models import STAMP_POSITION
from rally.models import Car, ExtraCard, Rally
from scoring.cards import Card
from scoring.hands import Cell, Entry, Gap, Hand, Spot
from scoring.rules import EXTRA, REDRAW, Missed, Repeats, Rules


class Entrant(NamedTuple):
    """What the standings need to know of a player. A model instance is much slower to make."""

    pk: int
    code: str
    name: str
    hands: int
    absent: bool
    gave_up: bool
    car: int
    not_coming_back: bool
    late: bool
    back_at: datetime | None


class Level(NamedTuple):
    """The players whom the cards leave level for a prize."""

    place: int | None  # None for the worst hand
    codes: set[str]

    def outgrows(self, before: "Level") -> bool:
        """Someone new is level too, or they now share other places, and so other prizes."""
        return bool(self.codes - before.codes) or self.place != before.place


def entrants(rally: Rally) -> list[Entrant]:
    fields = (*Entrant._fields[:6], "car__number", "car__not_coming_back", "car__late", "car__back_at")
    return [Entrant(*values) for values in rally.entered().values_list(*fields)]


def shut_out(rally: Rally, car: Car | Entrant) -> bool:
    """Whether the cut-off has closed the finish to this car."""
    return rally.past_cut_off and (car.late or car.back_at is None)


class Drawn:
    """Every card that counts."""

    def __init__(self, rally: Rally, rules: Rules, players: Sequence[Entrant]) -> None:
        self.rally, self.rules = rally, rules
        # Road cards are nearly all of them, so they go in one flat list for each player.
        size, most = len(rules.road_spots), max([rules.max_hands, *(player.hands for player in players)])
        index = {spot: number for number, spot in enumerate(rules.road_spots)}
        blank: list[Card | None] = [None] * (size * most)
        self.road: defaultdict[int, list[Card | None]] = defaultdict(blank.copy)
        self.others: defaultdict[tuple[int, int, int], dict[Spot, Cell]] = defaultdict(dict)
        slots = rally.slots.values_list("player_id", "round", "hand", "stop", "position", "draw__card")
        self.stamps: defaultdict[int, set[tuple[int, int]]] = defaultdict(set)  # each a hand and a checkpoint
        faces = rules.game.faces.stored
        for player, tie_break, hand, stop, position, card in slots:
            if position == STAMP_POSITION:
                self.stamps[player].add((hand, stop))
            elif stop <= 0:
                self.others[player, tie_break, hand][stop, position] = faces[card]
            elif hand <= most:  # a dropped hand's card can lie past a limit that was lowered
                self.road[player][(hand - 1) * size + index[stop, position]] = faces[card]

        self.tie_breaks: defaultdict[int, dict[int, int]] = defaultdict(dict)  # the last hand in each
        for player, tie_break, hand in sorted(key for key in self.others if key[1]):
            self.tie_breaks[player][tie_break] = hand
        self.extras: defaultdict[tuple[int, int], list[int | None]] = defaultdict(list)  # what each gave up
        bought = ExtraCard.objects.filter(player__rally=rally).order_by("number")
        for player, hand, swapped in bought.values_list("player_id", "hand", "swapped"):
            self.extras[player, hand].append(swapped)
        gone_ahead = (
            rally.players.filter(gave_up=True).values_list("pk", "given_up")
            if any(player.gave_up for player in players)
            else []
        )
        self.given_up = {player: set(map(tuple, slots)) for player, slots in gone_ahead}
        self.lots: defaultdict[int, set[str]] = defaultdict(set)
        self.awarded: defaultdict[int, set[str]] = defaultdict(set)
        self.tied: dict[str, Level] = {}  # for a prize, when its lot was drawn
        for winner in rally.lot_winners.select_related("lot"):
            (self.awarded if winner.lot.outright else self.lots)[winner.player_id].add(winner.prize)
            if winner.tied:
                self.tied[winner.prize] = Level(winner.tied_for, set(winner.tied))

    def entry(self, player: Entrant) -> Entry:
        size, road = len(self.rules.road_spots), self.road[player.pk]
        hands = [
            self._hand(player, 0, number, road[(number - 1) * size : number * size])
            for number in range(1, player.hands + 1)
        ]
        entry = Entry(player.name, hands, player.code, out=self._out(player))
        if player.pk in self.tie_breaks:
            entry.tie_breaks = {
                tie_break: [self._tie_break_hand(player, tie_break, n) for n in range(1, last + 1)]
                for tie_break, last in self.tie_breaks[player.pk].items()
            }
        if player.pk in self.lots:
            entry.lots = frozenset(self.lots[player.pk])
        if player.pk in self.awarded:
            entry.awarded = frozenset(self.awarded[player.pk])
        return entry

    @property
    def _must_be_earned(self) -> bool:
        return self.rally.stamped and self.rules.missed == Missed.OUT

    def _out(self, player: Entrant) -> str:
        if self.rally.cut_off and (player.late or player.not_coming_back):
            return "late"
        return "absent" if self.rally.must_be_present and (player.absent or player.not_coming_back) else ""

    def _tie_break_hand(self, player: Entrant, tie_break: int, number: int) -> Hand:
        drawn = self.others.get((player.pk, tie_break, number), {})
        return self._hand(player, tie_break, number, [drawn.get(spot) for spot in self.rules.tie_break_spots])

    def _hand(self, player: Entrant, tie_break: int, number: int, cards: Sequence[Cell | None]) -> Hand:
        drawn = self.others.get((player.pk, tie_break, number), {})
        gap: Callable[[Spot], Gap]
        if tie_break or not (player.gave_up or player.not_coming_back):
            gap = _still_to_draw
            hand = Hand(number, [card or Gap.TO_DRAW for card in cards])
        else:
            gap = partial(self._gap, player, number)
            hand = Hand(
                number, [card or gap(spot) for card, spot in zip(cards, self.rules.road_spots, strict=True)]
            )
        if (drawn or gap is not _still_to_draw) and self.rules.repeats == Repeats.REDRAW:
            last = max([position for stop, position in drawn if stop == REDRAW], default=0)
            redraws = [drawn.get((REDRAW, at)) or gap((REDRAW, at)) for at in range(1, last + 1)]
            out_anyway = Gap.NEVER in hand.cards and self.rules.missed != Missed.SHORT
            no_more = out_anyway or gap((REDRAW, last + 1)) is Gap.NEVER
            hand.redraws = [*redraws, Gap.NEVER] if no_more else redraws
        if not tie_break and (player.pk, number) in self.extras:
            for at, swapped in enumerate(self.extras[player.pk, number], start=1):
                if swapped and not cards[swapped - 1] and self._must_be_earned:
                    break  # the card that it replaces has lost its stamp, and a swap can't make that good
                hand.buy(drawn.get((EXTRA, at)) or gap((EXTRA, at)), swapped)
        return hand

    def _gap(self, player: Entrant, hand: int, spot: Spot) -> Gap:
        """Only what was missing is given up. A card that is struck or earned since, or a redraw, is due."""
        given_up, stop = self.given_up.get(player.pk), spot[0]
        if player.not_coming_back or not given_up:
            return Gap.NEVER
        stamped_since = (hand, stop, STAMP_POSITION) in given_up and (hand, stop) in self.stamps[player.pk]
        return Gap.NEVER if (hand, *spot) in given_up and not stamped_since else Gap.TO_DRAW


def _still_to_draw(spot: Spot) -> Gap:
    return Gap.TO_DRAW
