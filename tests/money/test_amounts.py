from decimal import Decimal

import pytest

from scoring.errors import BadInput
from scoring.money import read_amount


@pytest.mark.parametrize(
    ("typed", "currency", "amount"),
    [
        *(
            (five, "USD", "5")
            for five in ("5", "5 USD", "usd 5", "5.", "5.-", "5,–", "$5", "US$ 5.00", "5$", "$5.-")
        ),
        ("50¢", "USD", "0.5"),
        ("50p", "GBP", "0.5"),
        (".5", "USD", "0.5"),
        (" 12,5 € ", "EUR", "12.5"),
        ("$5", "CAD", "5"),
        ("1,025.00", "USD", "1025"),
        ("1.025,50", "EUR", "1025.5"),
        ("1 025", "EUR", "1025"),
        ("1,000,000", "JPY", "1000000"),
        ("1.025", "KWD", "1.025"),
        ("£25.00", "", "25"),
    ],
)
def test_an_amount_is_read_as_people_write_it(typed, currency, amount):
    assert read_amount(typed, currency) == Decimal(amount)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((negative, "negative") for negative in ("-3", "−3", "$-3", "3-", "(3.00)")),
        ("1,025", "could mean 1025 or 1.025"),
        ("1.025", "could mean 1025 or 1.025"),
        ("10000001", "10,000,000.00 at most"),
        ("3.5055", "too many decimals"),
        ("5 EUR", "not the rally’s currency, USD"),
        ("€5", "not the rally’s currency, USD"),
        ("5k", "not the rally’s currency"),
        ("0.5¢", "not the rally’s currency"),
        *(
            (other, "is not an amount")
            for other in ("three", "1e3", "NaN", "$50¢", "1,2,3", "5 5", "9" * 5000, ".")
        ),
    ],
    ids=lambda text: text[:20],
)
def test_an_amount_that_could_be_misread_is_refused_with_its_cause(typed, cause):
    with pytest.raises(BadInput, match=cause):
        read_amount(typed, "USD")
