"""Checks that the pages and exports show the figures of a day's model."""

import csv
import io
import re
from collections import Counter
from decimal import Decimal
from html import unescape

import openpyxl

from scoring.money import show_money
from tests import day
from tests.day import url


def text_of(books, address):
    return " ".join(unescape(re.sub("<[^>]*>", " ", books.client.get(address).text)).split()) + " "


def table(books, name):
    return list(
        csv.reader(
            io.StringIO(books.client.get(url("download", books.rally, name)).content.decode("utf-8-sig"))
        )
    )[1:]


def check_pages(books, entry):
    said = {name: show_money(one, "USD") for name, one in books.figures().items()}
    owes, paid = show_money(abs(entry.balance), "USD"), show_money(entry.paid, "USD")
    raised = f"{said['raised']} raised so far" if books.held.total() > 0 else "In aid of"
    minus = {name: show_money(-books.figures()[name], "USD") for name in ("waived", "due")}
    wanted = {
        url("money", books.rally): [
            f"cash box {said['box']} Still due {said['due']}",
            f"Waived {said['waived']} Raised so far {said['raised']}",
        ],
        url("treasurer", books.rally): [
            f"in the cash box {said['box']}",
            f"the hospice {said['raised']}",
            f"Waived {minus['waived']} Still due {minus['due']}",
        ],
        url("home", books.rally): [f"Entry fees {said['pot']}"],
        url("prizes", books.rally): [f"Entry fees {said['pot']}"],
        url("front_page", books.rally): [raised],
        url("big_screen", books.rally): [raised],
        url("car", books.rally, entry.car.number): [f"Paid: {paid}"]
        + [f"owes this car {owes}."] * (entry.balance < 0)
        + [f"Take {owes}"] * (entry.balance > 0 and "car" not in entry.gone),
        day.ticket(books.rally, f"{entry.car.number}A"): [
            f"has paid {paid}, and still owes {owes}" if entry.balance > 0 else f"has paid {paid}."
        ],
    }
    for address, phrases in wanted.items():
        text = text_of(books, address)
        assert [phrase for phrase in phrases if f"{phrase} " not in text] == [], text


def check_exports(books):
    def cents(text):
        return int(Decimal(str(text)) * 100)

    balances, box = Counter(), 0
    for _, _, car, *_, change, _, _ in table(books, "charges"):
        balances[car] += cents(change)
    for _, kind, car, _, amount, method, *_ in table(books, "payments"):
        balances[car] -= cents(amount) * (kind in ("Fee", "Refund"))
        box += cents(amount) * (method == "Cash")
    assert [balances[str(one.car.number)] for one in books.entries] == [one.balance for one in books.entries]
    assert (box, balances[""]) == (books.figures()["box"], 0)

    lines = [(line, cents(amount)) for _, line, amount in table(books, "treasurer")]
    assert len({amount for line, amount in lines if line == "Takings kept"}) == 1
    assert (dict(lines)["Should be in the cash box"], lines[-1][1]) == (box, books.held.total())
    book = openpyxl.load_workbook(
        io.BytesIO(books.client.get(url("download", books.rally, "workbook")).content)
    )
    assert [(line, cents(amount)) for _, line, amount in list(book["Treasurer"].values)[1:]] == lines
