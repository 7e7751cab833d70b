"""Money is kept in whole minor units: cents, pence, yen."""

from decimal import Decimal

from babel.numbers import format_currency, get_currency_precision


def to_major(amount: int, currency: str) -> Decimal:
    return Decimal(amount).scaleb(-get_currency_precision(currency))


def to_minor(amount: Decimal, currency: str) -> int:
    return int(amount.scaleb(get_currency_precision(currency)))


def show_money(amount: int, currency: str) -> str:
    """`$20`, but `$3.50`."""
    major = to_major(amount, currency)
    if major == int(major):
        return format_currency(major, currency, "¤#,##0", locale="en", currency_digits=False)
    return format_currency(major, currency, locale="en")
