"""A card that would move a prize already drawn for or paid is held, even while the road is open."""

from typing import NamedTuple

from django.db.models import QuerySet

from checkpoints.standings import Standings, holding_the_worst_hand
from rally.models import Payment, Rally
from scoring.rules import NUMBERED, PrizeKind


class _Claim(NamedTuple):
    """A player's place in line for a prize. Awards won't do here, since one missing card hides them all."""

    code: str
    place: int | None  # None for the worst hand
    level_with: int = 0


def could_move_a_settled_prize(rally: Rally) -> bool:
    """Whether draws must be tried first. Those that are late anyway need not be."""
    if not rally.prize_settled or rally.published:
        return False
    return _paid(rally).exists() or (not rally.road_closed and _tie_is_drawn(rally))


def moves_a_settled_prize(rally: Rally, before: Standings, after: Standings) -> bool:
    """No card decides a door prize, so one that is drawn or paid holds nothing up."""
    was, now = _claims(before), _claims(after)
    paid = set(_paid(rally).values_list("player__code", flat=True))
    if [entry.hands for entry in before.entries] == [entry.hands for entry in after.entries]:
        # Only tie-break cards changed. Dealers may play out or correct any tie that no paid winner has won.
        return any(claim.code in paid and not claim.level_with for claim in was - now)
    unsettled = bool(after.result.missing) and not before.result.missing
    moved = was != now or before.result.prizes != after.result.prizes or unsettled
    return moved and (any(claim.code in paid for claim in was) or _tie_is_drawn(rally))


def _tie_is_drawn(rally: Rally) -> bool:
    """Whether a lot has settled something that the cards left level."""
    return rally.drawn_lots.exclude(kind__in=NUMBERED).exists()


def _paid(rally: Rally) -> QuerySet[Payment]:
    return rally.payments.prizes_held().filter(outright=False)


def _claims(standings: Standings) -> set[_Claim]:
    result = standings.result
    last_paid = max((prize.place for prize in result.prizes if prize.kind == PrizeKind.PLACE), default=0)
    placed = [one for one in result.standings if one.place and one.place <= last_paid]
    claims = {_Claim(one.entry.code, one.place, one.level_with) for one in placed}
    if any(prize.kind == PrizeKind.WORST for prize in result.prizes):
        claims |= {_Claim(code, None) for code in holding_the_worst_hand(result)}
    return claims
