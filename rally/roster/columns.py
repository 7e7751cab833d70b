"""What a column may hold, going by its heading and its cells together."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from rally.roster import cells
from rally.roster.headings import (
    OWN_HEADINGS,
    UNSURE,
    Heading,
    Whose,
    is_about_something_else,
    read_heading,
    tells_namesakes_apart,
)
from rally.roster.meanings import Part
from rally.roster.names import looks_like_a_name
from scoring.tables.labels import is_ditto, is_total
from scoring.tables.table import Table

SAMPLE = 500  # rows
BY_CELLS_ALONE = 99  # the rank of a meaning of which the heading says nothing
_FREE_TEXT = re.compile(r"\b(notes?|comments?|remarks?|messages?|requests?)\b")
_CAR_NUMBER = re.compile(r"(?i)(car|no\.?)?\W*\d{1,5}(\W.*|[a-z]?)")


@dataclass(eq=False)
class Column:
    table: Table
    index: int
    to_the_letter: bool

    @property
    def text(self) -> str:
        return self.table.header[self.index]

    @cached_property
    def heading(self) -> Heading:
        return read_heading(self.text)

    @cached_property
    def cells(self) -> list[str]:
        """One for each of the first rows."""
        return [row[self.index][:300] for _, row in self.table.rows[:SAMPLE]]

    @cached_property
    def everything(self) -> set[str]:
        """Since the only cancellation, or the only passenger, may be on the last row."""
        return {row[self.index] for _, row in self.table.rows} - {""}

    @cached_property
    def given(self) -> list[str]:
        filled = [cell for cell in self.cells if cell] or sorted(cell[:300] for cell in self.everything)[
            :SAMPLE
        ]
        return [one for one in filled if not (cells.is_nothing(one) or is_total(one) or is_ditto(one))]

    @cached_property
    def parts(self) -> dict[Part, int]:
        """What it may hold, each with a rank. The lower, the surer."""
        if self.to_the_letter and self.index < len(OWN_HEADINGS):
            return {own: 0} if (own := OWN_HEADINGS[self.text]) else {}
        if self.heading.whose == Whose.STRANGER:
            return self.heading.parts
        parts = {part: rank for part, rank in self.heading.parts.items() if self._fits(part, rank)}
        if Part.ROLE in parts and not self._holds_roles() and not self._ticks:
            parts[Part.ROLE] += BY_CELLS_ALONE  # "Category" loses to any column that says who drives
        if not parts and (part := self._by_cells()):
            parts = {part: BY_CELLS_ALONE}
        return parts

    def mostly(self, test: Callable[[str], object]) -> bool:
        return sum(bool(test(value)) for value in self.given) >= len(self.given) / 2

    @cached_property
    def _ticks(self) -> bool:
        filled = [cell for cell in self.cells if cell]
        return bool(filled) and all(" " not in one and cells.yes_or_no(one) is not None for one in filled)

    def _holds_roles(self) -> bool:
        return any(cells.role_in(one) or cells.hands_on_ticket(one)[0] for one in set(self.given))

    def _holds_names(self) -> bool:
        return bool(self.given) and self.mostly(
            lambda one: looks_like_a_name(one) and not cells.is_ticket(one)
        )

    def _fits(self, part: Part, rank: int) -> bool:
        """Whether the cells fit. "Car" may head numbers or makes, and "Driver" names or ticks."""
        match part:
            case Part.NAME | Part.FIRST | Part.LAST if rank >= UNSURE:
                return self._holds_names() and not self._ticks and len(set(self.given)) * 3 > len(self.given)
            case Part.NAME:
                return not self._ticks and self.mostly(
                    lambda one: any(map(str.isalpha, one)) and not cells.is_a_role(one)
                )
            case Part.NUMBER if rank >= UNSURE:
                return self.mostly(_CAR_NUMBER.fullmatch) and self.mostly(
                    lambda one: not re.search(r"[^\W\d]{2}", re.sub("(?i)^(car|no)", "", one))
                )
            case Part.VEHICLE if Part.NUMBER in self.heading.parts:
                return not self._fits(Part.NUMBER, UNSURE)
            case Part.ORDER if rank >= UNSURE:  # it may number people, and not orders
                return len(set(self.given)) < len(self.given)
            case Part.EMAIL if self.given:
                return not self._ticks and any("@" in one for one in self.given)
            case Part.PHONE:
                return not self._ticks and self.mostly(re.compile("[0-9]").search)
            case Part.MEMBER | Part.COMING:
                return self.mostly(
                    lambda one: cells.yes_or_no(one) is not None or cells.is_cancelled(one)
                ) or (part == Part.COMING and not self._holds_names())
            case Part.PAID | Part.PRICE | Part.REFUND:
                return not self.given or (
                    any(map(cells.is_an_amount, self.given)) and not self._is_yes_or_no()
                )
            case Part.HAS_PAID:
                return not self._fits(Part.PAID, rank)
        return True

    def _is_yes_or_no(self) -> bool:
        """As a database writes it. Nobody's fee is 1."""
        return self._ticks and not any(re.search("[.,]", one) for one in self.given)

    def _by_cells(self) -> Part | None:
        if is_about_something_else(self.text):
            return None
        if any(map(cells.says_only_cancelled, self.everything)):
            return Part.STATUS
        if (
            _FREE_TEXT.search(self.heading.stem)
            or tells_namesakes_apart(self.text)
            or len(self.given) * 2 < len(self.cells)
            or self.heading.parts
        ):
            return None
        if self.mostly(lambda one: len(one) < 40 and cells.role_in(one) in (cells.DRIVER, cells.PASSENGER)):
            return Part.ROLE if self.given else None
        if self.given and self.mostly(lambda one: cells.plain(one) in ("paid", "unpaid", "not paid")):
            return Part.STATUS
        return Part.NAME if self._holds_names() and self.mostly(lambda one: " " in one) else None
