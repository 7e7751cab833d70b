"""What a row says was paid."""

import re
from decimal import Decimal
from typing import NamedTuple

from rally.roster import cells
from rally.roster.meanings import AMOUNTS, Part
from rally.roster.row import Row
from scoring.money import read_amount

_HOW = re.compile(r"(?i)\b(paid|by|in|cash|cheque|check|chq|card|paypal|online|bacs|transfer|venmo)\b|[()]")
_NOTHING = re.compile(r"(?i)free|comp(limentary)?|waived|[-–—]")


class Paid(NamedTuple):
    amount: Decimal | None = None
    for_the_order: bool = False
    unsaid: bool = False  # they have paid, but the row doesn't say how much


def paid_on(row: Row, seat: int = 0) -> Paid:
    """Less any refund."""
    part = next((part for part in AMOUNTS if row.sheet.has(part, seat)), None)
    said = _said_to_be_paid(row) if seat == 0 else None
    if part is None or not row.text(part, seat):
        return Paid(unsaid=bool(said) and row.sheet.has(Part.HAS_PAID))
    if row.continues_above(part, seat):  # one payment, in a cell that is merged over a car's rows
        return Paid()
    is_price, for_the_order = (
        part in (Part.PRICE, Part.ORDER_PRICE),
        part in (Part.ORDER_PAID, Part.ORDER_PRICE),
    )
    if is_price and not said:
        return Paid(None if said is None else Decimal(), for_the_order)
    if (amount := row.parsed(lambda text: _amount(text, row.sheet.currency), part, seat)) is None:
        return Paid(unsaid=True)
    return Paid(max(amount - (refund_on(row) if seat == 0 else 0), Decimal()), for_the_order)


def refund_on(row: Row) -> Decimal:
    """Some sites write a refund with a minus, and some without."""
    return (
        row.parsed(lambda text: _amount(re.sub("[-−]", "", text), row.sheet.currency), Part.REFUND)
        or Decimal()
    )


def _said_to_be_paid(row: Row) -> bool | None:
    if row.sheet.has(Part.HAS_PAID):
        text = row.text(Part.HAS_PAID)
        return cells.says_paid(text) or bool(
            cells.yes_or_no(text) or (_HOW.match(text) and not cells.says_unpaid(text))
        )
    statuses = row.each(Part.STATUS)
    return False if any(map(cells.says_unpaid, statuses)) else any(map(cells.says_paid, statuses)) or None


def _amount(text: str, currency: str) -> Decimal | None:
    """None for "yes" or "cash"."""
    if not text or _NOTHING.fullmatch(text) or cells.says_unpaid(text):
        return Decimal()
    if not re.search(r"\d", text):
        if cells.is_nothing(text) or cells.yes_or_no(text) is False:
            return Decimal()
        if cells.yes_or_no(text) or _HOW.match(text):
            return None
    return read_amount(_HOW.sub("", text).strip(" ,") if not text.startswith("(") else text, currency)
