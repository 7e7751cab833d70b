"""What the start needs: the sign-in sheet, tickets, car numbers, the poster and the flyer."""

from collections import defaultdict
from itertools import cycle

from office.printing.job import Job
from office.printing.spare_numbers import show_numbers
from rally.fees import accounts, player_fee
from rally.flyer.showing import flyer_context, look_of
from rally.models import Rally, Signers
from rally.registration.registering import intake_of
from rally.signing.roll import Signer, rolls_of
from rally.web.rulebook import rulebook
from rally.words import words

_SHORT_WAIVER = 400  # characters; a browser repeats a table's heading only while it is small
_THANKS = 56  # characters of sponsors' names that fit beside a ticket's QR code


def sign_in_sheet(job: Job) -> dict[str, object]:
    rally = job.rally
    cars = [one.car for one in job.cars if one.car]
    owed = accounts(rally, cars)
    rolls, everyone = rolls_of(cars), rally.signers == Signers.EVERYONE
    other_waivers: defaultdict[str, list[Signer]] = defaultdict(list)
    for signer in (signer for car in cars for signer in rolls[car.pk]):
        if signer.signature and signer.signature.waiver.split() != rally.waiver.split():
            other_waivers[signer.signature.waiver].append(signer)
    return {
        "rows": [
            (one, owed[one.car.pk], rolls[one.car.pk]) if one.car else (one, None, []) for one in job.cars
        ],
        "spare_rows": range(job.spare_rows),
        "fees": [player_fee(rally, hands) for hands in range(1, rally.max_hands + 1)],
        "what_is_signed": f"What {'everyone' if everyone else f'each {words.driver}'} signs",
        "takes_money": (takes_money := rally.takes_money),
        "columns": 3 + takes_money + (rally.signers != Signers.NOBODY),
        "blank_lines": range(max(job.blank_players, 1)),
        "waiver_on_each_page": len(rally.waiver) <= _SHORT_WAIVER,
        "other_waivers": [(waiver, _name_them(rally, signers)) for waiver, signers in other_waivers.items()],
    }


def _name_them(rally: Rally, signers: list[Signer]) -> str:
    if rally.signers == Signers.EVERYONE:
        return ", ".join(f"{one.person.name} ({words.car} {one.person.car.number})" for one in signers)
    return f"{words.car} {show_numbers([one.person.car.number for one in signers])}"


def tickets(job: Job) -> dict[str, object]:
    return {"tickets": list(zip(job.lines, cycle(_thanks(job.rally))))} if job.lines else {}


def _thanks(rally: Rally) -> list[str]:
    """The sponsors, as many at a time as a ticket has room for, so that they take turns."""
    turns: list[str] = []
    for sponsor in look_of(rally).sponsors:
        if turns and len(together := f"{turns[-1]} · {sponsor.name}") <= _THANKS:
            turns[-1] = together
        else:
            turns.append(sponsor.name)
    return turns or [""]


def car_numbers(job: Job) -> dict[str, object]:
    return {"cars": job.cars} if job.cars else {}


def poster(job: Job) -> dict[str, object]:
    top = job.rally.prizes.first()
    return {"prize": top and top.rule, "intake": intake_of(job.rally)}


def flyer(job: Job) -> dict[str, object]:
    return {**flyer_context(job.rally), **rulebook(job.rally)}
