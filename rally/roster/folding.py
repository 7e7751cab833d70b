"""Rows that are about one person. Two rows are one person only if nothing tells them apart."""

from collections import defaultdict
from collections.abc import Sequence

from rally.roster import cells
from rally.roster.lines import NO_NAME, Line
from rally.roster.listing import Roster
from rally.roster.names import name_key, phone_key, words_of
from rally.words import words
from scoring.errors import quoted
from scoring.tables.table import remark

_NAMESAKES = 20  # of the latest, who are compared with a row


def fold(lines: Sequence[Line], roster: Roster, name_heading: str) -> list[Line]:
    """The lines that remain. One that adds to another is `part_of` it."""
    folder = _Folder(roster, name_heading)
    # People first, since what they bought besides may be listed before them.
    for line in sorted(lines, key=lambda line: (_is_for_hands(line), not line.person.name)):
        folder.take(line)
    return [line for line in lines if line not in folder.dropped]


def pay_orders_once(lines: Sequence[Line]) -> None:
    """An order's total is repeated on its rows, and goes to the first of them."""
    seen: set[str] = set()
    for line in lines:
        if line.paid.for_the_order and line.order and line.paid.amount is not None and line.order not in seen:
            seen.add(line.order)
            (line.part_of or line).person.add_paid(line.paid.amount)


def same_vehicle(one: str, other: str) -> bool:
    """`MGB` may be `1967 MGB`, and an empty cell any car."""
    ones, others = set(words_of(one)), set(words_of(other))
    return ones <= others or others <= ones


class _Folder:
    def __init__(self, roster: Roster, name_heading: str) -> None:
        self.roster, self.name_heading = roster, name_heading
        self.dropped: set[Line] = set()
        self.by_name: defaultdict[str, list[Line]] = defaultdict(list)
        self.by_order: defaultdict[str, list[Line]] = defaultdict(list)
        self.counted: set[Line] = set()  # whose hands come from tickets so far
        self.peoples_tickets: set[str] = set()

    def take(self, line: Line) -> None:
        party = self.by_order[line.order][-_NAMESAKES:] if line.order else []
        if not line.person.name and not self._named_after_the_buyer(line, party):
            self._without_a_name(line, party)
            return
        namesakes = self.by_name[cells.plain(line.person.name) or line.person.name]
        same = [one for one in namesakes[-_NAMESAKES:] if _is_the_same(one, line)]
        same = [one for one in same if one.order == line.order] or same
        if not same:
            namesakes.append(line)
            self.by_order[line.order].append(line)
            self.peoples_tickets.add(line.ticket)
            self.counted.update([line] * line.buys_hands)
            line.person.hands += line.extra
        elif not _is_for_hands(line):
            self._again(same[-1], line)
        elif len(same) == 1:
            self._add_hands(same[0], line)
        else:
            cause = (
                f"these hands could be for {line.person.name} of row {same[0].row} or of row {same[1].row}."
            )
            self._problem(
                line, f"{cause} Give both rows of one person the same email address or {words.car} number."
            )

    def _named_after_the_buyer(self, line: Line, party: list[Line]) -> bool:
        """A site leaves the attendee empty when the buyer comes alone."""
        is_entry = not party or cells.role_in(line.ticket) == cells.DRIVER
        if (
            not line.buyer
            or not is_entry
            or any(name_key(one.person.name) == name_key(line.buyer) for one in party)
        ):
            return False
        line.person.name = line.buyer
        self.roster.notes.append(remark(line.row, f"No attendee is named, so the buyer is: {line.buyer}."))
        return True

    def _without_a_name(self, line: Line, party: list[Line]) -> None:
        role = cells.role_in(line.ticket)
        if not party or (role == cells.DRIVER and not _is_for_hands(line)):
            self._problem(line, NO_NAME)
        elif _is_for_hands(line):
            could_be = [one for one in party if one.role == role] or party
            holder = next((one for one in reversed(could_be) if one.row < line.row), could_be[0])
            self._add_hands(holder, line)
            if len(could_be) > 1:
                cause = f"These hands have no name, and go to {holder.person.name} of the same order."
                self.roster.notes.append(remark(line.row, cause))
        else:
            self._spare_ticket(party[0], line)

    def _again(self, first: Line, line: Line) -> None:
        roles = {first.role, line.role}
        if line.order or roles == {cells.DRIVER, cells.PASSENGER}:
            if line.role == cells.DRIVER != first.role or (line.role and not first.role):
                first.ticket, line.ticket, first.role, line.role = (
                    line.ticket,
                    first.ticket,
                    line.role,
                    first.role,
                )
                first.person.hands, first.row, line.row = line.person.hands, line.row, first.row
                first.rows, first.person.row = {first.row}, first.row
                first.vehicle, first.number = line.vehicle or first.vehicle, line.number or first.number
            self._spare_ticket(first, line)
            return
        again = f"{line.person.name} is listed again in row {line.row}, and that row is the one read."
        if first.person.paid and line.person.paid:
            again += " What this one says was paid is not added."
        self.roster.left_out.append(remark(first.person.row, again))
        earlier, later = first.person, line.person
        later.phone, later.email = later.phone or earlier.phone, later.email or earlier.email
        later.size = later.size or earlier.size
        later.paid = earlier.paid if later.paid is None else later.paid
        first.people = [later, *(line.people[1:] or first.people[1:])]
        first.number, first.vehicle = line.number or first.number, line.vehicle or first.vehicle
        first.rows, line.part_of = line.rows, first

    def _spare_ticket(self, holder: Line, line: Line) -> None:
        """In the name of someone who is entered already, or in none."""
        line.part_of, name = holder, holder.person.name
        if line.role or not line.ticket or line.ticket in self.peoples_tickets:
            whose = words.passenger if line.role == cells.PASSENGER else "second ticket"
            cause = f"{name}’s {whose} has no name yet. Write it on this row, or add them at the desk."
            self.roster.notes.append(remark(line.row, cause))
            holder.person.add_paid(line.person.paid)
            holder.people += [one for one in line.people[1:] if not holder.people[1:]]
            holder.rows.add(line.row)
        else:
            cause = f"{quoted(line.ticket)} is something else that {name} bought, and not a person."
            self.roster.left_out.append(remark(line.row, cause))

    def _add_hands(self, holder: Line, line: Line) -> None:
        person = holder.person
        person.hands = line.person.hands + person.hands * (line.extra or holder in self.counted)
        person.says_hands = True
        person.add_paid(line.person.paid)
        self.counted.add(holder)
        holder.rows.add(line.row)
        line.part_of = holder

    def _problem(self, line: Line, cause: str) -> None:
        self.roster.problems.append(remark(line.row, cause, self.name_heading))
        self.dropped.add(line)


def _is_for_hands(line: Line) -> bool:
    """`Extra hand` and `Poker hand` are. `Driver, 3 hands` is for a seat."""
    return line.buys_hands and (line.extra or not cells.role_in(line.ticket))


def _is_the_same(one: Line, other: Line) -> bool:
    """Of two lines with one name."""
    contacts = [
        (one.person.email.casefold(), other.person.email.casefold()),
        (phone_key(one.person.phone), phone_key(other.person.phone)),
    ]
    facts: list[tuple[object, object]] = [
        *contacts,
        (one.number, other.number),
        (cells.plain(one.host), cells.plain(other.host)),
        (_passengers(one), _passengers(other)),
        *zip(map(cells.plain, one.details), map(cells.plain, other.details), strict=True),
    ]
    if any(a and b and a != b for a, b in facts) or not same_vehicle(one.vehicle, other.vehicle):
        return False
    if _is_for_hands(other):
        return True
    if one.order or other.order:
        return one.order == other.order
    if any(a and a == b for a, b in contacts):
        return True
    if one.number and one.number == other.number:
        return one.role == other.role and one.person.hands == other.person.hands
    return [cell.casefold() for cell in one.cells] == [cell.casefold() for cell in other.cells]


def _passengers(line: Line) -> set[str]:
    return {name_key(person.name) for person in line.people[1:]}
