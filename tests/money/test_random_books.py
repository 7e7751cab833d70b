"""Random days at the desk, set against a model that keeps only a list of what each car has bought."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from html import unescape
from uuid import uuid4

import openpyxl
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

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
from scoring.money import show_money
from tests import day
from tests.day import OLIVE, url
from tests.factories import RallyFactory
from tests.money.books import item

amounts, some, twice = st.sampled_from([50, 100, 300, 1000]), st.integers(0, 99), st.sampled_from([1, 2])
methods = st.sampled_from(["cash", "cash", "card", "transfer"])
SHIRTS = 4


@dataclass
class Bought:
    what: str  # a price's name, or an item's
    price: int
    letter: str = ""
    hand: int = 0
    waived: int = 0
    quantity: int = 1


@dataclass
class Entry:
    car: object
    here: bool
    hands: dict  # by letter
    gone: set = field(default_factory=set)  # letters, and "car"
    bought: list = field(default_factory=list)  # the oldest first
    paid: int = 0

    def counts(self, one):
        if one.what in ("Shirt", "50/50", "Donation"):
            return True  # they were handed over
        playing = set() if "car" in self.gone else self.hands.keys() - self.gone
        return one.letter in playing and one.hand <= self.hands[one.letter] if one.letter else bool(playing)

    @property
    def standing(self):
        return [one for one in self.bought if self.counts(one)]

    def total(self, *names):
        return sum(max(one.price - one.waived, 0) for one in self.standing if not names or one.what in names)

    @property
    def balance(self):
        return self.total() - self.paid


class Books(RuleBasedStateMachine):
    def __init__(self, owner, client, seen):
        super().__init__()
        self.atomic, self.client, self.seen = transaction.atomic(), client, seen
        self.atomic.__enter__()
        self.rally = RallyFactory(organizer=owner, cause="the hospice", show_raised=True)
        self.items = [
            item(self.rally, "Shirt", 1200, stock=SHIRTS),
            item(self.rally, "50/50", 75, kind="raffle"),
        ]
        self.prices = {"first_hand": 300, "further_hand": 100, "car_fee": 0}
        self.entries, self.visitors, self.held, self.float, self.raffle_paid = [], [], Counter(), 0, False

    def teardown(self):
        transaction.set_rollback(True)
        self.atomic.__exit__(None, None, None)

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

    @initialize()
    def a_first_car(self):
        self.sign_in([2, 1], True, "cash", 1)

    @rule(
        hands=st.lists(st.integers(1, 3), min_size=1, max_size=2),
        here=st.booleans(),
        pays=methods | st.sampled_from(["", "waived"]),
        times=twice,
    )
    def sign_in(self, hands, here, pays, times):
        new = NewCar([NewPerson(f"Rider {n}", one) for n, one in enumerate(hands)], arrived=here, key=uuid4())
        self.send("sign in", times, sign_in_car, self.rally, new, pays=pays)
        entry = Entry(self.rally.cars.get(form_key=new.key), here, dict(zip("AB", hands, strict=False)))
        entry.bought.append(Bought("car_fee", self.prices["car_fee"]))
        self.buy_hands(entry)
        self.take(entry, entry.balance, pays)
        self.entries.append(entry)

    @rule(which=some, hands=st.integers(1, 4), times=twice)
    def change_hands(self, which, hands, times):
        entry = self.pick(which)
        self.send("hands", times, amendments.change_hands, entry.car.players.first(), hands)
        entry.hands["A"] = hands
        self.buy_hands(entry)

    @rule(which=some, whole_car=st.booleans(), times=twice)
    def withdraw_or_reinstate(self, which, whole_car, times):
        entry = self.pick(which)
        who = entry.car if whole_car else entry.car.players.last()
        name = "car" if whole_car else who.code[-1]
        entry.gone ^= {name}
        self.send("withdraw", times, amendments.set_withdrawn, who, name in entry.gone)
        self.buy_hands(entry)

    @rule(which=some)
    def check_in(self, which):
        amendments.check_in(self.pick(which).car, by=OLIVE)
        self.pick(which).here = True

    @rule(
        name=st.sampled_from(["first_hand", "further_hand", "car_fee"]),
        price=amounts,
        everyone=st.booleans(),
        times=twice,
    )
    def reprice(self, name, price, everyone, times):
        self.send("reprice", times, change_settings, self.rally, {name: price}, reprice=everyone)
        for one in (one for entry in self.entries for one in entry.bought):
            if everyone and one.what == name and price != self.prices[name]:
                one.price = price
        self.prices[name] = price

    @rule(which=some, amount=amounts, method=methods | st.just("waived"), more=st.booleans(), times=twice)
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

    @rule(which=some, waived=st.booleans(), times=twice)
    def waive_the_drivers_hands(self, which, waived, times):
        entry = self.pick(which)
        self.send("waive", times, set_waived, entry.car, {"hands-A": waived})
        hands = [one for one in entry.standing if one.letter == "A"]
        if any(min(one.waived, one.price) != one.price * waived for one in hands):
            for one in hands:
                one.waived = one.price * waived

    @rule(which=some, amount=amounts, method=methods, times=twice)
    def refund_at_two_desks(self, which, amount, method, times):
        entry = self.pick(which)
        how = {"seen": payments.as_seen(account_of(entry.car)), "allowed": amount <= entry.paid}
        if self.send("refund", times, payments.refund, entry.car, amount, method, **how):
            self.take(entry, -amount, method)

    @rule(which=some, times=twice)
    def keep_as_a_donation(self, which, times):
        entry = self.pick(which)
        if (over := -entry.balance) > 0:
            self.send("donate", times, payments.keep_as_donation, entry.car, over)
            entry.bought.append(Bought("Donation", over))

    @rule(method=methods, times=twice)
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

    @rule(which=some, what=some, quantity=st.integers(1, 3), pays=methods | st.just(""), times=twice)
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

    @rule(what=some, quantity=st.integers(1, 3), pays=methods, times=twice)
    def sell_to_a_visitor(self, what, quantity, pays, times):
        orders, bought, allowed = self.order(what, quantity)
        if self.send(
            "sell", times, selling.sell_to_visitor, self.rally, orders, pays, key=uuid4(), allowed=allowed
        ):
            self.visitors.append((bought, pays))
            self.held[pays] += bought.price

    @precondition(lambda self: self.visitors)
    @rule(times=twice)
    def cancel_a_visitors_sale(self, times):
        self.send(
            "cancel",
            times,
            selling.cancel_sale,
            self.rally,
            self.rally.charges.standing().filter(car=None).last().sale,
        )
        bought, method = self.visitors.pop()
        self.held[method] -= bought.price

    @rule(method=methods, times=twice)
    def pay_the_fifty_fifty(self, method, times):
        takings = sum(entry.total("50/50") for entry in self.entries if entry.here)
        prize = (takings + sum(one.price for one, _ in self.visitors if one.what == "50/50")) // 2
        how = {"shown": prize, "allowed": bool(prize) and not self.raffle_paid}
        if self.send("50/50", times, raffles.pay_raffle, self.items[1], "Vi", method, **how):
            self.raffle_paid = True
            self.held[method] -= prize

    @rule(amount=amounts, times=twice)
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

    @invariant()
    def the_books_are_the_models(self):
        money, owed = money_summary(self.rally), accounts(self.rally)
        sums = {"box": money.cash_box, "raised": money.raised, "due": money.due, "waived": money.waived}
        assert sums | {"pot": pot(self.rally)} == self.figures()
        for entry in self.entries:
            assert owed[entry.car.pk].due - owed[entry.car.pk].overpaid == entry.balance

    def text(self, address):
        return " ".join(unescape(re.sub("<[^>]*>", " ", self.client.get(address).text)).split()) + " "

    def table(self, name):
        return list(
            csv.reader(
                io.StringIO(self.client.get(url("download", self.rally, name)).content.decode("utf-8-sig"))
            )
        )[1:]

    @rule(which=some)
    def every_page_says_the_same(self, which):
        said, entry = {name: show_money(one, "USD") for name, one in self.figures().items()}, self.pick(which)
        owes, paid = show_money(abs(entry.balance), "USD"), show_money(entry.paid, "USD")
        raised = f"{said['raised']} raised so far" if self.held.total() > 0 else "In aid of"
        minus = {name: show_money(-self.figures()[name], "USD") for name in ("waived", "due")}
        wanted = {
            url("money", self.rally): [
                f"cash box {said['box']} Still due {said['due']}",
                f"Waived {said['waived']} Raised so far {said['raised']}",
            ],
            url("treasurer", self.rally): [
                f"in the cash box {said['box']}",
                f"the hospice {said['raised']}",
                f"Waived {minus['waived']} Still due {minus['due']}",
            ],
            url("home", self.rally): [f"Entry fees {said['pot']}"],
            url("prizes", self.rally): [f"Entry fees {said['pot']}"],
            url("front_page", self.rally): [raised],
            url("big_screen", self.rally): [raised],
            url("car", self.rally, entry.car.number): [f"Paid: {paid}"]
            + [f"owes this car {owes}."] * (entry.balance < 0)
            + [f"Take {owes}"] * (entry.balance > 0 and "car" not in entry.gone),
            day.ticket(self.rally, f"{entry.car.number}A"): [
                f"has paid {paid}, and still owes {owes}" if entry.balance > 0 else f"has paid {paid}."
            ],
        }
        for address, phrases in wanted.items():
            text = self.text(address)
            assert [phrase for phrase in phrases if f"{phrase} " not in text] == [], text
        self.seen["pages"] += 1

    @rule()
    def every_export_says_the_same(self):
        def cents(text):
            return int(Decimal(str(text)) * 100)

        balances, box = Counter(), 0
        for _, _, car, *_, change, _, _ in self.table("charges"):
            balances[car] += cents(change)
        for _, kind, car, _, amount, method, *_ in self.table("payments"):
            balances[car] -= cents(amount) * (kind in ("Fee", "Refund"))
            box += cents(amount) * (method == "Cash")
        assert [balances[str(one.car.number)] for one in self.entries] == [
            one.balance for one in self.entries
        ]
        assert (box, balances[""]) == (self.figures()["box"], 0)

        lines = [(line, cents(amount)) for _, line, amount in self.table("treasurer")]
        assert len({amount for line, amount in lines if line == "Takings kept"}) == 1
        assert (dict(lines)["Should be in the cash box"], lines[-1][1]) == (box, self.held.total())
        book = openpyxl.load_workbook(
            io.BytesIO(self.client.get(url("download", self.rally, "workbook")).content)
        )
        assert [(line, cents(amount)) for _, line, amount in list(book["Treasurer"].values)[1:]] == lines
        self.seen["exports"] += 1


def test_the_books_add_up_whatever_the_desk_does(olive):
    seen, client = Counter(), day.signed_in(olive)
    short = settings(max_examples=20, stateful_step_count=40, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(lambda: Books(olive, client, seen), settings=short)
    steps = "sign in,hands,withdraw,reprice,pay,waive,refund,donate,sell,cancel,50/50,twice,pages,exports"
    assert [step for step in steps.split(",") if not seen[step]] == []
