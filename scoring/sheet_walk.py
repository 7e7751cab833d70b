"""Goes through a check sheet so that every row is accounted for, whoever takes its cards."""

from collections.abc import Callable, Collection

from scoring.cards import parse_card
from scoring.codes import parse_code
from scoring.errors import BadInput, quoted
from scoring.rules import Rules
from scoring.sheet_columns import CODE, PLAYER, Columns, checkpoint_heading
from scoring.sheet_names import as_typed
from scoring.sheet_rows import Row, find_sheet
from scoring.tables.labels import is_ditto, is_total
from scoring.tables.table import LEFT_OUT_BY_HAND, Account, Remark, Table, remark

_LISTED = 20  # problems


class PastALimit(BadInput):
    """No later row is worth reading."""


class Sheet:
    def __init__(self, table: Table, leave_out: Collection[int] = ()) -> None:
        self.table, self.columns, self.account = table, Columns.of(table), Account()
        self.account.begin(table)
        self.rows: list[tuple[int, list[str]]] = []  # those that are hands, with ditto marks written out
        self._who = [
            self.columns.index[heading] for heading in (PLAYER, CODE) if heading in self.columns.index
        ]
        for number, cells in table.above:
            if number not in leave_out and self._is_a_hand(cells):
                cause = f"this hand is above the headings in row {table.header_row}. Move them to the top."
                self.account.problems.append(remark(number, cause))
        above: list[str] | None = None
        names: set[str] = set()
        for number, cells in table.rows:
            if number in leave_out:
                self.account.left_out.append(remark(number, LEFT_OUT_BY_HAND))
            elif label := self._total(cells, names):
                self.account.left_out.append(
                    remark(number, f"{quoted(label)} is a totals row, not a player.")
                )
                above = None
                continue
            elif trouble := table.trouble_with(number, cells):
                self.account.problems.append(trouble)
            else:
                cells = self._written_out(number, cells, above)
                names.add(as_typed(cells[self._who[0]]))
            above = cells if not any(is_ditto(cells[n]) for n in self._who) else above

    @classmethod
    def open(cls, data: bytes, *, encoding: str = "", worksheet: str = "") -> "Sheet":
        return cls(find_sheet(data, encoding=encoding, worksheet=worksheet))

    def take_rows(self, rules: Rules, take: Callable[[Row], object]) -> None:
        """`take` may refuse a row. The rest are still tried, and all the problems are raised together."""
        for number, cells in self.rows:
            try:
                take(Row(number, cells, self.columns, rules))
            except PastALimit:
                raise
            except BadInput as error:
                self.account.problems.append(Remark(number, str(error)))
            else:
                self.account.read.add(number)
        self.account.sort()
        if problems := self.account.problems:
            more = [f"And {len(problems) - _LISTED:,} more."] * (len(problems) > _LISTED)
            raise BadInput(
                "\n".join([*(one.message for one in problems[:_LISTED]), *more, self.account.summary])
            )

    def _cell(self, cells: list[str], heading: str) -> str:
        column = self.columns.index.get(heading, len(cells))
        return cells[column] if column < len(cells) else ""

    def _is_a_hand(self, cells: list[str]) -> bool:
        written = [self._cell(cells, checkpoint_heading(stop)) for stop in self.columns.checkpoints]
        try:
            cards = [parse_card(text.split()[0], suits=False) for text in written if text.strip("?- ")]
        except BadInput:
            return False
        label = self._cell(cells, PLAYER) or self._cell(cells, CODE)
        return bool(cards and label) and not label.endswith(":") and not is_total(label)

    def _total(self, cells: list[str], names: set[str]) -> str:
        """The label of a totals row. Someone with a code is a player, whatever their name."""
        if parse_code(self._cell(cells, CODE)):
            return ""
        name = self._cell(cells, PLAYER)
        label = name if name[:1].isalpha() else next(filter(None, cells), "")
        whose, _, last_word = as_typed(label).rpartition(" ")  # a spreadsheet's subtotals: "Ann Total"
        return label if is_total(label) or (last_word == "total" and whose in names) else ""

    def _written_out(self, number: int, cells: list[str], above: list[str] | None) -> list[str]:
        """A ditto mark for a name or a code means the player on the row above."""
        code = self._cell(cells, CODE)
        is_another = parse_code(code) and parse_code(code) != parse_code(self._cell(above or [], CODE))
        marks = [n for n in self._who if is_ditto(cells[n])] if not is_another else []
        if marks and above is None:
            cause = "this ditto mark has no player above it. Write the name."
            self.account.problems.append(remark(number, cause, self.table.header[marks[0]]))
            return cells
        if marks and above:
            cells = [
                above[n] if n in marks or (n in self._who and not cell) else cell
                for n, cell in enumerate(cells)
            ]
            who = quoted(self._cell(cells, PLAYER) or self._cell(cells, CODE))
            self.account.notes.append(remark(number, f"The ditto mark is read as {who}."))
        self.rows.append((number, cells))
        return cells
