"""A 50/50 pays a share of its own takings to a winner whom the organizer names."""

from dataclasses import dataclass

from django.db.models import F, Sum

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.fees import LET_OFF
from rally.models import Item, Method, Payment, Rally
from rally.words import words


@dataclass(frozen=True)
class Raffle:
    item: Item
    takings: int
    payout: Payment | None  # its note is the winner's name

    @property
    def prize(self) -> int:
        return self.takings * self.item.share // 100

    @property
    def paid(self) -> int:
        return -self.payout.amount if self.payout else 0


def raffles_of(rally: Rally) -> list[Raffle]:
    return [_as_it_stands(item) for item in rally.items.filter(kind=Item.Kind.RAFFLE, removed=False)]


def pay_raffle(item: Item, winner: str, method: str, *, shown: int, by: Actor) -> None:
    """`shown` is the prize as the organizer saw it. Paying it ends the sale of tickets."""
    rally = item.rally
    with changing(rally) as log:
        item.refresh_from_db()
        raffle = _as_it_stands(item)
        prize = words.money(raffle.prize, rally.currency)
        if raffle.payout:
            raise Refused(f"{item} has already been paid to {raffle.payout.note}.")
        if method not in Method.of_money():
            raise Refused("A prize is paid in cash, to a card or by transfer.")
        if not raffle.prize:
            raise Refused("No tickets have been sold, so there is nothing to pay.")
        if shown != raffle.prize:
            raise Refused(f"The prize is now {prize}, so nothing was recorded. Pay that, and save again.")
        rally.payments.create(
            kind=Payment.Kind.RAFFLE,
            item=item,
            amount=-raffle.prize,
            method=method,
            note=winner,
            taken_by=by.name,
        )
        _set_on_sale(item, False)
        log(by, "50/50 paid", detail=f"{item}: {prize}, {method}, to {winner}", backstage=True)


def take_back_raffle(payout: Payment, *, by: Actor) -> None:
    rally = payout.rally
    with changing(rally) as log:
        if payout.item and payout.item.payouts.held().contains(payout):
            rally.payments.create(
                kind=payout.kind,
                item=payout.item,
                amount=-payout.amount,
                method=payout.method,
                reverses=payout,
                note="Taken back",
                taken_by=by.name,
            )
            _set_on_sale(payout.item, True)
            detail = f"{payout.item}: {words.money(-payout.amount, rally.currency)}"
            log(by, "50/50 taken back", detail=detail, backstage=True)


def _as_it_stands(item: Item) -> Raffle:
    takings = item.charges.of_those_who_came().aggregate(sum=Sum(F("price") - LET_OFF, default=0))["sum"]
    return Raffle(item, int(takings), item.payouts.held().first())


def _set_on_sale(item: Item, for_sale: bool) -> None:
    item.for_sale = for_sale
    item.save(update_fields=["for_sale"])
