"""Gives each column its likeliest meaning, and asks where another is likely too."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rally.roster import cells
from rally.roster.columns import BY_CELLS_ALONE, Column
from rally.roster.headings import UNSURE, Whose, says_last_name_first
from rally.roster.layout import NO_HEADING, Layout, Question, Reading, is_own
from rally.roster.meanings import AMOUNTS, BUYER, OF_A_NAME, OF_A_PERSON, REPEATABLE, SEATS, Meaning, Part
from rally.roster.name_columns import Seating, name_columns, seatings
from rally.roster.names import first_name_first, name_key
from scoring.errors import quoted
from scoring.spreadsheet import Table

Meanings = dict[Column, Meaning]


class _Offer(NamedTuple):
    rank: tuple[bool, Whose, int]
    column: Column
    meaning: Meaning


def guess_layout(table: Table) -> Layout:
    columns = [Column(table, n, is_own(table)) for n in range(len(table.header))]
    found = name_columns(columns)
    has_headings = any(column.heading.parts for column in columns) and not any(
        map(NO_HEADING.fullmatch, table.header)
    )
    likely = seatings([one for one in found if has_headings or one.doubt < BY_CELLS_ALONE]) or [{}]
    meanings, *others = (_meanings(columns, seating) for seating in likely)
    questions = [*_whose_names(likely, [meanings, *others]), *_rivals(columns, likely[0], meanings)]
    questions += _settle_the_money(meanings)

    named = [column for column, meaning in meanings.items() if meaning.part == Part.NAME]
    names = [name for column in named for name in column.given]
    reversed_ = any(says_last_name_first(column.text) for column in named) or (
        sum(first_name_first(name) != name for name in names) > len(names) / 2
    )
    return Layout(
        [meanings.get(one) for one in columns], reversed_ and not is_own(table), questions=questions
    )


def _meanings(columns: Sequence[Column], seating: Seating) -> Meanings:
    meanings = {
        column: Meaning(part, seat) for name, seat in seating.items() for part, column in name.columns.items()
    }
    for _, column, meaning in sorted(_offers(columns, seating), key=lambda offer: offer.rank):
        rivals = AMOUNTS if meaning.part in AMOUNTS and not meaning.seat else [meaning.part]
        taken = any(Meaning(part, meaning.seat) in meanings.values() for part in rivals)
        if column not in meanings and (not taken or meaning.part in REPEATABLE):
            meanings[column] = meaning
    _settle_the_hosts(meanings, seating)
    _settle_the_numbers(columns, meanings)
    return meanings


def _offers(columns: Sequence[Column], seating: Seating) -> Iterator[_Offer]:
    """A filled column beats an empty one, and one that is about whoever attends beats the buyer's."""
    before: dict[Column, int | None] = {}  # the seat of the name to its left
    seats = {column: seat for name, seat in seating.items() for column in name.columns.values()}
    latest: int | None = None
    for column in columns:
        latest = seats.get(column, BUYER if column.heading.whose == Whose.STRANGER else latest)
        before[column] = latest
    the_drivers = [one for one in columns if not one.heading.seat and 0 in (one.heading.seat, before[one])]
    shift = next((name.seat or 0 for name, seat in seating.items() if seat == 0), 0)
    stems, so_far = Counter(column.heading.stem for column in columns), Counter[str]()

    for column in columns:
        heading = column.heading
        nth, so_far[heading.stem] = so_far[heading.stem], so_far[heading.stem] + 1
        for part, rank in column.parts.items():
            whose, seat, after = heading.whose, 0, before[column]
            if part in OF_A_NAME:
                continue
            if part not in OF_A_PERSON:
                whose = Whose.UNSAID
            elif heading.seat is not None:
                seat = heading.seat - shift
            elif heading.count > 1 and (shift or stems[heading.stem] == 1):
                whose, seat = Whose.ATTENDS, max(heading.count - 1 - shift, 0)
            elif whose == Whose.UNSAID:  # a repeated "Hands" belongs to the name before it
                drivers_too = any(part in one.parts for one in the_drivers)
                if after and drivers_too:
                    whose, seat = (Whose.BUYS, 0) if after == BUYER else (whose, after)
                elif after and nth in seating.values():  # Driver, Passenger, Hands, Hands
                    seat = nth
            if 0 <= seat < SEATS:
                is_empty = not column.everything
                yield _Offer((is_empty, whose, rank), column, Meaning(part, seat))


def _settle_the_hosts(meanings: Meanings, seating: Seating) -> None:
    """Under "Riding with" is someone on another row, or else a passenger. "Driver" beside "Name" is too."""
    listed = {one for name, seat in seating.items() if seat == 0 for one in name.names}
    for column in [column for column, meaning in meanings.items() if meaning.part == Part.HOST]:
        if "with" in column.heading.stem and not column.mostly(lambda one: name_key(one) in listed):
            del meanings[column]
            if 1 not in seating.values():
                meanings[column] = Meaning(Part.NAME, 1)
    for name, seat in seating.items():
        if seat == BUYER and name.seat == 0 and list(name.columns) == [Part.NAME]:
            meanings[name.first] = Meaning(Part.HOST)


def _settle_the_numbers(columns: Sequence[Column], meanings: Meanings) -> None:
    by_part = {meaning.part: column for column, meaning in meanings.items()}
    if not (numbers := by_part.get(Part.NUMBER)):
        return
    if Meaning(Part.NAME, 1) in meanings.values() or Meaning(Part.LAST, 1) in meanings.values():
        # Two lists side by side. Marking both has them refused, with the way out.
        meanings |= {one: Meaning(Part.NUMBER) for one in columns if one.text == numbers.text and one.given}
    if numbers.parts[Part.NUMBER] >= UNSURE and len(set(numbers.given)) == len(numbers.given):
        roles, orders = by_part.get(Part.ROLE), by_part.get(Part.ORDER)
        rows = zip(numbers.cells, roles.cells if roles else [], strict=False)
        passengers = any(number and cells.role_in(role) == cells.PASSENGER for number, role in rows)
        parties = (
            orders and len(set(orders.given)) < len(orders.given) and len(numbers.given) >= len(orders.given)
        )
        if (passengers or parties) and Part.VEHICLE not in numbers.heading.parts:
            del meanings[numbers]  # it counts the rows or the tickets


def _whose_names(likely: list[Seating], readings: list[Meanings]) -> Iterator[Question]:
    in_doubt = {one for each in readings for one in each if len({other.get(one) for other in readings}) > 1}
    if in_doubt:
        yield Question(
            "Which column names the people who are coming?",
            [
                Reading(
                    next(iter(seating)).label, {column.index: meanings.get(column) for column in in_doubt}
                )
                for seating, meanings in zip(likely, readings, strict=True)
            ],
        )


def _rivals(columns: Sequence[Column], seating: Seating, meanings: Meanings) -> Iterator[Question]:
    """Columns with as good a claim as the one that was chosen, and other cells."""
    offers = [one for one in _offers(columns, seating) if one.meaning.part in (Part.HANDS, Part.NUMBER)]
    for rank, column, meaning in offers:
        alike = [
            one.column
            for one in offers
            if (one.rank, one.meaning) == (rank, meaning)
            and one.column not in meanings
            and one.column.given != column.given
        ]
        if alike and meanings.get(column) == meaning:
            both = [column, *alike[:2]]
            yield Question(
                f"Which column holds the {str(meaning).lower()}?",
                [
                    Reading(
                        f"{quoted(one.text)} (column {one.index + 1})",
                        {other.index: meaning if other is one else None for other in both},
                    )
                    for one in both
                ],
            )


def _settle_the_money(meanings: Meanings) -> list[Question]:
    """A price isn't a payment until something says so, and an order's total is paid once."""
    column = next((one for one, meaning in meanings.items() if meaning in map(Meaning, AMOUNTS)), None)
    if column is None:
        return []
    orders = next((one for one, meaning in meanings.items() if meaning.part == Part.ORDER), None)
    per_order = _is_per_order(column, orders) if orders else False
    is_price = meanings[column].part == Part.PRICE
    said_paid = any(
        meaning.part == Part.HAS_PAID
        or (meaning.part == Part.STATUS and any(map(cells.says_paid, one.given)))
        for one, meaning in meanings.items()
    )
    each, whole = (Part.PRICE, Part.ORDER_PRICE) if is_price and said_paid else (Part.PAID, Part.ORDER_PAID)
    readings = [
        Reading("What was paid for that row", {column.index: Meaning(each)}),
        Reading("What was paid for the whole order", {column.index: Meaning(whole)}),
    ]
    says_order = "order" in column.heading.stem
    if per_order is None:
        readings = readings[::-1] if says_order else readings
    elif per_order:
        readings = readings[1:] if says_order else readings[::-1]
    else:
        readings = readings[:1]
    if is_price and not said_paid:
        readings.insert(0, Reading("A price, which is still to pay", {column.index: None}))
    del meanings[column]
    if meaning := readings[0].meanings[column.index]:
        meanings[column] = meaning
    return [Question(f"What is {quoted(column.text)}?", readings)] if readings[1:] and column.given else []


def _is_per_order(amounts: Column, orders: Column) -> bool | None:
    """Whether an order's total is repeated on each of its rows. None if the cells could be either."""
    by_order: defaultdict[str, list[str]] = defaultdict(list)
    for order, amount in zip(orders.cells, amounts.cells, strict=True):
        if order and amount.strip("0.,$£€ "):
            by_order[order].append(amount)
    shared = [found for found in by_order.values() if len(found) > 1]
    if not shared or any(len(set(found)) > 1 for found in shared):
        return False
    alone = {found[0] for found in by_order.values() if len(found) == 1}
    if "order" in amounts.heading.stem:
        return True
    if not alone:
        return None
    return not all(found[0] in alone for found in shared)
