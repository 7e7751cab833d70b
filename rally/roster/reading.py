"""From a table to cars and their people, with every problem named by its row."""

from collections.abc import Iterator

from rally.roster.cells import PASSENGER
from rally.roster.layout import Layout, is_own
from rally.roster.lines import LeftOut, Line, LineReader
from rally.roster.listing import ListedCar, Remark, Roster, remark
from rally.roster.meanings import SEATS
from rally.roster.names import name_key
from rally.roster.seating import seat, share_out
from scoring.errors import BadInput
from scoring.rules import MAX_PLAYERS
from scoring.spreadsheet import Table


def read_roster(table: Table, layout: Layout, *, max_hands: int) -> Roster:
    layout.check(table)
    roster = Roster()
    lines, gaps = _lines(table, layout, roster)
    unread = bool(roster.problems)
    for together in share_out(lines, gaps):
        if unread and all(line.role == PASSENGER for line in together):
            continue  # their driver may be in a row that is already a problem
        if car := seat(together, roster, to_the_letter=is_own(table)):
            if problems := list(_problems(car, max_hands)):
                roster.problems += problems
            else:
                roster.cars.append(car)
    roster.notes += _namesakes(roster.cars)
    for remarks in (roster.problems, roster.left_out, roster.notes):
        remarks.sort()
    return roster


def _lines(table: Table, layout: Layout, roster: Roster) -> tuple[list[Line], set[int]]:
    reader = LineReader(table, layout)
    rows = [(table.header_row, table.header), *table.rows] if layout.no_headings else table.rows
    if not rows:
        raise BadInput(f"Row {table.header_row} has the headings, but nobody is listed under it.")
    lines: list[Line] = []
    gaps: set[int] = set()
    players, after_a_gap = 0, False
    for number, row in rows:
        try:
            line = reader.read(number, row)
        except LeftOut as why:
            roster.left_out.append(remark(number, str(why)))
            after_a_gap = after_a_gap or not reader.is_a_passenger()
        except BadInput as error:
            roster.problems.append(Remark(number, f"Row {number}, {error}"))
            after_a_gap = after_a_gap or not reader.is_a_passenger()
        else:
            lines.append(line)
            roster.notes += [remark(number, line.note)] if line.note else []
            gaps.update([number] * after_a_gap)
            after_a_gap = False
            players += sum(person.hands > 0 for person in line.people) * (not line.extra)
            if players > MAX_PLAYERS:
                raise BadInput(
                    f"Row {number}: a rally takes {MAX_PLAYERS:,} players at most, and this is past that."
                )
    return lines, gaps


def _problems(car: ListedCar, max_hands: int) -> Iterator[Remark]:
    driver = car.people[0]
    if len(car.people) > SEATS:
        cause = (
            f"{driver.name}’s car has {len(car.people)} people, but {SEATS} seats. Give some another number."
        )
        yield remark(car.people[SEATS].row, cause)
    for person in car.people:
        if person.hands > max_hands:
            cause = f"{person.name} can’t have {person.hands} hands. A player has {max_hands} at most."
            yield Remark(person.row, f"Row {person.row}, Hands: {cause}")
        if person.joint and not driver.hands:
            cause = f"{person.name} shares the driver’s hands, but the driver has none. Write a number."
            yield Remark(person.row, f"Row {person.row}, Hands: {cause}")


def _namesakes(cars: list[ListedCar]) -> Iterator[Remark]:
    seen: dict[str, tuple[ListedCar, int]] = {}
    for car in cars:
        for person in car.people:
            other, row = seen.setdefault(name_key(person.name), (car, person.row))
            if other is not car:
                yield remark(person.row, f"{person.name} is also in row {row}. They are read as two people.")
