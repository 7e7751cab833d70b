"""Which rows share a car, and who drives it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rally.roster.cells import DRIVER, PASSENGER, plain
from rally.roster.lines import Line
from rally.roster.listing import Listed, ListedCar, Roster, remark
from rally.roster.names import name_key


def share_out(lines: Sequence[Line], gaps: set[int]) -> list[list[Line]]:
    """Each car's rows. `gaps` are the rows that come after one that wasn't entered."""
    cars: dict[int, object] = {}  # for each row, something that stands for its car
    first_of_order: dict[str, object] = {}
    by_driver: dict[tuple[str, str], object] = {}  # so that a form sent twice is one car

    def own_car(line: Line) -> object:
        return by_driver.setdefault(_who(line), object())

    def settle(line: Line, car: object) -> None:
        cars[line.row] = car
        if line.order:
            first_of_order.setdefault(line.order, car)

    for line in lines:
        if line.number:
            settle(line, line.number)
            if line.role != PASSENGER:
                by_driver.setdefault(_who(line), line.number)
        elif line.role == DRIVER or not (line.role or line.order):
            settle(line, own_car(line))

    latest_of_order: dict[str, object] = {}
    above: object = None
    grouped: defaultdict[object, list[Line]] = defaultdict(list)
    for line in lines:
        if line.row not in cars and line.order:
            shared = latest_of_order.get(line.order) or first_of_order.get(line.order)
            settle(line, shared or (line.order if line.role == PASSENGER else own_car(line)))
        elif line.row not in cars:
            settle(line, above if above and line.row not in gaps else object())
        above = latest_of_order[line.order] = cars[line.row]
        grouped[above].append(line)
    return list(grouped.values())


def _who(line: Line) -> tuple[str, str]:
    person = line.people[0]
    return name_key(person.name), person.email.casefold() or plain(person.phone)


def seat(lines: Sequence[Line], roster: Roster, *, to_the_letter: bool) -> ListedCar | None:
    """One car from its rows, or None and a problem."""
    drivers = [line for line in lines if line.role == DRIVER]
    first = drivers[0] if drivers else next((line for line in lines if line.role != PASSENGER), None)
    if first is None:
        name = lines[0].people[0].name
        cause = (
            f"{name} is a passenger without a driver. Give them their driver’s car number, or make them one."
        )
        roster.problems.append(remark(lines[0].row, cause))
        return None
    driver = first.people[0]
    if rivals := [line for line in drivers if name_key(line.people[0].name) != name_key(driver.name)]:
        cause = f"{driver.name} drives this car, in row {first.row}. Change the car number or the role."
        roster.problems += [remark(line.row, cause) for line in rivals]
        return None

    aboard: dict[object, Listed] = {}
    bought: set[object] = set()  # whose hands come from tickets so far
    for line in [first, *(line for line in lines if line is not first)]:
        for place, person in enumerate(line.people):
            key: object = object() if to_the_letter else name_key(person.name)
            if key in aboard and aboard[key].row == person.row:
                key = (key, place)  # namesakes on one row are two people
            earlier = aboard.get(key)
            if line.buys_hands and not place:
                first_hand = (
                    int(line.extra) if earlier is None else earlier.hands * (line.extra or key in bought)
                )
                aboard[key] = replace(earlier or person, hands=first_hand + person.hands)
                bought.add(key)
            elif earlier and key in bought:
                continue
            else:
                if earlier:
                    again = (
                        f"{person.name} is listed again in row {person.row}, and that row is the one read."
                    )
                    roster.left_out.append(remark(earlier.row, again))
                aboard[key] = person
    number = next((line.number for line in lines if line.number), None)
    vehicle = next((line.vehicle for line in (first, *lines) if line.vehicle), "")
    return ListedCar(first.row, number, vehicle, list(aboard.values()))
