"""Short ways to set items up, sell them and read a car's account."""

from rally.fees import account_of
from rally.items.catalogue import save_item
from rally.items.selling import Order, sell_to_car
from rally.models import Item
from rally.statement import lines_of
from tests.day import OLIVE
from tests.forms.sending import buttons_on


def item(rally, name, price=0, **more):
    save_item(made := Item(rally=rally, name=name, price=price, **more), by=OLIVE)
    return made


def sell(car, thing, quantity=1, size="", **how):
    sell_to_car(car, [Order(thing, quantity, size)], by=OLIVE, **how)


def balance(car):
    """What it owes, or below 0 what it is owed."""
    account = account_of(car)
    return account.due - account.overpaid


def lines(car):
    return {line.name: line.net for line in lines_of(car)}


def button(client, address, label):
    """As the page shows it now. Press it with `press`."""
    return next(one for one in buttons_on(client.get(address)) if one.control.label == label)


def press(client, pressed, **typed):
    answer = pressed.press(client, **typed)
    return client.get(answer.url) if answer.status_code == 302 else answer
