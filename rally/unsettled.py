"""Cars that turned up and still have something to put right at the desk, by number."""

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
