"""What a ticket says of one hand."""

from collections.abc import Iterable

from django import template

from checkpoints.models import Draw, Source
from checkpoints.standings import Row
from rally.models import Rally
from scoring.hands import Played
from scoring.ranking import TieBreak

register = template.Library()


@register.simple_tag
def stamps_of(row: Row, hand: Played, rally: Rally) -> list[tuple[int, bool]]:
    return [(stop, (hand.number, stop) in row.stamps) for stop in rally.road_stops]


@register.simple_tag
def dealt_to(hand: Played, tie_break: TieBreak | None, draws: Iterable[Draw]) -> list[str]:
    which = (Source.DEALT, hand.number, tie_break.number if tie_break else 0)
    return [draw.card for draw in draws if (draw.source, draw.hand, draw.round) == which]
