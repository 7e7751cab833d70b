"""Which rows share a car, and who drives it. Rows with vehicles of their own never do."""

from collections import defaultdict
from collections.abc import Sequence

from rally.roster.cells import DRIVER, PASSENGER
from rally.roster.folding import same_vehicle
from rally.roster.lines import Line
from rally.roster.listing import ListedCar, Roster
from rally.roster.names import name_key
from rally.words import words
from scoring.errors import quoted
from scoring.tables.table import remark


class _Cars:
    """Sets of lines, which can be joined."""

    def __init__(self) -> None:
        self._with: dict[Line, Line] = {}
        self._vehicles: dict[Line, str] = {}

    def of(self, line: Line) -> Line:
        """The line that stands for its car."""
        passed, line = [], line.part_of or line
        while line in self._with:
            passed.append(line)
            line = self._with[line]
        self._with.update(dict.fromkeys(passed, line))
        return line

    def has_room(self, host: Line, line: Line) -> bool:
        vehicle = self._vehicles.get(self.of(host)) or self.of(host).vehicle
        return line.role == PASSENGER or same_vehicle(vehicle, line.vehicle)

    def join(self, host: Line, line: Line) -> None:
        if (car := self.of(host)) is not (other := self.of(line)):
            self._with[other] = car
            self._vehicles[car] = self._vehicles.get(car) or car.vehicle or line.vehicle


def share_out(lines: Sequence[Line], roster: Roster) -> list[list[Line]]:
    """Each car's rows."""
    cars, own = _Cars(), [line for line in lines if not line.part_of]
    by_number: dict[int, Line] = {}
    of_order: dict[str, Line] = {}  # the latest car of each order, and until then its first
    by_name: defaultdict[str, list[Line]] = defaultdict(list)
    for line in own:
        by_name[name_key(line.person.name)].append(line)
        if line.number:
            cars.join(by_number.setdefault(line.number, line), line)
        if line.number or line.role == DRIVER:
            of_order.setdefault(line.order, line)

    above: Line | None = None
    lost: set[Line] = set()
    for line in lines:
        if not (line.part_of or line.number or line.role == DRIVER):
            hosts = _hosts(line, by_name)
            if len(hosts) == 1:
                host: Line | None = hosts[0]
            elif hosts or (
                line.host and not line.order and name_key(line.host) != name_key(line.person.name)
            ):
                found = f"{len(hosts)} rows have" if hosts else "no row that is entered has"
                cause = f"{line.person.name} rides with {quoted(line.host)}, but {found} that name."
                roster.problems.append(
                    remark(line.row, f"{cause} Correct it, or give both a {words.car} number.")
                )
                lost.add(line)
                continue
            elif line.order:
                host = of_order.get(line.order)
            else:
                host = above if line.role == PASSENGER and not line.after_a_gap else None
            if host and cars.has_room(host, line):
                cars.join(host, line)
        above = line
        if not line.part_of:
            of_order[line.order] = line

    grouped: defaultdict[Line, list[Line]] = defaultdict(list)
    for line in own:
        if line not in lost:
            grouped[cars.of(line)].append(line)
    return list(grouped.values())


def _hosts(line: Line, by_name: dict[str, list[Line]]) -> list[Line]:
    if not line.host or name_key(line.host) == name_key(line.person.name):
        return []
    named = by_name.get(name_key(line.host), [])[:100]
    return [one for one in named if one.order == line.order] or named


def seat(lines: Sequence[Line], roster: Roster) -> ListedCar | None:
    """One car from its rows, or None and a problem."""
    may_drive = [line for line in lines if line.role != PASSENGER]
    if not may_drive:
        advice = f"Give them their {words.driver}’s {words.car} number, or make them one."
        roster.problems.append(
            remark(
                lines[0].row,
                f"{lines[0].person.name} is a {words.passenger} without a {words.driver}. {advice}",
            )
        )
        return None
    first = min(may_drive, key=lambda line: (line.role != DRIVER, _is_a_guest(line)))
    owner = next((line for line in (first, *lines) if line.vehicle), first)
    problems = []
    for line in lines:
        if not same_vehicle(line.vehicle, owner.vehicle):
            both = f"{quoted(line.vehicle)} and, in row {owner.row}, {quoted(owner.vehicle)}"
            if line.role == PASSENGER:
                roster.notes.append(
                    remark(
                        line.row, f"{line.person.name} is a {words.passenger}, in one {words.car}: {both}."
                    )
                )
            else:
                problems.append(remark(line.row, f"Two vehicles share a number: {both}. Give one another."))
        elif line.role == DRIVER and line is not first:
            cause = (
                f"{first.person.name} {words.drives} this {words.car}, in row {first.row}. "
                f"Change the {words.car} number or the role."
            )
            problems.append(remark(line.row, cause))
    if problems:
        roster.problems += problems
        return None
    people = [
        person for line in (first, *(one for one in lines if one is not first)) for person in line.people
    ]
    return ListedCar(
        first.person.row, next((line.number for line in lines if line.number), None), owner.vehicle, people
    )


def _is_a_guest(line: Line) -> bool:
    return bool(line.host) and name_key(line.host) != name_key(line.person.name)
