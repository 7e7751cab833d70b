"""Car numbers kept for blank tickets, so that a desk on paper and a desk online never give out the same."""

from itertools import count, groupby, islice

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Rally
from rally.models.paper import SpareNumber
from rally.numbering import taken_numbers
from rally.words import words
from scoring.codes import MAX_CAR_NUMBER

MAX_SPARE_NUMBERS = 500


def spare_numbers(rally: Rally) -> list[int]:
    """Those that no car has yet."""
    unused = rally.spare_numbers.exclude(number__in=rally.cars.values("number"))
    return list(unused.values_list("number", flat=True))


def keep_spare_numbers(rally: Rally, wanted: int, *, by: Actor) -> list[int]:
    """Tops them up to this many, or gives the highest back. Asking twice changes nothing."""
    with changing(rally) as log:
        if wanted > MAX_SPARE_NUMBERS:
            raise Refused(f"A rally keeps {MAX_SPARE_NUMBERS} spare numbers at most.")
        kept = spare_numbers(rally)
        taken = taken_numbers(rally)
        if wanted > len(kept):
            free = (number for number in count(rally.next_car_number) if number not in taken)
            added = list(islice(free, wanted - len(kept)))
            if added[-1] > MAX_CAR_NUMBER:
                raise Refused(f"{words.Car} numbers stop at {MAX_CAR_NUMBER:,}. Keep fewer.")
            SpareNumber.objects.bulk_create(SpareNumber(rally=rally, number=number) for number in added)
            rally.next_car_number = added[-1] + 1
            log(by, "spare numbers kept", detail=show_numbers(added), backstage=True)
        elif given_back := kept[wanted:]:
            rally.spare_numbers.filter(number__in=given_back).delete()
            # Stop at a number that is neither taken nor given back: it may be on a ticket already.
            passable = taken.union(given_back)
            while rally.next_car_number > given_back[0] and rally.next_car_number - 1 in passable:
                rally.next_car_number -= 1
            log(by, "spare numbers given back", detail=show_numbers(given_back), backstage=True)
        rally.save(update_fields=["next_car_number"])
        return spare_numbers(rally)


def show_numbers(numbers: list[int]) -> str:
    """`8 to 11, 13`."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda n: n[1] - n[0])]
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
