"""Money is kept in whole minor units: cents, pence, yen."""

import re
import unicodedata
from decimal import Decimal
from functools import cache

from babel import Locale
from babel.numbers import format_currency, get_currency_precision, get_currency_symbol, is_currency

from scoring.errors import BadInput, quoted

MOST_MONEY = 1_000_000_000  # in minor units, for any one amount
_UNIT = r"[^0-9.,\s]{0,4}"
_AMOUNT = re.compile(
    rf"(?P<before>{_UNIT}) ?(?P<figure>(?:[0-9.,][0-9., '’]{{0,18}})?[0-9]) ?(?P<after>{_UNIT})"
)
_HUNDREDTHS = ("¢", "c", "p")


def to_major(amount: int, currency: str) -> Decimal:
    return Decimal(amount).scaleb(-get_currency_precision(currency))


def to_minor(amount: Decimal, currency: str) -> int:
    return int(amount.scaleb(get_currency_precision(currency)))


def show_money(amount: int, currency: str, locale: str = "en") -> str:
    """`$20`, but `$3.50`."""
    major = to_major(amount, currency)
    if major == int(major):
        return format_currency(major, currency, _whole_amounts(locale), locale=locale, currency_digits=False)
    return format_currency(major, currency, locale=locale)


@cache
def _whole_amounts(locale: str) -> str:
    return str(Locale.parse(locale).currency_formats["standard"].pattern).replace(".00", "")


def read_amount(text: str, currency: str = "") -> Decimal:
    """Takes `3`, `$3.50`, `3,50`, `5 USD`, `5.-` and `50¢`. Without a currency, any is accepted."""
    digits = get_currency_precision(currency) if currency else 2
    text = " ".join(text.split())
    figure = re.sub(r"(?<=[0-9])[.,][-–—]{0,2}(?![0-9])(?=[^0-9]*$)", "", text)
    if re.search("[-−–—(]", figure):
        raise BadInput("An amount can't be negative.")
    example = f"Write an amount like {Decimal(350).scaleb(-digits)}."
    if not (match := _AMOUNT.fullmatch(figure)) or (match["before"] and match["after"] in _HUNDREDTHS):
        raise BadInput(f"{quoted(text)} is not an amount. {example}")
    amount = _figure(match["figure"], digits)
    if match["after"] in _HUNDREDTHS and amount == int(amount):
        amount = amount.scaleb(-2)
    elif unit := next((unit for unit in match.group("before", "after") if not _names(unit, currency)), ""):
        raise BadInput(
            f"{quoted(unit)} is not {f'the rally’s currency, {currency}' if currency else 'a currency'}."
        )
    if amount != round(amount, digits):
        raise BadInput(f"{quoted(text)} has too many decimals. {example}")
    if amount.scaleb(digits) > MOST_MONEY:
        raise BadInput(f"An amount can be {Decimal(MOST_MONEY).scaleb(-digits):,} at most.")
    return amount


def _figure(text: str, digits: int) -> Decimal:
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text) and not (digits == 3 and "." in text):
        whole = re.sub("[.,]", "", text)
        raise BadInput(
            f"{text} could mean {whole} or {text.replace(',', '.')}. Leave out any thousands separator."
        )
    if plain := re.fullmatch(r"([0-9]*)(?:[.,]([0-9]+))?", text):
        return Decimal(f"{plain[1] or 0}.{plain[2] or 0}")
    if grouped := re.fullmatch(
        r"([1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?", text
    ):
        return Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    raise BadInput(f"{quoted(text)} is not an amount. Leave out any thousands separator.")


def _names(unit: str, currency: str) -> bool:
    """Whether it is that currency's code or one of its signs. Many a currency is a dollar at home."""
    if not unit:
        return True
    if not currency:
        return is_currency(unit.upper()) or unicodedata.category(unit[-1]) == "Sc"
    sign = get_currency_symbol(currency, "en")
    signs = {currency, sign, currency[:2] + sign[-1]}  # USD, $ and US$
    return unit.upper() in signs or (sign.endswith(unit) and not unit.isalpha())
