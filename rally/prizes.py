"""Changing the list of prizes."""

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Prize, Rally
from rally.prize_words import describe_prize
from scoring.rules import PrizeKind, Ties
from scoring.rules_file import MAX_PRIZES


def next_door_number(rally: Rally) -> int:
    return max(rally.prizes.filter(kind=PrizeKind.DOOR).values_list("place", flat=True), default=0) + 1


def save_prize(prize: Prize, *, by: Actor) -> None:
    """A door prize whose number is missing or taken gets the next one."""
    rally = prize.rally
    with changing(rally) as log:
        others = list(rally.prizes.exclude(pk=prize.pk))
        if any(other.rule == prize.rule for other in others):
            raise Refused("This prize is already on the list.")
        doors = {other.place for other in others if other.kind == PrizeKind.DOOR}
        if prize.kind == PrizeKind.DOOR and prize.place in {0, *doors}:
            prize.place = next_door_number(rally)
        if len(others) >= MAX_PRIZES:
            raise Refused(f"A rally has {MAX_PRIZES} prizes at most.")
        if (shares := prize.share + sum(other.share for other in others)) > 100:
            raise Refused(f"That would make the shares {shares}% of the pot. They can add up to 100%.")
        if prize.goods and prize.kind == PrizeKind.PLACE and rally.ties == Ties.SPLIT:
            raise Refused("Tied players split the prizes in this rally, and goods can't be split.")
        prize.save()
        _forget_idle_lots(rally)
        log(by, "prize set", detail=_described(prize))


def remove_prize(prize: Prize, *, by: Actor) -> None:
    with changing(prize.rally) as log:
        log(by, "prize removed", detail=_described(prize))
        prize.delete()
        _forget_idle_lots(prize.rally)


def _forget_idle_lots(rally: Rally) -> None:
    """Or a later prize with the same title would go to the old winner without a draw."""
    rally.lot_winners.exclude(prize__in=[prize.rule.title for prize in rally.prizes.all()]).delete()


def _described(prize: Prize) -> str:
    return f"{prize.rule.title}: {describe_prize(prize.rule, prize.rally.currency)}"
