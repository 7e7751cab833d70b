"""Setting up what is on sale."""

from django.forms import model_to_dict

from rally.actors import Actor
from rally.billing import bill
from rally.changes import Refused, changing
from rally.items.stock import Stock
from rally.models import Charge, Item
from rally.prices import EACH, Terms
from rally.words import words

MAX_ITEMS = 20


def save_item(item: Item, *, by: Actor, reprice: bool = False) -> None:
    """With `reprice`, a new price also applies to what cars have ordered. Visitors have paid and gone."""
    rally = item.rally
    with changing(rally) as log:
        stock = Stock(rally)
        stored = stock.items.pop(item.pk, None)
        if stored and model_to_dict(stored) == model_to_dict(item):
            return
        if item.pk and not stored:
            raise Refused(f"{item} has been removed.")
        if any(other.name.casefold() == item.name.casefold() for other in stock.items.values()):
            raise Refused(f"{item} is already on the list.")
        if len(stock.items) >= MAX_ITEMS:
            raise Refused(f"A rally has {MAX_ITEMS} items at most.")
        if item.stock is not None and item.stock < stock.gone[item.pk]:
            raise Refused(f"{stock.gone[item.pk]} are already sold or promised, so there can’t be fewer.")
        item.save()

        def revised(charge: Charge) -> Terms:
            applies = (
                reprice
                and charge.car_id
                and charge.item_id == item.pk
                and charge.kind != Charge.Kind.DONATION
            )
            return {EACH: item.price} if applies else dict(charge.terms)

        bill(rally, None, by=by, revise=revised)
        log(by, "item set", detail=f"{item}, {words.money(item.price, rally.currency)}")


def remove_item(item: Item, *, by: Actor) -> None:
    with changing(item.rally) as log:
        charges = item.charges.standing()
        if charges.exclude(kind=Charge.Kind.INCLUDED, handed_over=False).exists() or item.payouts.held():
            raise Refused(
                f"Some of {item} has been sold or handed over, so it stays. You can take it off sale."
            )
        if Item.objects.filter(pk=item.pk, removed=False).update(removed=True):
            bill(item.rally, None, by=by)
            log(by, "item removed", detail=item.name)
