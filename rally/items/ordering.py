"""The boxes in which things are ordered: on a car's own form, and on the page that sells."""

import re
from typing import Any, NamedTuple

from django import forms

from rally.forms.fields import MoneyField, count_field
from rally.items.selling import Order
from rally.items.stock import Stock
from rally.models import Item, Rally

_BUY = "buy_"


class Offer(NamedTuple):
    item: Item
    left: int | None
    boxes: list[forms.BoundField]


def size_field(item: Item, label: str, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices=[("", "Choose a size"), *((size, size) for size in item.sizes)],
        required=False,
        widget=forms.Select({"class": "narrow"}),
        **options,
    )


class OrderingForm(forms.Form):
    """A subclass has a `rally`."""

    rally: Rally
    most = 1_000  # of one thing in one size

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stock = Stock(self.rally)
        self._ordered: dict[str, tuple[Item, str]] = {}
        for item in self.stock.items.values():
            for size in item.sizes or [""] if item.for_sale else []:
                name = f"{_BUY}{item.pk}_" + re.sub("[^A-Za-z0-9]", lambda sign: f"_{ord(sign[0]):x}", size)
                self._ordered[name] = item, size
                if item.kind == Item.Kind.DONATION:
                    self.fields[name] = MoneyField(self.rally.currency, label="Amount", required=False)
                else:
                    self.fields[name] = count_field(size or "How many", 0, self.most, required=False)
                self.fields[name].widget.attrs["aria-label"] = f"{item}: {self.fields[name].label}"

    def offers(self) -> list[Offer]:
        """What has sold out has no boxes, unless something was typed in them."""
        offers = []
        for item in dict.fromkeys(item for item, _ in self._ordered.values()):
            boxes = [self[name] for name, (its_item, _) in self._ordered.items() if its_item == item]
            left = self.stock.left(item)
            offers.append(Offer(item, left, boxes if left != 0 or any(box.value() for box in boxes) else []))
        return offers

    def clean(self) -> None:
        super().clean()
        if any(
            name.startswith(_BUY) and self.data[name].strip("0 ") for name in self.data.keys() - self.fields
        ):
            self.add_error(
                None, "Something that you chose is no longer on sale. Check the rest, and send it again."
            )

    def orders(self) -> list[Order]:
        typed = ((item, size, self.cleaned_data.get(name)) for name, (item, size) in self._ordered.items())
        return [
            Order(item, gift=number) if item.kind == Item.Kind.DONATION else Order(item, number, size)
            for item, size, number in typed
            if number
        ]
