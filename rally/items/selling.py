"""Selling items to a car or to a visitor, handing them over, and taking a sale back."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.utils import timezone

from rally.actors import Actor
from rally.billing import bill
from rally.changes import Refused, changing
from rally.fees import account_of
from rally.items.stock import Stock
from rally.models import Car, Charge, Item, Method, Payment, Rally
from rally.payments import take_payment
from rally.prices import EACH
from rally.statement import name_of, so_many
from rally.words import words
from scoring.money import MOST_MONEY

_ASKED = ("item", "size", "quantity", "price")


@dataclass(frozen=True)
class Order:
    item: Item  # as it was offered, so at the price that the buyer saw
    quantity: int = 1
    size: str = ""
    gift: int = 0  # the amount of a donation

    @property
    def name(self) -> str:
        return so_many(self.quantity, self.item, self.size)

    @property
    def each(self) -> int:
        return self.gift if self.item.kind == Item.Kind.DONATION else self.item.price

    @property
    def price(self) -> int:
        return self.each * self.quantity


def sell_to_car(
    car: Car,
    orders: Sequence[Order],
    *,
    by: Actor,
    pays: str = "",
    handed_over: bool = False,
    key: UUID | None = None,
    shown: int | None = None,
) -> None:
    """If `pays` names a method, they are paid for, out of any money that the car is owed first."""
    with changing(car.rally):
        car.refresh_from_db(fields=["withdrawn"])
        if car.withdrawn:
            raise Refused(f"{car} is withdrawn. Reinstate it, or sell to them as a visitor.")
        sold = _sell(car.rally, orders, by, key, car=car, handed_over=handed_over)
        if sold is not None and pays:
            _check_as_shown(car.rally, price := min(sold, account_of(car).due), shown)
            if price:
                take_payment(car, price, pays, by=by)


def sell_to_visitor(
    rally: Rally,
    orders: Sequence[Order],
    pays: str,
    *,
    by: Actor,
    name: str = "",
    handed_over: bool = True,
    key: UUID | None = None,
    shown: int | None = None,
) -> None:
    if pays not in Method.of_money():
        raise Refused("A visitor pays on the spot: in cash, by card or by transfer.")
    with changing(rally):
        price = _sell(rally, orders, by, key, visitor=name, paid_by=pays, handed_over=handed_over)
        if price is not None:
            _check_as_shown(rally, price, shown)
        if price:
            rally.payments.create(amount=price, method=pays, note=name, taken_by=by.name)


def cancel_sale(rally: Rally, sale: UUID, *, by: Actor) -> Charge | None:
    """A visitor is refunded the way that they paid. A car is owed whatever it had paid for it."""
    with changing(rally) as log:
        if not (charge := rally.charges.standing().filter(kind__in=Charge.BOUGHT, sale=sale).first()):
            return None
        charge.then(Charge.Step.CANCELLED, by.name, state=Charge.State.CANCELLED).save()
        if charge.paid_by and charge.price:
            refunded = {"amount": -charge.price, "method": charge.paid_by, "note": charge.visitor}
            rally.payments.create(kind=Payment.Kind.REFUND, taken_by=by.name, **refunded)
        log(by, "sale cancelled", charge.car or "", _described(charge), backstage=True)
        return charge


def set_handed_over(rally: Rally, sales: Collection[UUID], handed_over: bool, *, by: Actor) -> None:
    with changing(rally) as log:
        things = rally.charges.standing().filter(kind__in=Charge.THINGS)
        for charge in things.filter(sale__in=sales).exclude(handed_over=handed_over):
            charge.then(Charge.Step.HANDED, by.name, handed_over=handed_over).save()
            action = "handed over" if handed_over else "not handed over"
            log(by, action, charge.car or "", name_of(charge), backstage=True)
            if charge.car and not handed_over:
                bill(rally, [charge.car], by=by)  # it may have stood only because they had it


def set_sizes(car: Car, sizes: Mapping[UUID, str], *, by: Actor) -> None:
    with changing(car.rally) as log:
        for charge in car.charges.standing().filter(sale__in=sizes):
            if charge.item and charge.size != (size := sizes[charge.sale]):
                _check_size(charge.item, size)
                charge.then(Charge.Step.RESIZED, by.name, size=size).save()
                log(by, "size changed", car, f"{name_of(charge)} → {size or 'none'}")


def was_ordered(car: Car, orders: Sequence[Order]) -> bool:
    return set(map(_asked, orders)) <= set(car.charges.values_list(*_ASKED))


def _check_size(item: Item, size: str) -> None:
    if size and size not in item.sizes:
        raise Refused(f"{item} doesn’t come in size {size}.")


def _sell(rally: Rally, orders: Sequence[Order], by: Actor, key: UUID | None, **buyer: object) -> int | None:
    """Gives what has now been charged, or None for a form that was sent before."""
    with changing(rally) as log:
        if key and (sold := rally.charges.filter(form_key=key, step=Charge.Step.SOLD)):
            if list(sold.values_list(*_ASKED)) != list(map(_asked, orders)):
                raise Refused("This form has already made a sale. If this is another one, send it again.")
            return None
        stock, now = Stock(rally), timezone.now()
        for order in orders:
            _check(order, stock)
            charge = rally.charges.create(
                kind=Charge.Kind.DONATION if order.item.kind == Item.Kind.DONATION else Charge.Kind.ITEM,
                item=order.item,
                size=order.size,
                quantity=order.quantity,
                terms={EACH: order.each},
                price=order.price,
                sold_at=now,
                by=by.name,
                form_key=key,
                **buyer,
            )
            log(by, "sold", charge.car or "", _described(charge), backstage=True)
        if (total := sum(order.price for order in orders)) > MOST_MONEY:
            raise Refused(f"A sale can come to {words.money(MOST_MONEY, rally.currency)} at most.")
        return total


def _check_as_shown(rally: Rally, price: int, shown: int | None) -> None:
    if shown not in (None, price):
        now = words.money(price, rally.currency)
        raise Refused(f"That comes to {now}, which isn’t what this page showed. Take {now}, then sell it.")


def _asked(order: Order) -> tuple[int, str, int, int]:
    return order.item.pk, order.size, order.quantity, order.price


def _check(order: Order, stock: Stock) -> None:
    item = stock.items.get(order.item.pk)
    if item is None or not item.for_sale:
        raise Refused(f"{order.item} is no longer on sale, so nothing was sold.")
    if item.kind != Item.Kind.DONATION and item.price != order.item.price:
        raise Refused(
            f"{item} now costs {words.money(item.price, item.rally.currency)}, so nothing was sold."
        )
    if order.quantity < 1 or order.gift < 0:
        raise Refused("A quantity or an amount can’t be negative.")
    _check_size(item, order.size)
    if not stock.take(item.pk, order.quantity):
        left = (
            f"Only {stock.left(item)} more can be had of {item}"
            if stock.left(item)
            else f"{item} has sold out"
        )
        raise Refused(f"{left}, so nothing was sold.")


def _described(charge: Charge) -> str:
    visitor = f", to {charge.visitor or 'a visitor'}" if charge.car_id is None else ""
    return f"{name_of(charge)}, {words.money(charge.price, charge.rally.currency)}{visitor}"
