"""A table as it was found in a file, and the account of what became of each row."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from scoring.errors import quoted

LEFT_OUT_BY_HAND = "You left this row out."


class Remark(NamedTuple):
    row: int
    message: str


def remark(row: int, text: str, column: str = "") -> Remark:
    return Remark(row, f"Row {row}, {column}: {text}" if column else f"Row {row}: {text}")


@dataclass(frozen=True)
class Table:
    header_row: int
    header: list[str]
    rows: list[tuple[int, list[str]]]  # each with its row number, none shorter than the header
    above: list[tuple[int, list[str]]] = field(default_factory=list)  # the headings: titles, as a rule
    headings_again: list[int] = field(default_factory=list)
    unreadable: dict[int, str] = field(default_factory=dict)  # why. They are among the rows, as best read
    merged: set[tuple[int, int]] = field(default_factory=set)  # cells that only continue the one above
    notes: list[Remark] = field(default_factory=list)
    worksheet: str = ""
    worksheets: list[str] = field(default_factory=list)
    encoding: str = ""  # of a text that isn't Unicode

    def accented(self) -> list[tuple[int, str]]:
        """The first few cells that show whether the encoding is right, each with its row."""
        return list(islice(((n, cell) for n, cells in self.rows for cell in cells if not cell.isascii()), 3))

    def trouble_with(self, number: int, cells: list[str]) -> Remark | None:
        """What is wrong with a row, whatever its columns hold."""
        if number in self.unreadable:
            return remark(number, self.unreadable[number])
        if len(cells) <= len(self.header):
            return None
        advice = "" if self.worksheet else " If a name holds a comma or a semicolon, put the name in quotes."
        cause = (
            f"{quoted(cells[-1])} has no heading above it, so this row has more cells than headings. "
            f"Give that column a heading, or clear the cell.{advice}"
        )
        return remark(number, cause, f"column {len(cells)}")


@dataclass
class Account:
    """Each row that isn't empty is read, left out or a problem, unless it holds headings or a title."""

    worksheet: str = ""
    headings: set[int] = field(default_factory=set)
    read: set[int] = field(default_factory=set)
    problems: list[Remark] = field(default_factory=list)  # any one of these stops the job
    left_out: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)  # worth a look, and no more

    def begin(self, table: Table) -> None:
        self.worksheet = table.worksheet
        self.headings = {table.header_row, *table.headings_again, *(number for number, _ in table.above)}
        self.notes += table.notes

    def sort(self) -> None:
        for remarks in (self.problems, self.left_out, self.notes):
            remarks.sort()

    def rows(self) -> dict[str, set[int]]:
        problems = {one.row for one in self.problems}
        left_out = {one.row for one in self.left_out} - self.read - problems
        read = self.read - problems
        headings = self.headings - read - left_out - problems
        return {"read": read, "left_out": left_out, "problems": problems, "headings": headings}

    @property
    def summary(self) -> str:
        rows = self.rows()
        count = {kind: f"{len(numbers):,}" for kind, numbers in rows.items()}
        where = f"Worksheet {quoted(self.worksheet)}" if self.worksheet else "The file"
        total = sum(map(len, rows.values()))
        headings = f" and {count['headings']} of headings or titles ({rows_text(rows['headings'])})"
        return (
            f"{where} has {total:,} {'row that isn’t' if total == 1 else 'rows that aren’t'} empty: "
            f"{count['read']} read, {count['left_out']} left out, {count['problems']} with a problem"
            f"{headings if rows['headings'] else ''}."
        )

    def as_json(self) -> dict[str, object]:
        """Nothing, when every row of a plain file was read."""
        remarks = {"problems": self.problems, "left_out": self.left_out, "notes": self.notes}
        found: dict[str, object] = {
            kind: [one._asdict() for one in some] for kind, some in remarks.items() if some
        }
        if self.worksheet:
            found["worksheet"] = self.worksheet
        if self.worksheet or self.left_out:
            found["rows"] = {kind: len(numbers) for kind, numbers in self.rows().items()}
        return found

    def as_lines(self) -> Iterable[str]:
        yield self.summary
        sections = {"Left out": self.left_out, "Worth a look": self.notes, "Problems": self.problems}
        for title, remarks in sections.items():
            if remarks:
                yield f"\n{title}"
                yield from (f"  {one.message}" for one in remarks)


def rows_text(numbers: Collection[int]) -> str:
    """`row 3`, `rows 1 and 3`, or the first few of many."""
    shown = [str(number) for number in sorted(numbers)[:5]]
    if len(numbers) > len(shown):
        shown.append(f"{len(numbers) - len(shown):,} more")
    return f"rows {', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else f"row {''.join(shown)}"
