"""A car's charges as people read them: a line for each player's hands, and one for each other thing."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from rally.models import Car, Charge, Item
from rally.words import words

_ORDER = [Charge.Kind.CAR, Charge.Kind.HAND, Charge.Kind.EXTRA, Charge.Kind.INCLUDED]


@dataclass(frozen=True)
class Line:
    key: str
    name: str
    charges: list[Charge]

    @property
    def first(self) -> Charge:
        return self.charges[0]

    @property
    def price(self) -> int:
        return sum(charge.price for charge in self.charges)

    @property
    def waived(self) -> int:
        return sum(charge.let_off for charge in self.charges)

    @property
    def net(self) -> int:
        return self.price - self.waived


@dataclass(frozen=True)
class Statement:
    lines: list[Line]

    @property
    def items(self) -> list[Line]:
        return [line for line in self.lines if line.first.kind not in Charge.IN_THE_POT]

    @property
    def to_hand_over(self) -> list[Line]:
        return [line for line in self.lines if line.first.is_a_thing and not line.first.handed_over]

    @property
    def names_to_hand_over(self) -> list[str]:
        """Like things are counted together, whoever in the car they are for."""
        things: Counter[tuple[Item, str]] = Counter()
        for charge in (line.first for line in self.to_hand_over):
            if charge.item:
                things[charge.item, charge.size] += charge.quantity
        return [so_many(quantity, item, size) for (item, size), quantity in things.items()]

    @property
    def sales_to_hand_over(self) -> str:
        return " ".join(str(line.first.sale) for line in self.to_hand_over)

    @property
    def has_sizes(self) -> bool:
        return any(line.first.item and line.first.item.sizes for line in self.lines)


def lines_of(car: Car) -> list[Line]:
    charges = sorted(car.charges.standing().select_related("item"), key=_place)
    lines = []
    for key, together in groupby(charges, _key):
        first, *more = together
        if first.price or first.kind != Charge.Kind.CAR:
            name = (
                f"{len(more) + 1} hand{'s' * bool(more)}"
                if first.kind == Charge.Kind.HAND
                else name_of(first)
            )
            whose = f" for {car.number}{first.letter}" if first.letter else ""
            lines.append(Line(key, name + whose, [first, *more]))
    return lines


def name_of(charge: Charge) -> str:
    if charge.item:
        return so_many(charge.quantity, charge.item, charge.size)
    names: dict[str, str] = {
        Charge.Kind.HAND: f"Hand {charge.hand}",
        Charge.Kind.CAR: f"The {words.car}’s fee",
        Charge.Kind.EXTRA: f"An extra card in hand {charge.hand}",
    }
    return names.get(charge.kind, "Donation")


def so_many(quantity: int, item: Item, size: str) -> str:
    """`2 × Shirt (XL)`."""
    size = size or "no size yet" if item.sizes else size
    return f"{quantity} × " * (quantity > 1) + item.name + f" ({size})" * bool(size)


def _key(charge: Charge) -> str:
    return f"hands-{charge.letter}" if charge.kind == Charge.Kind.HAND else str(charge.sale)


def _place(charge: Charge) -> tuple[object, ...]:
    if charge.kind in _ORDER:
        return (
            _ORDER.index(Charge.Kind(charge.kind)),
            charge.item_id or 0,
            charge.letter,
            charge.hand,
            charge.number,
        )
    return len(_ORDER), charge.sold_at, charge.item_id or 0, charge.size
