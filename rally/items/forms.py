from typing import Any
from uuid import UUID

from django import forms

from rally.entries import MAX_INCLUDED
from rally.fees import account_of
from rally.forms.editing import RECORD, EditForm
from rally.forms.fields import MoneyField, NameField, count_field, once_field
from rally.forms.paying import PayingForm
from rally.forms.prices import RepricingForm
from rally.items.ordering import OrderingForm, size_field
from rally.models import Car, Item, Method, Rally
from rally.statement import Line
from rally.words import words
from scoring.visible_text import visible_text

_MAX_SIZES = 20
_OF_MONEY = [(method.value, method.label) for method in Method.of_money()]
_ASKED: dict[str, tuple[str, ...]] = {
    Item.Kind.THING: ("name", "price", "sizes", "stock", "included_for", "included", "for_sale"),
    Item.Kind.RAFFLE: ("name", "price", "share", "stock", "for_sale"),
    Item.Kind.DONATION: ("name", "for_sale"),
}


class SizesField(forms.CharField):
    def prepare_value(self, value: object) -> object:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        text = super().clean(value)
        parts = text.replace(";", ",").split("," if {",", ";"} & set(text) else None)
        sizes = list(dict.fromkeys(filter(None, map(visible_text, parts))))
        if len(sizes) > _MAX_SIZES or any(len(size) > 20 for size in sizes):
            raise forms.ValidationError(f"Give up to {_MAX_SIZES} sizes, each of up to 20 letters.")
        return sizes


class ItemForm(RepricingForm):
    """`filled_in` gives the item, and `save_item` stores it."""

    def __init__(self, item: Item, data: Any) -> None:
        super().__init__(data, initial=forms.model_to_dict(item) | ({} if item.pk else {"price": None}))
        self.item, raffle = item, item.kind == Item.Kind.RAFFLE
        fields = {
            "name": NameField(max_length=60),
            "price": MoneyField(
                item.rally.currency,
                label="Price of a ticket" if raffle else "Price",
                help_text=""
                if raffle
                else "If it is included with entry, this much of the fee stays out of the pot.",
            ),
            "share": count_field("The winner’s share of its takings (%)", 1, 100),
            "sizes": SizesField(
                required=False, help_text="Such as S, M, L, XL. Leave it empty if it has none."
            ),
            "stock": count_field(
                "How many there are", 0, 1_000_000, required=False, help_text="Leave it empty for no limit."
            ),
            "included_for": forms.ChoiceField(
                label="Included with entry?",
                choices=Item.IncludedFor.choices,
                required=False,
                widget=forms.RadioSelect,
                help_text="If there aren’t enough, the first to enter get them.",
            ),
            "included": count_field("How many are included", 1, MAX_INCLUDED),
            "for_sale": forms.BooleanField(
                label="It can be bought" if item.kind == Item.Kind.THING else "It is on offer", required=False
            ),
        }
        self.fields.update({name: fields[name] for name in _ASKED[item.kind]})
        fields["included"].widget.attrs["data-only-for"] = "included_for=car|player"
        if not item.pk:
            del self.fields[RECORD]  # a new item's values are only suggestions
        elif "price" in self.fields and item.charges.standing().exclude(car=None).exists():
            self.ask_whom_it_applies_to(
                "A changed price applies to", f"What {words.cars} have already ordered, too"
            )

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("price", self.item.price) != self.item.price:
            self.need_the_answer()

    def filled_in(self) -> Item:
        for name in _ASKED[self.item.kind]:
            setattr(self.item, name, self.cleaned_data[name])
        return self.item


class SaleForm(PayingForm, OrderingForm):
    handed_over = forms.BooleanField(label="They take it with them now", initial=True, required=False)
    once = once_field()

    def __init__(self, rally: Rally, car: Car | None, *args: Any) -> None:
        self.rally, self.credit = rally, account_of(car).overpaid if car else 0
        super().__init__(*args)
        if car is None:
            self.when_short = "Take the rest."
            self.fields["name"] = NameField(label="Their name, if you need it", required=False)
            self.fields["method"] = forms.ChoiceField(
                label="Pays by", choices=_OF_MONEY, initial=Method.CASH, widget=forms.RadioSelect
            )

    def clean(self) -> None:
        super().clean()
        if not (self.errors or self.orders()):
            self.add_error(None, "Nothing was sold. Type how many they want.")

    def to_pay(self) -> int:
        return max(sum(order.price for order in self.orders()) - self.credit, 0) if self.is_bound else 0


class SizesForm(EditForm, forms.Form):
    def __init__(self, lines: list[Line], *args: Any) -> None:
        super().__init__(*args)
        for line in lines:
            if line.first.item and line.first.item.sizes:
                self.fields[f"size_{line.key}"] = field = size_field(
                    line.first.item, line.name, initial=line.first.size
                )
                if line.first.size not in ("", *line.first.item.sizes):
                    field.choices = [*field.widget.choices, (line.first.size, line.first.size)]

    def sizes(self) -> dict[UUID, str]:
        return {UUID(key.removeprefix("size_")): size for key, size in self.cleaned_data.items()}


class WinnerForm(forms.Form):
    winner = NameField(label="Who won?")
    method = forms.ChoiceField(
        label="Paid by", choices=_OF_MONEY, initial=Method.CASH, widget=forms.RadioSelect
    )
    shown = forms.IntegerField(widget=forms.HiddenInput)
