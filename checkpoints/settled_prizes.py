"""A card that would move a prize already drawn for or paid is held, even while the road is open."""

from checkpoints.standings import Standings
from rally.models import Rally
from scoring.prizes import worst_hands
from scoring.rules import PrizeKind


def could_move_a_settled_prize(rally: Rally, tie_break: bool) -> bool:
    """Whether draws for a tie-break, or else for the road, must be tried first."""
    if not rally.prize_settled or rally.published:
        return False
    return _worst_is_drawn(rally, tie_break) or rally.payments.prizes_held().exists()


def moves_a_settled_prize(rally: Rally, tie_break: bool, before: Standings, after: Standings) -> bool:
    """No card decides a door prize, so one that is drawn or paid holds nothing up."""
    if tie_break and before.result.to_draw:
        return False  # the dealers are still playing the prizes off
    was, now = _in_line(before), _in_line(after)
    unsettled = after.result.missing and not before.result.missing
    if was == now and before.result.prizes == after.result.prizes and not unsettled:
        return False
    paid = rally.payments.prizes_held().filter(player__code__in=[code for code, _ in was | now])
    return _worst_is_drawn(rally, tie_break) or paid.exists()


def _worst_is_drawn(rally: Rally, tie_break: bool) -> bool:
    """The worst hand is one from the road, so no tie-break card has a say in it."""
    return not tie_break and rally.drawn_lots.filter(kind=PrizeKind.WORST).exists()


def _in_line(standings: Standings) -> set[tuple[str, int]]:
    """Who stands where for a prize, with 0 for the worst hand. Awards won't do: a missing card hides all."""
    result = standings.result
    last_paid = max((prize.place for prize in result.prizes if prize.kind == PrizeKind.PLACE), default=0)
    found = {(one.entry.code, one.place) for one in result.standings if one.place and one.place <= last_paid}
    if any(prize.kind == PrizeKind.WORST for prize in result.prizes):
        present = [one for one in result.standings if not one.entry.out]
        found |= {(one.entry.code, 0) for one in worst_hands(present)}
    return found
