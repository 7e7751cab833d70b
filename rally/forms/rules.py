"""House rules and prizes. A game is offered only the choices that make sense for it."""

from typing import Any

from django import forms

from rally.forms.editing import RECORD, EditForm
from rally.forms.fields import TIME, MoneyField, NameField, count_field
from rally.models import Prize, Rally
from rally.prizes import next_door_number
from rally.setup import GAME_SETTINGS
from scoring.rules import (
    MAX_CARDS_AT_A_STOP,
    MAX_CHECKPOINTS,
    MAX_HANDS,
    MAX_PLAYERS,
    Extra,
    Missed,
    PrizeKind,
    Repeats,
    Ties,
)

MOST_CARDS = 20  # in a hand

HOUSE_RULES: dict[str, tuple[str, dict[str, str]]] = {
    "repeats": ("The same card twice in a hand", {Repeats.REDRAW: "Redraw it", Repeats.STAND: "It stands"}),
    "missed": (
        "A missed checkpoint",
        {Missed.FINISH: "Draw at the finish", Missed.OUT: "The hand is out", Missed.SHORT: "It plays short"},
    ),
    "ties": (
        "Ties",
        {Ties.HIGH_CARD: "One high card each", Ties.NEW_HAND: "A new hand", Ties.SPLIT: "Split the prizes"},
    ),
    "extra": ("An extra card for a fee", {Extra.NONE: "None", Extra.ADD: "Add one", Extra.SWAP: "Swap one"}),
}


class RulesForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    max_hands = count_field("Most hands for one player", 1, MAX_HANDS)

    class Meta:
        model = Rally
        fields = ["max_hands", "cut_off", "must_be_present"]
        labels = {"cut_off": "Cut-off", "must_be_present": "Must be present to win"}
        help_texts = {"cut_off": "The finish takes no more hands after this time. Leave it empty for none."}
        widgets = {"cut_off": TIME}

    def __init__(self, rally: Rally, data: Any = None) -> None:
        stops = {f"cards_{stop}": cards for stop, cards in enumerate(rally.cards_per_stop, start=1)}
        super().__init__(data, initial={**forms.model_to_dict(rally), **stops, "checkpoints": len(stops)})
        self.game = rally.game_rules.game
        fewest = 1 if self.game.house_rules else self.game.hand_size
        game: dict[str, forms.Field] = {"checkpoints": count_field("Checkpoints", fewest, MAX_CHECKPOINTS)}
        if self.game.house_rules:
            for stop in range(1, MAX_CHECKPOINTS + 1):
                game[f"cards_{stop}"] = count_field(
                    f"Stop {stop}", 1, MAX_CARDS_AT_A_STOP, initial=1, required=False
                )
                game[f"cards_{stop}"].widget.attrs["data-up-to"] = f"checkpoints={stop}"
            for name, (label, choices) in HOUSE_RULES.items():
                game[name] = forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect)
        self.frozen = rally.cars.with_cards().exists()
        for field in game.values():
            field.disabled = self.frozen
        self.fields.update(game)

    def stops(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("cards_")]

    def house_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in HOUSE_RULES if name in self.fields]

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        stops = [data.get(f"cards_{stop + 1}") or 1 for stop in range(data.get("checkpoints", 0))]
        data["cards_per_stop"] = stops
        if stops and not self.game.hand_size <= sum(stops) <= MOST_CARDS:
            self.add_error(
                "checkpoints",
                f"That makes {sum(stops)} cards in a hand. It needs {self.game.hand_size} to {MOST_CARDS}: "
                "change the checkpoints, or the cards drawn at each.",
            )

    def settings(self) -> dict[str, Any]:
        names = (*GAME_SETTINGS, *self.Meta.fields)
        return {name: value for name, value in self.cleaned_data.items() if name in names}


class PrizeForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    """It fills its prize in, and `save_prize` stores that."""

    kind = forms.ChoiceField(
        label="The prize is for",
        choices={PrizeKind.PLACE: "A place", PrizeKind.WORST: "Worst hand", PrizeKind.DOOR: "Door prize"},
        widget=forms.RadioSelect,
    )
    place = count_field("Which place", 1, 1000, required=False)
    # A door prize's number is fixed when the form is shown, so that sending it twice makes one prize.
    door = forms.IntegerField(min_value=1, max_value=1000, required=False, widget=forms.HiddenInput)
    share = count_field("Or a share of the pot (%)", 1, 100, required=False)
    min_players = count_field("Only with at least this many players", 1, MAX_PLAYERS, required=False)
    min_hands = count_field("Only with at least this many hands", 1, MAX_PLAYERS * MAX_HANDS, required=False)

    class Meta:
        model = Prize
        fields = ["kind", "place", "amount", "share", "goods", "sponsor", "min_players", "min_hands"]
        labels = {"goods": "Or goods, such as “a bottle of wine”", "sponsor": "Its sponsor, if it has one"}
        field_classes = {"sponsor": NameField}
        help_texts = {"sponsor": "Then it doesn’t come out of the cash box, or of what is raised."}

    def __init__(self, prize: Prize, data: Any = None) -> None:
        door = prize.place if prize.kind == PrizeKind.DOOR else next_door_number(prize.rally)
        noughts_left_empty = {name: value or None for name, value in forms.model_to_dict(prize).items()}
        super().__init__(data, instance=prize, initial={**noughts_left_empty, "door": door})
        self.fields["amount"] = MoneyField(prize.rally.currency, label="Cash", required=False)
        self.fields["place"].widget.attrs["data-only-for"] = f"kind={PrizeKind.PLACE}"
        self.fields["door"].disabled = prize.kind == PrizeKind.DOOR  # it keeps its number
        if not prize.pk:
            del self.fields[RECORD]  # a new prize's values are only suggestions

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if self.errors:
            return
        if data["kind"] == PrizeKind.PLACE and not data["place"]:
            self.add_error("place", "Say which place wins it: 1 for first, 2 for second.")
        if data["amount"] and data["share"]:
            self.add_error("share", "Give either cash or a share of the pot.")
        elif not (data["amount"] or data["share"] or data["goods"]):
            self.add_error("amount", "Give the prize some cash, a share of the pot or goods.")
        numbers = {PrizeKind.PLACE: data["place"], PrizeKind.WORST: 1, PrizeKind.DOOR: data.pop("door")}
        data["place"] = numbers[data["kind"]]
        for name in ("place", "amount", "share", "min_players", "min_hands"):
            data[name] = data.get(name) or 0
