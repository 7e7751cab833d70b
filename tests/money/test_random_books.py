"""Random days at the desk, set against a model that keeps only a list of what each car has bought.

For a long run: `DAYS=300 bin/test -n 0 -s tests/money/test_random_books.py`.
"""

import os
from collections import Counter
from contextlib import suppress
from random import Random
from uuid import uuid4

from rally import amendments, payments
from rally.changes import Refused
from rally.entries import NewCar, NewPerson, sign_in_car
from rally.fees import account_of, accounts, pot
from rally.items import raffles, selling
from rally.items.selling import Order
from rally.money import money_summary
from rally.paid_ahead import mark_paid
from rally.setup import change_settings
from rally.waivers import set_waived
from tests import day
from tests.day import OLIVE
from tests.factories import RallyFactory
from tests.money.books import item
from tests.money.model import Bought, Entry
from tests.money.shown import check_exports, check_pages

amounts, some, twice, either = [50, 100, 300, 1000], range(100), [1, 2], [True, False]
methods = ["cash", "cash", "card", "transfer"]
SHIRTS = 4
STEPS = {}


def step(**choices):
    """Something that can happen, with what each of its arguments can be."""

    def register(method):
        STEPS[method] = choices
        return method

    return register


class Books:
    def __init__(self, owner, client, seen):
        self.client, self.seen = client, seen
        self.rally = RallyFactory(organizer=owner, cause="the hospice", show_raised=True)
        self.items = [
            item(self.rally, "Shirt", 1200, stock=SHIRTS),
            item(self.rally, "50/50", 75, kind="raffle"),
        ]
        self.prices = {"first_hand": 300, "further_hand": 100, "car_fee": 0}
        self.entries, self.visitors, self.held, self.float, self.raffle_paid = [], [], Counter(), 0, False
        self.sign_in([2, 1], True, "cash", 1)

    def send(self, name, times, write, *args, allowed=True, **more):
        """The first time must go as the model expects. Whatever the second does shows in the figures."""
        try:
            write(*args, by=OLIVE, **more)
        except Refused:
            assert not allowed
        else:
            assert allowed
            self.seen[name] += 1
        if times == 2 and allowed:
            self.seen["twice"] += 1
            with suppress(Refused):
                write(*args, by=OLIVE, **more)
        return allowed

    def pick(self, which):
        return self.entries[which % len(self.entries)]

    def take(self, entry, amount, method):
        if method == "waived":
            for one in reversed(entry.standing):
                if part := min(amount, max(one.price - one.waived, 0)):
                    one.waived, amount = one.waived + part, amount - part
        elif method:
            entry.paid += amount
            self.held[method] += amount

    def buy_hands(self, entry):
        had = {(one.letter, one.hand) for one in entry.bought}
        for letter, hands in entry.hands.items():
            for hand in range(1, hands + 1):
                name = "first_hand" if hand == 1 else "further_hand"
                if (letter, hand) not in had and entry.counts(
                    new := Bought(name, self.prices[name], letter, hand)
                ):
                    entry.bought.append(new)

    @step(hands=[[1], [3], [2, 1], [1, 3]], here=either, pays=[*methods, "", "", "waived"], times=twice)
    def sign_in(self, hands, here, pays, times):
        new = NewCar([NewPerson(f"Rider {n}", one) for n, one in enumerate(hands)], arrived=here, key=uuid4())
        self.send("sign in", times, sign_in_car, self.rally, new, pays=pays)
        entry = Entry(self.rally.cars.get(form_key=new.key), here, dict(zip("AB", hands, strict=False)))
        entry.bought.append(Bought("car_fee", self.prices["car_fee"]))
        self.buy_hands(entry)
        self.take(entry, entry.balance, pays)
        self.entries.append(entry)

    @step(which=some, hands=[1, 2, 3, 4], times=twice)
    def change_hands(self, which, hands, times):
        entry = self.pick(which)
        self.send("hands", times, amendments.change_hands, entry.car.players.first(), hands)
        entry.hands["A"] = hands
        self.buy_hands(entry)

    @step(which=some, whole_car=either, times=twice)
    def withdraw_or_reinstate(self, which, whole_car, times):
        entry = self.pick(which)
        who = entry.car if whole_car else entry.car.players.last()
        name = "car" if whole_car else who.code[-1]
        entry.gone ^= {name}
        self.send("withdraw", times, amendments.set_withdrawn, who, name in entry.gone)
        self.buy_hands(entry)

    @step(which=some)
    def check_in(self, which):
        amendments.check_in(self.pick(which).car, by=OLIVE)
        self.pick(which).here = True

    @step(
        name=["first_hand", "further_hand", "car_fee"],
        price=amounts,
        everyone=either,
        times=twice,
    )
    def reprice(self, name, price, everyone, times):
        self.send("reprice", times, change_settings, self.rally, {name: price}, reprice=everyone)
        for one in (one for entry in self.entries for one in entry.bought):
            if everyone and one.what == name and price != self.prices[name]:
                one.price = price
        self.prices[name] = price

    @step(which=some, amount=amounts, method=[*methods, "waived"], more=either, times=twice)
    def pay_or_waive(self, which, amount, method, more, times):
        entry = self.pick(which)
        seen = payments.as_seen(account_of(entry.car)) if more else None
        allowed = amount <= entry.balance or (more and method != "waived")
        how = {"key": uuid4(), "seen": seen, "allowed": allowed}
        if self.send(
            "waive" if method == "waived" else "pay",
            times,
            payments.take_payment,
            entry.car,
            amount,
            method,
            **how,
        ):
            self.take(entry, amount, method)

    @step(which=some, waived=either, times=twice)
    def waive_the_drivers_hands(self, which, waived, times):
        entry = self.pick(which)
        self.send("waive", times, set_waived, entry.car, {"hands-A": waived})
        hands = [one for one in entry.standing if one.letter == "A"]
        if any(min(one.waived, one.price) != one.price * waived for one in hands):
            for one in hands:
                one.waived = one.price * waived

    @step(which=some, amount=amounts, method=methods, times=twice)
    def refund_at_two_desks(self, which, amount, method, times):
        entry = self.pick(which)
        how = {"seen": payments.as_seen(account_of(entry.car)), "allowed": amount <= entry.paid}
        if self.send("refund", times, payments.refund, entry.car, amount, method, **how):
            self.take(entry, -amount, method)

    @step(which=some, times=twice)
    def keep_as_a_donation(self, which, times):
        entry = self.pick(which)
        if (over := -entry.balance) > 0:
            self.send("donate", times, payments.keep_as_donation, entry.car, over)
            entry.bought.append(Bought("Donation", over))

    @step(method=methods, times=twice)
    def mark_those_expected_as_paid(self, method, times):
        owing = [entry for entry in self.entries if not entry.here and entry.balance > 0]
        self.send(
            "paid ahead", times, mark_paid, self.rally, {one.car.number: one.balance for one in owing}, method
        )
        for entry in owing:
            self.take(entry, entry.balance, method)

    def order(self, which, quantity):
        thing = self.items[which % 2]
        sold = [one for entry in self.entries for one in entry.bought] + [one for one, _ in self.visitors]
        shirts = sum(one.quantity for one in sold if one.what == "Shirt")
        allowed = shirts + quantity <= SHIRTS if thing.name == "Shirt" else not self.raffle_paid
        return (
            [Order(thing, quantity)],
            Bought(thing.name, thing.price * quantity, quantity=quantity),
            allowed,
        )

    @step(which=some, what=some, quantity=[1, 2, 3], pays=[*methods, ""], times=twice)
    def sell_to_a_car(self, which, what, quantity, pays, times):
        entry, (orders, bought, allowed) = self.pick(which), self.order(what, quantity)
        how = {
            "pays": pays,
            "handed_over": True,
            "key": uuid4(),
            "allowed": allowed and "car" not in entry.gone,
        }
        if self.send("sell", times, selling.sell_to_car, entry.car, orders, **how):
            entry.bought.append(bought)
            self.take(entry, min(bought.price, max(entry.balance, 0)), pays)

    @step(what=some, quantity=[1, 2, 3], pays=methods, times=twice)
    def sell_to_a_visitor(self, what, quantity, pays, times):
        orders, bought, allowed = self.order(what, quantity)
        if self.send(
            "sell", times, selling.sell_to_visitor, self.rally, orders, pays, key=uuid4(), allowed=allowed
        ):
            self.visitors.append((bought, pays))
            self.held[pays] += bought.price

    @step(times=twice)
    def cancel_a_visitors_sale(self, times):
        if not self.visitors:
            return
        self.send(
            "cancel",
            times,
            selling.cancel_sale,
            self.rally,
            self.rally.charges.standing().filter(car=None).last().sale,
        )
        bought, method = self.visitors.pop()
        self.held[method] -= bought.price

    @step(method=methods, times=twice)
    def pay_the_fifty_fifty(self, method, times):
        takings = sum(entry.total("50/50") for entry in self.entries if entry.here)
        prize = (takings + sum(one.price for one, _ in self.visitors if one.what == "50/50")) // 2
        how = {"shown": prize, "allowed": bool(prize) and not self.raffle_paid}
        if self.send("50/50", times, raffles.pay_raffle, self.items[1], "Vi", method, **how):
            self.raffle_paid = True
            self.held[method] -= prize

    @step(amount=amounts, times=twice)
    def set_the_float(self, amount, times):
        self.send("float", times, payments.set_float, self.rally, amount)
        self.float = amount

    def figures(self):
        here = [entry for entry in self.entries if entry.here]
        return {
            "box": self.float + self.held["cash"],
            "raised": self.held.total(),
            "pot": sum(entry.total(*self.prices) for entry in here),
            "due": sum(max(entry.balance, 0) for entry in here),
            "waived": sum(min(one.waived, one.price) for entry in here for one in entry.standing),
        }

    def the_books_are_the_models(self):
        money, owed = money_summary(self.rally), accounts(self.rally)
        sums = {"box": money.cash_box, "raised": money.raised, "due": money.due, "waived": money.waived}
        assert sums | {"pot": pot(self.rally)} == self.figures()
        for entry in self.entries:
            assert owed[entry.car.pk].due - owed[entry.car.pk].overpaid == entry.balance


def play(books, random):
    for number in range(1, 61):
        method, choices = random.choice(list(STEPS.items()))
        arguments = {name: random.choice(values) for name, values in choices.items()}
        try:
            method(books, **arguments)
            books.the_books_are_the_models()
            if number % 30 == 0:
                check_pages(books, random.choice(books.entries))
                check_exports(books)
        except AssertionError as error:
            error.add_note(f"At step {number}: {method.__name__} {arguments}")
            raise


def test_the_books_add_up_whatever_the_desk_does(olive):
    seen, client = Counter(), day.signed_in(olive)
    for seed in range(int(os.environ.get("DAYS", "5"))):
        play(Books(olive, client, seen), Random(seed))
    print(dict(seen))
    steps = "sign in,hands,withdraw,reprice,pay,waive,refund,donate,paid ahead,sell,cancel,50/50,float,twice"
    assert [step for step in steps.split(",") if not seen[step]] == []
