"""What the preview of any table lets one choose: its worksheet, its encoding and rows to leave out."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property

from django.http import QueryDict

from rally.web.fingerprint import fingerprint
from scoring.errors import BadInput, quoted
from scoring.spreadsheet import Table
from scoring.tables.encodings import ENCODINGS, WESTERN
from scoring.tables.table import Account, Remark

ACCEPTED = ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods"
_MOST_LEFT_OUT, _SHOWN = 500, 100


def keys_in(sent: QueryDict, name: str) -> set[str]:
    """A page's script may send many ticks as one field, since a request can have only so many."""
    return {key for value in sent.getlist(name) for key in value.split()}


class TableChoices:
    """They come back with the file each time, so the server keeps nothing in between."""

    encodings = tuple(ENCODINGS.items())

    def __init__(self, data: bytes, sent: QueryDict, find: Callable[..., Table]) -> None:
        self.encoding = encoding if (encoding := sent.get("encoding", "")) in ENCODINGS else WESTERN
        self.worksheet, self.refusal = sent.get("worksheet", ""), ""
        try:
            self.table = find(data, encoding=self.encoding, worksheet=self.worksheet)
        except BadInput as error:
            if not self.worksheet:
                raise
            self.table = find(data, encoding=self.encoding)  # or there would be no choosing another
            self.refusal = f"Worksheet {quoted(self.worksheet)} can’t be read. {error}"
            self.worksheet = ""
        keys = keys_in(sent, "leave_out")
        self.leave_out = {number for number, key in self.row_keys.items() if key in keys} if keys else set()
        try:
            self.leave_out |= self._typed(sent.get("rows_to_leave_out", ""))
        except BadInput as error:
            self.refusal = str(error)

    @cached_property
    def cells(self) -> dict[int, list[str]]:
        return dict([*self.table.above, *self.table.rows])

    @cached_property
    def row_keys(self) -> dict[int, str]:
        """By what the row holds, so that it stays left out when rows above it are added or deleted."""
        seen: Counter[str] = Counter()
        keys = {}
        for number, cells in self.cells.items():
            seen[key := fingerprint(cells)] += 1
            keys[number] = f"{key}-{seen[key]}"
        return keys

    def worksheets(self) -> list[tuple[str, str, bool]]:
        """Each with its value and whether it was read. The one that nobody chose has no value."""
        read = self.table.worksheet
        return [
            ("" if one == read and not self.worksheet else one, one, one == read)
            for one in self.table.worksheets
        ]

    def accented(self) -> list[str]:
        return [cell[:40] for _, cell in self.table.accented()]

    def left_out_by_hand(self) -> list[tuple[int, str, str]]:
        return [
            (n, self.row_keys[n], " · ".join(filter(None, self.cells[n]))[:80])
            for n in sorted(self.leave_out)
        ]

    def shown(self, account: Account) -> dict[str, object]:
        """The account, as the preview shows it."""
        return {
            "summary": account.summary,
            "problems": self._first(account.problems, self.row_keys),
            "left_out": self._first(account.left_out, {}),
            "notes": self._first(account.notes, self.row_keys),
        }

    def _first(self, remarks: Iterable[Remark], keys: dict[int, str]) -> dict[str, object]:
        """Each with the key that leaves its row out, and how many more there are."""
        others = [one for one in remarks if one.row not in self.leave_out]
        return {"shown": [(one, keys.get(one.row)) for one in others[:_SHOWN]], "more": len(others[_SHOWN:])}

    def _typed(self, text: str) -> set[int]:
        numbers: set[int] = set()
        for part in re.findall(r"[^\s,;]+", re.sub(r"\s*[-–]\s*", "-", text[:1000])):
            if not (run := re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", part)):
                raise BadInput(f"{quoted(part)} is not a row. Write numbers such as 4, 7-9.")
            first, last = sorted((int(run[1]), int(run[2] or run[1])))
            if last - first + len(numbers | self.leave_out) >= _MOST_LEFT_OUT:
                raise BadInput(
                    f"{_MOST_LEFT_OUT} rows at most can be left out here. Delete them in the file."
                )
            if not (found := self.cells.keys() & range(first, last + 1)):
                raise BadInput(
                    f"Row {part} is empty or holds the headings, so there is nothing to leave out."
                )
            numbers |= found
        return numbers
