"""Which columns make up a name, and whose it is. Whoever attends beats whoever bought."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rally.roster.cells import is_nothing
from rally.roster.columns import BY_CELLS_ALONE, Column
from rally.roster.headings import UNSURE, Whose
from rally.roster.meanings import BUYER, NAMES, OF_A_NAME, SEATS, Part
from rally.roster.names import name_key, words_of
from scoring.errors import quoted


@dataclass(eq=False)
class NameColumns:
    """Such as First name with Last name."""

    whose: Whose
    seat: int | None  # as the headings give it
    columns: dict[Part, Column] = field(default_factory=dict)
    again: bool = False  # the same headings stand further left

    @property
    def first(self) -> Column:
        return min(self.columns.values(), key=lambda column: column.index)

    @property
    def label(self) -> str:
        return quoted(self.first.text) + (f" (column {self.first.index + 1})" if self.again else "")

    @property
    def doubt(self) -> int:
        return min(column.parts[part] for part, column in self.columns.items())

    @property
    def rank(self) -> tuple[bool, bool, Whose, bool]:
        return not self.filled, self.doubt >= BY_CELLS_ALONE, self.whose, self.doubt >= UNSURE

    @property
    def filled(self) -> bool:
        return any(column.given for column in self.columns.values())

    @cached_property
    def names(self) -> list[str]:
        """One for each of the first rows."""
        whole = self.columns.get(Part.NAME)
        parts = [self.columns[part] for part in NAMES if part in self.columns]
        if whole and Part.FIRST in self.columns:
            parts = [whole] if whole.given else parts[1:]
        texts = (" ".join(row).strip() for row in zip(*(column.cells for column in parts), strict=True))
        return ["" if is_nothing(text) else name_key(text) for text in texts]

    def pairs(self, other: "NameColumns") -> list[tuple[str, str]]:
        return [pair for pair in zip(self.names, other.names, strict=False) if all(pair)]

    def is_among(self, other: "NameColumns") -> bool:
        """Whether most of these people are in those columns too, on their own row."""
        pairs = self.pairs(other)
        return bool(pairs) and len({a for a, b in pairs if a == b}) * 2 >= len({a for a, _ in pairs})

    def bought_for(self, other: "NameColumns") -> bool:
        """A buyer's name is repeated beside each of their party, and they are usually one of it."""
        pairs = self.pairs(other)
        return self.is_among(other) and len({b for _, b in pairs}) > len({a for a, _ in pairs})


Seating = dict[NameColumns, int]  # those that aren't in it are not read


def name_columns(columns: Sequence[Column]) -> list[NameColumns]:
    by_heading: dict[object, list[NameColumns]] = {}
    for column in columns:
        heading = column.heading
        if part := next((part for part in OF_A_NAME if part in column.parts), None):
            seat = heading.count - 1 if heading.seat is None and heading.count > 1 else heading.seat
            alone = column.index if column.parts[part] >= BY_CELLS_ALONE else None
            alike = by_heading.setdefault((heading.whose, seat, heading.besides, alone), [])
            if not alike or part in alike[-1].columns:
                alike.append(NameColumns(heading.whose, seat, again=bool(alike)))
            alike[-1].columns[part] = column
    found = [one for alike in by_heading.values() for group in alike for one in _parted(group)]
    return _with_surnames(sorted(found, key=lambda one: one.first.index))


def seatings(found: Sequence[NameColumns]) -> list[Seating]:
    """The likeliest reading, then any other that is likely too."""
    own = sorted((one for one in found if not one.seat), key=lambda one: one.rank)
    others = sorted((one for one in found if one.seat and one.filled), key=lambda one: one.seat or 0)
    if others and not (own and own[0].filled and own[0].doubt < BY_CELLS_ALONE):
        return [_seating(others[0], found)]  # "Name" is empty, and "Name 2" isn't
    if not own:
        return []
    best = own[0]
    for one in (*own[1:], *others):
        says_passenger = one.seat and one.whose == Whose.ATTENDS and "guest" not in one.first.heading.stem
        if best.bought_for(one) or (one.seat and not says_passenger and best.is_among(one)):
            in_doubt = one.doubt >= BY_CELLS_ALONE or says_passenger
            return [_seating(one, found), *([_seating(best, found)] if in_doubt else [])]
    rivals = [one for one in own[1:] if one.filled and _is_a_rival(one, best)]
    return [_seating(one, found) for one in (best, *rivals[:2])]


def _is_a_rival(one: NameColumns, best: NameColumns) -> bool:
    if all(a == b for a, b in best.pairs(one)):
        return False
    if one.rank == best.rank:
        return True
    in_a_party = len(set(best.names)) < len(set(best.pairs(one)))  # one name, beside several others
    return best.whose != Whose.ATTENDS and one.whose != Whose.BUYS and (in_a_party or best.is_among(one))


def _seating(own: NameColumns, found: Sequence[NameColumns]) -> Seating:
    seating = {own: 0}
    for one in sorted(found, key=lambda one: (one.again, one.rank)):
        if one is own or one.doubt >= BY_CELLS_ALONE:
            continue
        is_passenger = (one.seat or 0) > (own.seat or 0) or (
            one.again and one.first.index > own.first.index and not own.is_among(one)
        )
        if is_passenger and one.whose != Whose.BUYS:
            start = max((one.seat or 0) - (own.seat or 0), 1)
            free = next((seat for seat in range(start, SEATS) if seat not in seating.values()), None)
            if free and (one.again or free == start):
                seating[one] = free
        elif one.filled and BUYER not in seating.values() and one.doubt < UNSURE:
            beside_attendees = one.whose == Whose.UNSAID and own.whose == Whose.ATTENDS
            if one.whose == Whose.BUYS or beside_attendees or one.bought_for(own):
                seating[one] = BUYER
    return seating


def _parted(group: NameColumns) -> list[NameColumns]:
    """Name beside First name and Last name is the same name, unless the cells say otherwise."""
    if set(NAMES) <= group.columns.keys():
        rows = zip(*(group.columns[part].cells for part in NAMES), strict=True)
        if any(all(row) and not set(words_of(row[0])) & set(words_of(row[1])) for row in rows):
            whole = {Part.NAME: group.columns.pop(Part.NAME)}
            return [group, NameColumns(group.whose, group.seat, whole)]
    return [group]


def _with_surnames(found: list[NameColumns]) -> list[NameColumns]:
    """A Surname or a Suffix that says no more than that belongs to the name before it, or else after it."""
    loose = [one for one in found if not one.columns.keys() & {Part.NAME, Part.FIRST}]
    kept = [one for one in found if one not in loose]
    named = [one for one in kept if one.doubt < BY_CELLS_ALONE]
    for one in loose:
        before = [other for other in reversed(named) if other.first.index < one.first.index]
        lacking = [other for other in (*before, *named) if not other.columns.keys() & one.columns.keys()]
        if lacking and one.whose == Whose.UNSAID and not all(other.seat for other in named):
            lacking[0].columns |= one.columns
        elif Part.LAST in one.columns:
            kept.append(one)
    return sorted(kept, key=lambda one: one.first.index)
