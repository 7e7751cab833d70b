"""What a roster says, once it has been read."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Remark(NamedTuple):
    row: int
    message: str


@dataclass
class Listed:
    row: int
    name: str
    hands: int
    joint: bool = False
    member: bool = False
    phone: str = ""
    email: str = ""

    @property
    def plays(self) -> str:
        if self.joint:
            return "shares the driver’s hands"
        return {0: "not playing", 1: "1 hand"}.get(self.hands, f"{self.hands} hands")


@dataclass(eq=False)
class ListedCar:
    row: int
    number: int | None = None
    vehicle: str = ""
    people: list[Listed] = field(default_factory=list)  # the driver first


@dataclass
class Roster:
    cars: list[ListedCar] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)  # any one of these stops the import
    left_out: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)  # worth a look, and no more


def remark(row: int, text: str) -> Remark:
    return Remark(row, f"Row {row}: {text}")
