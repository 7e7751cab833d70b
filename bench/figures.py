from typing import NamedTuple


class Figure(NamedTuple):
    """One cell of the table, with the headings of its row."""

    work: str
    target: str
    measured: str
    holds: bool
