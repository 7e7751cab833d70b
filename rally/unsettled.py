"""Cars that still have something to put right at the desk, by number."""

from rally.fees import accounts
from rally.models import Rally


def unsigned_cars(rally: Rally) -> list[int]:
    return list(
        rally.cars.filter(arrived=True, withdrawn=False, signature=None).values_list("number", flat=True)
    )


def unpaid_cars(rally: Rally) -> list[int]:
    owed = accounts(rally)
    return [
        number for pk, number in rally.cars.filter(arrived=True).values_list("pk", "number") if owed[pk].due
    ]


def overpaid_cars(rally: Rally) -> list[int]:
    """Those that the club owes a refund, whether or not they turned up."""
    owed = accounts(rally)
    return [number for pk, number in rally.cars.values_list("pk", "number") if owed[pk].overpaid]
