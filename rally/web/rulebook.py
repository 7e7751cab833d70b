"""What the rules page needs, so that it is written from the rally's own settings."""

from datetime import time
from typing import NamedTuple

from rally.fees import player_fee
from rally.models import Checkpoint, Rally
from rally.web.price_list import prices_in_short
from scoring import poker
from scoring.rules import PrizeKind


class _Posters(NamedTuple):
    """What checkpoints with posters have in common, when one sentence can speak for them."""

    everywhere: bool  # false for a zone that has a monitor too
    opens_at: time | None
    closes_at: time | None


def rulebook(rally: Rally) -> dict[str, object]:
    """The context for `rally/public/_rules.html`."""
    prizes = [prize.rule for prize in rally.prizes.all()]
    kinds, rules = {prize.kind for prize in prizes}, rally.game_rules
    checkpoints = list(rally.checkpoints.prefetch_related("other_places"))
    staffed = [one for one in checkpoints if one.number in rally.staffed_stops]
    on_the_way = set(rules.cards_per_stop[: len(rally.road_stops)])
    order = poker.ORDERS.get(rules.five_of_a_kind, poker.USUAL_ORDER)
    return {
        "rules": rules,
        "stops": list(zip(checkpoints, rules.cards_per_stop, strict=True)),
        "at_each": on_the_way.pop() if len(on_the_way) == 1 else None,  # on the way, if all give the same
        "same_at_all": len(set(rules.cards_per_stop)) == 1,
        "zones": [one.number for one in checkpoints if len(one.places) > 1],
        "posters": _posters(staffed),
        "has_monitors": any(not place.unmanned for one in staffed for place in one.places),
        "fees": [player_fee(rally, hands) for hands in range(1, rally.max_hands + 1)],
        "prices_in_short": prices_in_short(rally),
        "prizes": prizes,
        "first_prizes": [one for one in prizes if one.kind == PrizeKind.PLACE and one.place == 1],
        "has_shares": any(prize.share for prize in prizes),
        "has_goods": any(prize.goods and prize.kind == PrizeKind.PLACE for prize in prizes),
        "has_worst": PrizeKind.WORST in kinds,
        "has_door": PrizeKind.DOOR in kinds,
        "has_judged": PrizeKind.JUDGED in kinds,
        "poker_hands": [poker.NAMES[kind] for kind in reversed(order)],
        "in_short": [f"rally/public/games/{name}_in_short.html" for name in (rally.game, "any")],
    }


def _posters(checkpoints: list[Checkpoint]) -> list[tuple[_Posters, list[int]]]:
    numbers: dict[_Posters, list[int]] = {}
    for one in checkpoints:
        if any(unmanned := [place.unmanned for place in one.places]):
            numbers.setdefault(_Posters(all(unmanned), one.opens_at, one.closes_at), []).append(one.number)
    return list(numbers.items())
