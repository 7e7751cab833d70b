"""A visit is the cards that were confirmed together for one car. An organizer reviews and moves it whole."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from checkpoints.models import STAMP_POSITION, STANDING, Draw, SlotKey, State
from rally.models import Player, Rally


@dataclass(frozen=True)
class Visit:
    draws: list[Draw]  # those that stand, in the order of their slots

    @property
    def first(self) -> Draw:
        return self.draws[0]

    @property
    def held(self) -> list[Draw]:
        return [draw for draw in self.draws if draw.state == State.HELD]

    @property
    def cards(self) -> list[Draw]:
        """Without any strike that is held."""
        return [draw for draw in self.draws if draw.card]


class Move(NamedTuple):
    draw: Draw
    to: SlotKey


def visits_of(rally: Rally, draws: Sequence[Draw]) -> list[Visit]:
    """The whole visits that these draws belong to, in the order of these draws. One that is out has none."""
    codes = {f"{draw.car}{letter}" for draw in draws if draw.car for letter in ascii_uppercase}
    around = rally.draws.filter(code__in=codes | {draw.code for draw in draws}, state__in=STANDING)
    together: defaultdict[object, list[Draw]] = defaultdict(list)
    in_slot: Counter[object] = Counter()
    which = {}
    for draw in around:
        # Where recorder and car stand in for the id, a second card in one slot shows a second visit.
        in_slot[draw.visit_id, draw.key] += 1
        which[draw.pk] = (
            draw.visit_id,
            draw.car or draw.code,
            in_slot[draw.visit_id, draw.key],
            draw.key.is_for_a_stamp,
        )
        together[which[draw.pk]].append(draw)
    wanted = dict.fromkeys(which[draw.pk] for draw in draws if draw.pk in which)
    return [Visit(sorted(together[one], key=lambda draw: draw.key)) for one in wanted]


def plan_move(draws: Sequence[Draw], players: Sequence[Player], *, swapping: bool = False) -> list[Move]:
    """Road cards go in order into these players' empty slots or, if those are too few, from their first."""
    rally = players[0].rally
    taken = {draw.key for draw in counting_beside(draws, players)} if not swapping else set()
    moves = [Move(draw, draw.key._replace(code=players[0].code)) for draw in draws if draw.stop <= 0]
    for stop in {draw.stop for draw in draws if draw.stop > 0}:
        cards = [draw for draw in draws if draw.stop == stop]
        positions = [position for its_stop, position in rally.game_rules.road_spots if its_stop == stop]
        if cards[0].key.is_for_a_stamp:
            positions = [STAMP_POSITION]
        hands = [(player.code, hand + 1) for player in players for hand in range(player.hands)]
        surplus = [(players[-1].code, players[-1].hands + more + 1) for more in range(len(cards))]
        bought, not_bought = (
            [SlotKey(code, 0, hand, stop, position) for code, hand in some for position in positions or [1]]
            for some in (hands, surplus)
        )
        empty = [key for key in bought if key not in taken]
        if cards[0].key.is_for_a_stamp:  # one for each hand that lacks it, however many the visit had
            moves += map(Move, cards + cards[-1:] * (len(empty) - len(cards)), empty + not_bought)
        else:
            moves += map(Move, cards, empty if len(empty) >= len(cards) else bought + not_bought)
    return sorted(moves, key=lambda move: move.to)


def plan_swap(visit: Visit, players: Sequence[Player]) -> list[Move]:
    """The visit changes places with what these players have. Empty if there is nothing to swap."""
    rally, codes = players[0].rally, {draw.code for draw in visit.cards}
    in_its_car = rally.players.filter(car__number=visit.first.car or 0)
    spare = [player for player in in_its_car if player not in players]
    home = [player for player in spare if player.code in codes]
    theirs = counting_beside(visit.cards, players)
    if not (theirs and home):
        return []
    # The visit may have been too short to reach every player in its car.
    home += [player for player in spare if player not in home and not player.withdrawn]
    theirs = sorted(theirs + _without_a_hand(theirs, players), key=lambda draw: draw.key)
    return plan_move(visit.cards, players, swapping=True) + plan_move(theirs, home, swapping=True)


def _without_a_hand(counting: Sequence[Draw], players: Sequence[Player]) -> list[Draw]:
    """The cards that came with these, and were too many for the players' hands."""
    hands = {player.code: player.hands for player in players}
    held = [draw for visit in visits_of(players[0].rally, counting) for draw in visit.held]
    return [draw for draw in held if draw.card and draw.hand > hands.get(draw.code, draw.hand)]


def counting_beside(draws: Sequence[Draw], players: Sequence[Player]) -> list[Draw]:
    """What these players already have from the same stops, apart from these draws."""
    stops = {_kind(draw) for draw in draws}
    theirs = players[0].rally.draws.filter(code__in=[player.code for player in players], state=State.COUNTED)
    found = [draw for draw in theirs if _kind(draw) in stops and draw not in draws]
    return sorted(found, key=lambda draw: draw.key)


def _kind(draw: Draw) -> tuple[int, int, bool]:
    return draw.round, draw.stop, draw.key.is_for_a_stamp
