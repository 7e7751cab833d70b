"""Turns a rally's slots into the entries that the engine scores."""

from collections import defaultdict
from typing import NamedTuple

from rally.models import ExtraCard, Rally
from scoring.cards import STORED
from scoring.hands import Cell, Entry, Gap, Hand, Spot
from scoring.rules import EXTRA, REDRAW, Repeats, Rules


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


def entrants(rally: Rally) -> list[Entrant]:
    """Those who turned up and haven't withdrawn."""
    playing = rally.players.filter(withdrawn=False, car__withdrawn=False, car__arrived=True)
    fields = (*Entrant._fields[:6], "car__number", "car__not_coming_back", "car__late")
    return [Entrant(*values) for values in playing.values_list(*fields)]


class Drawn:
    """Every card that counts."""

    def __init__(self, rally: Rally, rules: Rules) -> None:
        self.rally, self.rules = rally, rules
        self.cards: defaultdict[tuple[int, int, int], dict[Spot, Cell]] = defaultdict(dict)
        slots = rally.slots.values_list("player_id", "round", "hand", "stop", "position", "draw__card")
        for player, tie_break, hand, stop, position, card in slots:
            self.cards[player, tie_break, hand][stop, position] = STORED[card]

        self.tie_breaks: defaultdict[int, dict[int, int]] = defaultdict(dict)  # the last hand in each
        for player, tie_break, hand in sorted(key for key in self.cards if key[1]):
            self.tie_breaks[player][tie_break] = hand
        bought = ExtraCard.objects.filter(player__rally=rally).values_list("player_id", "hand", "swapped")
        self.extras = {(player, hand): swapped for player, hand, swapped in bought}
        self.lots: defaultdict[int, set[str]] = defaultdict(set)
        for player, prize in rally.lot_winners.values_list("player_id", "prize"):
            self.lots[player].add(prize)

    def entry(self, player: Entrant) -> Entry:
        gap = Gap.NEVER if player.gave_up or player.not_coming_back else Gap.TO_DRAW
        hands = [self._hand(player.pk, 0, number, gap) for number in range(1, player.hands + 1)]
        tie_breaks = {
            tie_break: [
                self._hand(player.pk, tie_break, number, Gap.TO_DRAW) for number in range(1, last + 1)
            ]
            for tie_break, last in self.tie_breaks.get(player.pk, {}).items()
        }
        lots = frozenset(self.lots.get(player.pk, ()))
        return Entry(player.name, hands, player.code, tie_breaks, self._out(player), lots)

    def _out(self, player: Entrant) -> str:
        if self.rally.cut_off and (player.late or player.not_coming_back):
            return "late"
        return "absent" if self.rally.must_be_present and (player.absent or player.not_coming_back) else ""

    def _hand(self, player: int, tie_break: int, number: int, gap: Gap) -> Hand:
        cards = self.cards.get((player, tie_break, number), {})
        spots = self.rules.tie_break_spots if tie_break else self.rules.road_spots
        hand = Hand(number, [cards.get(spot, gap) for spot in spots])
        if self.rules.repeats == Repeats.REDRAW:
            last = max([position for stop, position in cards if stop == REDRAW], default=0)
            redraws = [cards.get((REDRAW, position), gap) for position in range(1, last + 1)]
            hand.redraws = [*redraws, gap] if gap is Gap.NEVER else redraws
        if not tie_break and (player, number) in self.extras:
            hand.extra, hand.swapped = cards.get((EXTRA, 1), gap), self.extras[player, number]
        return hand
