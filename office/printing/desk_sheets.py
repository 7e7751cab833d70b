"""What the start needs: the sign-in sheet, tickets, car numbers and the poster."""

from collections import defaultdict

from office.printing.job import Job
from office.printing.spare_numbers import show_numbers
from rally.fees import accounts, player_fee
from rally.models import Signature
from rally.registration.registering import intake_of

_SHORT_WAIVER = 400  # characters; a browser repeats a table's heading only while it is small


def sign_in_sheet(job: Job) -> dict[str, object]:
    rally = job.rally
    cars = [one.car for one in job.cars if one.car]
    owed = accounts(rally, cars)
    signatures = {one.car_id: one for one in Signature.objects.filter(car__in=cars)}
    other_waivers: defaultdict[str, list[int]] = defaultdict(list)
    for car in cars:
        if (signed := signatures.get(car.pk)) and signed.waiver.split() != rally.waiver.split():
            other_waivers[signed.waiver].append(car.number)
    return {
        "rows": [
            (one, owed[one.car.pk], signatures.get(one.car.pk)) if one.car else (one, None, None)
            for one in job.cars
        ],
        "spare_rows": range(job.spare_rows),
        "fees": [player_fee(rally, hands) for hands in range(1, rally.max_hands + 1)],
        "waiver_on_each_page": len(rally.waiver) <= _SHORT_WAIVER,
        "other_waivers": [(waiver, show_numbers(numbers)) for waiver, numbers in other_waivers.items()],
    }


def tickets(job: Job) -> dict[str, object]:
    return {"lines": job.lines} if job.lines else {}


def car_numbers(job: Job) -> dict[str, object]:
    return {"cars": job.cars} if job.cars else {}


def poster(job: Job) -> dict[str, object]:
    top = job.rally.prizes.first()
    return {"prize": top and top.rule, "intake": intake_of(job.rally)}
