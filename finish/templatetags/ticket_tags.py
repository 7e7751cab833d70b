"""What a ticket says of a player's hands. Whatever holds for all of them is said once."""

from collections import defaultdict
from collections.abc import Iterable

from django import template

from checkpoints.models import Draw, Source
from checkpoints.standings import Row
from rally.models import Rally
from rally.words import words
from scoring.result import stop_name

register = template.Library()


@register.filter
def stamp_rows(row: Row, rally: Rally) -> list[tuple[tuple[bool, ...], list[int]]]:
    """Which checkpoints have a stamp, with the hands of which that is so."""
    hands = defaultdict(list)
    for hand in row.standing.hands:
        if hand.owed:
            hands[tuple((hand.number, stop) in row.stamps for stop in rally.road_stops)].append(hand.number)
    return list(hands.items())


@register.filter
def still_to_come(row: Row, rally: Rally) -> list[str]:
    """With stamps, the checkpoints have a row of their own."""
    stops = {stop for hand in row.standing.hands for stop, _ in hand.owed}
    road = [] if rally.stamped else sorted(stop for stop in stops if stop > 0)
    checkpoints = [f"checkpoint{'s' * (len(road) > 1)} {', '.join(map(str, road))}"] if road else []
    return checkpoints + [f"{stop_name(stop)} at the finish" for stop in sorted(stops) if stop < 0]


@register.filter
def dealt_by_computer(draws: Iterable[Draw]) -> list[str]:
    return [draw.card for draw in draws if draw.source == Source.DEALT]


@register.filter
def by_origin(draws: Iterable[Draw]) -> list[tuple[str, list[str]]]:
    """`Drawn at checkpoint 2`, with its cards in the order of the hands."""
    cards = defaultdict(list)
    for draw in sorted(
        draws, key=lambda one: (one.round, one.stop < 0, abs(one.stop), one.hand, one.position)
    ):
        cards[_origin(draw)].append(draw.card)
    return list(cards.items())


def _origin(draw: Draw) -> str:
    if draw.source == Source.DEALT:
        how = f"{words.Dealt} by the computer"
    elif draw.source == Source.TOKENS:
        how = "Counted"
    else:
        how = "Stamped" if draw.key.is_for_a_stamp else words.Drawn
    if draw.round:
        return f"{how} at {draw.place_name}, for tie-break {draw.round}"
    return f"{how} at {draw.place_name}" + f", for {stop_name(draw.stop)}" * (draw.stop != draw.drawn_at)
