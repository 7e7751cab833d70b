"""An extra card for a fee, sold at the finish."""

from checkpoints.entries import shut_out
from checkpoints.models import State
from checkpoints.standings import compute_standings
from rally.actors import Actor
from rally.billing import bill
from rally.changes import Refused, changing
from rally.fees import account_of
from rally.models import Player, Rally
from rally.payments import take_payment
from scoring.cards import Card
from scoring.hands import Played
from scoring.rules import EXTRA, Extra, Missed


def on_sale(rally: Rally) -> bool:
    return rally.extra != Extra.NONE and not (rally.tie_break_open or rally.road_closed)


def may_buy(rally: Rally, hand: Played) -> bool:
    """Only once the hand's other cards are drawn, so that the buyer can see it and it is in play."""
    if rally.missed == Missed.SHORT:
        return bool(hand.cards) and all(stop > 0 for stop, _ in hand.owed)
    return hand.value is not None and not hand.owed


def sell_extra_card(
    player: Player, hand: int, *, swapped: int | None, pays: str = "", by: Actor, number: int | None = None
) -> None:
    """`swapped` says which card, from 1, is given up. It is named before the new one is drawn.

    `number` says which of the hand's extra cards this is meant to be, so that an old form sells none.
    """
    rally = player.rally
    with changing(rally) as log:
        if not on_sale(rally):
            raise Refused("No extra cards are on sale now.")
        bought = player.extra_cards.filter(hand=hand).count()
        if bought >= rally.extra_cards:
            has = "its extra card" if bought == 1 else f"its {bought} extra cards"
            raise Refused(f"Hand {hand} of {player} already has {has}.")
        if number not in (None, bought + 1):
            raise Refused(f"Hand {hand} of {player} has changed since this page was shown. Look at it again.")
        row = compute_standings(rally).by_code.get(player.code)
        if row is None or row.standing.entry.out or not 1 <= hand <= len(row.standing.hands):
            raise Refused(f"{player} has no hand {hand} in play.")
        played = row.standing.hands[hand - 1]
        if not may_buy(rally, played):
            raise Refused(f"Hand {hand} of {player} must have its other cards first.")
        if shut_out(rally, player.car):
            raise Refused("It is past the cut-off, so the finish takes no more cards.")
        given_up = dict(enumerate(played.cells, start=1)).get(swapped or 0)
        if rally.extra == Extra.SWAP and not isinstance(given_up, Card):
            raise Refused("Choose the card to give up.")
        swaps = rally.extra == Extra.SWAP
        player.extra_cards.create(hand=hand, number=bought + 1, swapped=swapped if swaps else None)
        bill(rally, [player.car], by=by)
        log(by, "extra card sold", player, f"hand {hand}" + (f", in place of {given_up}" if swaps else ""))
        if pays and (fee := min(rally.extra_card_fee, account_of(player.car).due)):
            take_payment(player.car, fee, pays, by=by)


def cancel_extra_card(player: Player, hand: int, *, by: Actor, number: int | None = None) -> None:
    """The hand's last one, unless that is no longer the one with this `number`."""
    rally = player.rally
    with changing(rally) as log:
        last = player.extra_cards.filter(hand=hand).order_by("number").last()
        if last and number in (None, last.number):
            its_card = rally.draws.filter(code=player.code, hand=hand, stop=EXTRA, position=last.number)
            if its_card.filter(state=State.COUNTED).exists():
                raise Refused("The extra card has been drawn. If that was a mistake, strike the card first.")
            last.delete()
            bill(rally, [player.car], by=by)
            log(by, "extra card cancelled", player, f"hand {hand}")
