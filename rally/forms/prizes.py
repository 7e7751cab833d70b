"""One prize: its fields, what it needs, and a form for it alone."""

from typing import Any

from django import forms

from rally.forms.editing import RECORD, EditForm
from rally.forms.fields import MoneyField, NameField, count_field
from rally.models import Prize
from rally.prizes import next_door_number
from scoring.rules import MAX_HANDS, MAX_PLAYERS, PrizeKind

OTHER_KINDS = {PrizeKind.WORST: "Worst hand", PrizeKind.DOOR: "Door prize", PrizeKind.JUDGED: "Judges’ award"}
NUMBERS = ("amount", "share", "min_players", "min_hands")  # an empty box is a nought


def prize_fields(currency: str) -> dict[str, forms.Field]:
    """All but what it is for."""
    return {
        "name": NameField(label="Name of the award", max_length=60, required=False),
        "amount": MoneyField(currency, label="Cash", required=False),
        "share": count_field("Or a share of the pot (%)", 1, 100, required=False),
        "goods": forms.CharField(
            label="Or goods, such as “a bottle of wine”", max_length=100, required=False
        ),
        "sponsor": NameField(
            label="Its sponsor, if it has one",
            help_text="Then it doesn’t come out of the cash box, or of what is raised.",
            required=False,
        ),
        "min_players": count_field("Only with at least this many players", 1, MAX_PLAYERS, required=False),
        "min_hands": count_field(
            "Only with at least this many hands", 1, MAX_PLAYERS * MAX_HANDS, required=False
        ),
    }


def fault_in(kind: str, values: dict[str, Any]) -> tuple[str, str] | None:
    """The field to mend, and how."""
    if values["amount"] and values["share"]:
        return "share", "Give either cash or a share of the pot."
    if kind == PrizeKind.JUDGED:
        return None if values["name"] else ("name", "Name the award, such as Best of Show.")
    if not (values["amount"] or values["share"] or values["goods"]):
        return "amount", "Give the prize some cash, a share of the pot or goods."
    return None


class PrizeForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    """It fills its prize in, and `save_prize` stores that."""

    kind = forms.ChoiceField(
        label="The prize is for",
        choices={PrizeKind.PLACE: "A place", **OTHER_KINDS},
        widget=forms.RadioSelect,
    )
    place = count_field("Which place", 1, 1000, required=False)
    # A door prize's number is fixed when the form is shown, so that sending it twice makes one prize.
    door = forms.IntegerField(min_value=1, max_value=1000, required=False, widget=forms.HiddenInput)

    class Meta:
        model = Prize
        fields = ["kind", "place", "name", "amount", "share", "goods", "sponsor", "min_players", "min_hands"]

    def __init__(self, prize: Prize, data: Any = None) -> None:
        door = prize.place if prize.kind == PrizeKind.DOOR else next_door_number(prize.rally)
        noughts_left_empty = {name: value or None for name, value in forms.model_to_dict(prize).items()}
        super().__init__(data, instance=prize, initial={**noughts_left_empty, "door": door})
        self.fields.update(prize_fields(prize.rally.currency))
        self.fields["place"].widget.attrs["data-only-for"] = f"kind={PrizeKind.PLACE}"
        self.fields["name"].widget.attrs["data-only-for"] = f"kind={PrizeKind.JUDGED}"
        self.fields["door"].disabled = prize.kind == PrizeKind.DOOR  # it keeps its number
        if not prize.pk:
            del self.fields[RECORD]  # a new prize's values are only suggestions

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if self.errors:
            return
        kind, stored = data["kind"], self.instance
        if kind == PrizeKind.PLACE and not data["place"]:
            self.add_error("place", "Say which place wins it: 1 for first, 2 for second.")
        if fault := fault_in(kind, data):
            self.add_error(*fault)
        numbers = {
            PrizeKind.PLACE: data.get("place"),
            PrizeKind.WORST: 1,
            PrizeKind.DOOR: data.pop("door"),
            PrizeKind.JUDGED: stored.place if stored.kind == kind else 0,
        }
        data["place"] = numbers[kind] or 0
        data.update({name: data.get(name) or 0 for name in NUMBERS})
        if kind != PrizeKind.JUDGED:
            data["name"] = ""
