"""From a table to cars and their people, with every row accounted for."""

import re
from collections.abc import Collection, Iterator

from rally.roster.cells import PASSENGER, plain
from rally.roster.folding import fold, pay_orders_once
from rally.roster.layout import Layout, is_a_heading
from rally.roster.lines import LeftOut, Line, read_line, role_of
from rally.roster.listing import ListedCar, Roster
from rally.roster.meanings import AMOUNTS, SEATS, Part
from rally.roster.names import looks_like_a_name, looks_like_a_remark, name_key
from rally.roster.row import Row, Sheet
from rally.roster.seating import seat, share_out
from rally.words import words
from scoring.errors import BadInput, quoted
from scoring.rules import MAX_PLAYERS
from scoring.spreadsheet import Table
from scoring.tables.labels import is_ditto
from scoring.tables.table import LEFT_OUT_BY_HAND, Remark, remark, rows_text


def read_roster(
    table: Table, layout: Layout, *, max_hands: int, currency: str = "", leave_out: Collection[int] = ()
) -> Roster:
    layout.check(table)
    sheet, roster = Sheet(table, layout, currency), Roster()
    roster.begin(table)
    roster.says_paid = any(part in AMOUNTS for part, _ in sheet.columns)
    roster.left_out += _above_the_headings(table, sheet)
    lines = _lines(table, sheet, roster, leave_out)
    if not sheet.to_the_letter:
        lines = fold(lines, roster, sheet.name_heading)
    pay_orders_once(lines)
    unread = bool(roster.problems)
    for together in share_out(lines, roster):
        if unread and all(line.role == PASSENGER for line in together):
            cause = f"waits for a {words.driver}, who may be in a row that has a problem."
            roster.notes += [remark(line.row, f"{line.person.name} {cause}") for line in together]
        elif car := seat(together, roster):
            problems = list(_problems(car, max_hands))
            roster.problems += problems
            roster.cars += [] if problems else [car]
        roster.read.update(*(line.rows for line in together))
    roster.notes += [*_namesakes(roster.cars), *_unsaid_amounts(lines), *_unasked(table, layout)]
    roster.sort()
    return roster


def rows_of(table: Table, layout: Layout) -> list[tuple[int, list[str]]]:
    return [*table.above, (table.header_row, table.header), *table.rows] if layout.no_headings else table.rows


def _lines(table: Table, sheet: Sheet, roster: Roster, leave_out: Collection[int]) -> list[Line]:
    if not (rows := rows_of(table, sheet.layout)):
        raise BadInput(f"Row {table.header_row} has the headings, but nobody is listed under it.")
    lines: list[Line] = []
    players, after_a_gap, above = 0, False, [""] * len(table.header)
    for number, cells in rows:
        cells = cells + [""] * (len(table.header) - len(cells))
        if not sheet.to_the_letter:
            above = cells = _written_out(cells, above)
        row = Row(sheet, number, cells)
        if number in leave_out:
            roster.left_out.append(remark(number, LEFT_OUT_BY_HAND))
        elif trouble := table.trouble_with(number, cells) or _other_headings(row):
            roster.problems.append(trouble)
        elif line := _line(row, roster):
            line.after_a_gap, after_a_gap = after_a_gap, False
            lines.append(line)
            players += sum(one.hands > 0 for one in line.people if one.name) * (not line.extra)
            if players > MAX_PLAYERS:
                cause = f"a rally takes {MAX_PLAYERS:,} players at most, and this is past that."
                raise BadInput(f"Row {number}: {cause}")
            continue
        after_a_gap = after_a_gap or role_of(row) != PASSENGER
    return lines


def _line(row: Row, roster: Roster) -> Line | None:
    try:
        line = read_line(row)
    except LeftOut as why:
        roster.left_out.append(remark(row.number, str(why)))
        roster.cancelled += [why.cancelled] if why.cancelled else []
        return None
    except BadInput as error:
        roster.problems.append(Remark(row.number, f"Row {row.number}, {error}"))
        return None
    name, tickets = line.person.name, row.text(Part.QUANTITY)
    if sum(map(bool, row.cells)) == 1 and looks_like_a_remark(name):
        roster.notes.append(
            remark(row.number, f"{quoted(name)} is read as a person. If it isn’t, leave it out.")
        )
    if name and re.match(r"[2-9]|1[0-9]", tickets) and not (line.buys_hands or row.text(Part.HANDS)):
        cause = f"{name} has {tickets[:9]} tickets. If those are hands, mark that column as Hands."
        roster.notes.append(remark(row.number, cause))
    return line


def _written_out(cells: list[str], above: list[str]) -> list[str]:
    """A ditto mark stands for the cell above it."""
    if not any(map(is_ditto, cells)):
        return cells
    return [above[n] if n < len(above) and is_ditto(cell) else cell for n, cell in enumerate(cells)]


def _other_headings(row: Row) -> Remark | None:
    """A second list under the first would be read by the wrong headings."""
    filled = [cell for cell in row.cells if cell]
    name = plain(row.cells[row.sheet.name_column][:100])
    if row.sheet.to_the_letter or len(filled) < 2 or not re.search(r"\bname\b|^(driver|car|no|hands)$", name):
        return None
    if sum(map(is_a_heading, filled)) * 3 <= len(filled) * 2:
        return None
    return remark(
        row.number, "These are other headings. Put every row under the same ones, and delete these."
    )


def _above_the_headings(table: Table, sheet: Sheet) -> Iterator[Remark]:
    """As when a list was sorted with its headings. A title has fewer cells, or no name."""
    for number, cells in [] if sheet.layout.no_headings else table.above:
        name = "".join(cells[sheet.name_column : sheet.name_column + 1])
        if name and not name.endswith(":") and (sum(map(bool, cells)) > 1 or looks_like_a_name(name)):
            cause = f"{quoted(name)} is above the headings in row {table.header_row}."
            yield remark(number, f"{cause} If that is a person, move the row below them.")


def _problems(car: ListedCar, max_hands: int) -> Iterator[Remark]:
    driver = car.people[0]
    if len(car.people) > SEATS:
        cause = f"{driver.name}’s {words.car} has {len(car.people)} people, but {SEATS} seats."
        yield remark(car.people[SEATS].row, f"{cause} Give some another number.")
    for person in car.people:
        if person.hands > max_hands:
            cause = f"{person.name} can’t have {person.hands} hands. A player has {max_hands} at most."
            yield remark(person.row, cause, "Hands")
        if person.joint and not driver.hands:
            cause = (
                f"{person.name} shares the {words.driver}’s hands, "
                f"but the {words.driver} has none. Write a number."
            )
            yield remark(person.row, cause, "Hands")


def _namesakes(cars: list[ListedCar]) -> Iterator[Remark]:
    seen: dict[str, int] = {}
    for person in (person for car in cars for person in car.people):
        if (key := name_key(person.name)) in seen:
            yield remark(
                person.row, f"{person.name} is also in row {seen[key]}. They are read as two people."
            )
        seen.setdefault(key, person.row)


def _unsaid_amounts(lines: list[Line]) -> Iterator[Remark]:
    if rows := [line.row for line in lines if line.paid.unsaid]:
        cause = "but not how much, so no payment is recorded there. Write the amounts to have them recorded."
        yield Remark(rows[0], f"The file says paid in {rows_text(rows)}, {cause}")


def _unasked(table: Table, layout: Layout) -> Iterator[Remark]:
    for question, (taken, *others) in layout.questions:
        rest = " or ".join(f"“{one.label}”" for one in others)
        yield remark(table.header_row, f"{question} “{taken.label}” is read, and the preview offers {rest}.")
