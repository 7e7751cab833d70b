"""The list of prizes: changing it, describing it, and setting it against what the entries bring in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from django.db.models import Count, Sum

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.fees import pot
from rally.models import DrawnLot, Prize, Rally
from rally.words import words
from scoring import rules
from scoring.errors import quoted
from scoring.prizes import on_offer
from scoring.rules import NUMBERED, PrizeKind
from scoring.rules_file import MAX_PRIZES


@dataclass(frozen=True)
class PlannedPrize:
    prize: Prize
    amount: int | None  # what it pays as things stand; None while it is locked
    players_short: int
    hands_short: int


@dataclass(frozen=True)
class Plan:
    players: int
    hands: int
    fees: int
    prizes: list[PlannedPrize]

    @property
    def promised(self) -> int:
        """By the club."""
        return sum(planned.amount or 0 for planned in self.prizes if not planned.prize.sponsor)

    @property
    def gaps(self) -> list[int]:
        """The places that win nothing, though a lower one does."""
        places = {one.prize.place for one in self.prizes if one.prize.kind == PrizeKind.PLACE}
        return [place for place in range(1, max(places, default=0)) if place not in places]

    @property
    def surplus(self) -> int:
        return max(self.fees - self.promised, 0)

    @property
    def shortfall(self) -> int:
        return max(self.promised - self.fees, 0)


def plan_prizes(rally: Rally) -> Plan:
    counts = rally.entered().aggregate(players=Count("pk"), total=Sum("hands", default=0))
    players, hands, fees = counts["players"], counts["total"], pot(rally)
    prizes = list(rally.prizes.all())
    planned_rules = replace(rally.game_rules, prizes=tuple(prize.rule for prize in prizes), pot=fees)
    offered = iter(on_offer(planned_rules, players=players, hands=hands))
    planned = [
        PlannedPrize(
            prize,
            next(offered).amount if prize.rule.unlocked(players, hands) else None,
            max(prize.min_players - players, 0),
            max(prize.min_hands - hands, 0),
        )
        for prize in prizes
    ]
    return Plan(players, hands, fees, planned)


def describe_prize(prize: rules.Prize, currency: str) -> str:
    """`$20 and a hamper, with at least 30 players`."""
    parts = [
        words.money(prize.amount, currency) if prize.amount else "",
        f"{prize.share}% of the pot" if prize.share else "",
        prize.goods,
    ]
    worth = " and ".join(filter(None, parts)) or ("the honour" if prize.kind == PrizeKind.JUDGED else "")
    worth += f" from {prize.sponsor}" if prize.sponsor else ""
    minimums = {"players": prize.min_players, "hands": prize.min_hands}
    needed = " and ".join(f"{least} {what}" for what, least in minimums.items() if least)
    return ", ".join(filter(None, [worth, needed and f"with at least {needed}"]))


def free_place(rally: Rally) -> int:
    taken = set(rally.prizes.filter(kind=PrizeKind.PLACE).values_list("place", flat=True))
    return next(place for place in count(1) if place not in taken)


def next_door_number(rally: Rally) -> int:
    return max(rally.prizes.filter(kind=PrizeKind.DOOR).values_list("place", flat=True), default=0) + 1


def save_prize(prize: Prize, *, by: Actor) -> None:
    """A door prize or an award whose number is missing or taken gets the next one."""
    rally = prize.rally
    with changing(rally):
        if not prize.pk and any(_moved_up(prize, other) for other in rally.prizes.all()):
            raise Refused("This prize is already on the list.")
        set_prizes(rally, [prize], by=by)


def set_prizes(rally: Rally, prizes: Sequence[Prize], *, remove: Sequence[Prize] = (), by: Actor) -> None:
    """Adds, changes and removes as one step, so that only the list that results must make sense."""
    with changing(rally) as log:
        stored = {prize.pk: prize for prize in rally.prizes.all()}
        changed = [one for one in prizes if one.pk not in stored or one.rule != stored[one.pk].rule]
        gone = [stored[prize.pk] for prize in remove if prize.pk in stored]
        if not (changed or gone):
            return
        touched = {prize.pk for prize in (*changed, *gone)}
        listed = [prize for pk, prize in stored.items() if pk not in touched]
        for prize in changed:
            _check_prize(prize, listed)
            if prize.kind in NUMBERED:
                # A number that is given up here isn't used again, since its lot may have been drawn.
                others = [one for one in (*stored.values(), *listed) if not (prize.pk and one.pk == prize.pk)]
                taken = {0, *(one.place for one in others if one.kind == prize.kind)}
                prize.place = max(taken) + 1 if prize.place in taken else prize.place
            listed.append(prize)
        if len(listed) > MAX_PRIZES:
            raise Refused(f"A rally has {MAX_PRIZES} prizes at most.")
        if (shares := sum(prize.share for prize in listed)) > 100:
            raise Refused(f"That would make the shares {shares}% of the pot. They can add up to 100%.")
        for prize in gone:
            log(by, "prize removed", detail=_described(prize))
            prize.delete()
        for prize in changed:
            prize.save()
            log(by, "prize set", detail=_described(prize))
        _forget_idle_lots(rally)


def remove_prize(prize: Prize, *, by: Actor) -> None:
    with changing(prize.rally) as log:
        log(by, "prize removed", detail=_described(prize))
        prize.delete()
        _forget_idle_lots(prize.rally)


def mark_lot_drawn(rally: Rally, title: str) -> DrawnLot:
    """The engine names a lot by its prize's key. What is stored is the kind and the number."""
    prize = next((prize for prize in rally.prizes.all() if prize.rule.key == title), None)
    if prize is None:
        raise Refused(f"This rally has no prize called {quoted(title)}.")
    lot, _ = rally.drawn_lots.get_or_create(**_lot_of(prize))
    note_settled_prizes(rally)
    return lot


def note_settled_prizes(rally: Rally) -> None:
    """After a lot or a payout. It is stored with the rally, so that a card needs no query to know."""
    lots, paid = rally.drawn_lots.filter(outright=False), rally.payments.prizes_held().filter(outright=False)
    rally.prize_settled = lots.exists() or paid.exists()
    rally.save(update_fields=["prize_settled"])


def _check_prize(prize: Prize, others: Sequence[Prize]) -> None:
    if any(other.rule == prize.rule for other in others):
        raise Refused(f"This prize is already on the list. {_described(prize)}.")
    if prize.share and prize.sponsor:
        raise Refused("A share of the pot is the club’s money, so it can’t be a sponsor’s prize.")
    if prize.name and prize.kind != PrizeKind.JUDGED:
        raise Refused("Only a judges’ award has a name of its own.")
    if prize.name and any(other.name.casefold() == prize.name.casefold() for other in others):
        raise Refused(f"There is already an award called {quoted(prize.name)}. Give each its own name.")


def _moved_up(new: Prize, other: Prize) -> bool:
    """A numbered prize may have been stored under a later number than its form gave it."""
    later = new.kind in NUMBERED and 0 < new.place < other.place
    return later and other.rule == replace(new.rule, place=other.place)


def _forget_idle_lots(rally: Rally) -> None:
    """Deletes lots whose prize is gone. A new prize of that number would otherwise go to the old winner."""
    wanted = [_lot_of(prize) for prize in rally.prizes.all()]
    for lot in rally.drawn_lots.all():
        if {"kind": lot.kind, "number": lot.number} not in wanted:
            lot.delete()
    note_settled_prizes(rally)


def _lot_of(prize: Prize) -> dict[str, Any]:
    return {"kind": prize.kind, "number": 1 if prize.kind == PrizeKind.WORST else prize.place}


def _described(prize: Prize) -> str:
    return f"{prize.rule.title}: {describe_prize(prize.rule, prize.rally.currency)}"
