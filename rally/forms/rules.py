"""House rules. A game is offered only the choices that make sense for it."""

from statistics import multimode
from typing import Any

from django import forms

from rally.forms.editing import RECORD, EditForm
from rally.forms.fields import TIME, count_field
from rally.forms.folding import Fold, fold, unfolded
from rally.models import Collects, Rally
from rally.setting_checks import GAME_SETTINGS, play_has_begun, wrong_hand_size
from rally.setting_names import CHOICES, choices_of
from rally.words import words
from scoring.rules import (
    MAX_CARDS_AT_A_STOP,
    MAX_CHECKPOINTS,
    MAX_EXTRA_CARDS,
    MAX_HANDS,
    Extra,
    Missed,
    preset,
)

_STOPS = [f"cards_{stop}" for stop in range(1, MAX_CHECKPOINTS + 1)]
_ON_THE_WAY = ("collects", "finish_is_checkpoint")
_IN_ORDER = (
    *("checkpoints", "cards_each", *_STOPS, *_ON_THE_WAY, "missed", "missed_stamp"),
    *("wins", "ties", "extra", "extra_cards", "repeats", "five_of_a_kind"),
)


class RulesForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    newer = (*_ON_THE_WAY, "cards_each", "missed_stamp", "wins", "extra_cards", "five_of_a_kind")

    max_hands = count_field("Most hands for one player", 1, MAX_HANDS)

    class Meta:
        model = Rally
        fields = ["max_hands", "cut_off", "must_be_present"]
        labels = {"cut_off": "Cut-off", "must_be_present": "Must be present to win"}
        help_texts = {"cut_off": "The finish takes no more hands after this time. Leave it empty for none."}
        widgets = {"cut_off": TIME}

    def __init__(self, rally: Rally, data: Any = None) -> None:
        self.rally, self.sent, self.game = rally, data or {}, rally.game_rules.game
        self.preset = preset(self.game)
        super().__init__(data, initial=forms.model_to_dict(rally) | self._as_the_page_puts_it())
        game = self._route_fields() | {name: self._choice(name) for name in self.game.choices}
        if "missed" in game:
            # Stamps have a question of their own, since their usual answer is another.
            game["missed_stamp"] = self._choice("missed")
            game["missed_stamp"].label = "A missed checkpoint, with stamps or tokens"
            game["missed"].widget.attrs["data-only-for"] = f"collects={Collects.CARDS}"
            game["missed_stamp"].widget.attrs["data-only-for"] = (
                f"collects={Collects.STAMPS}|{Collects.TOKENS}"
            )
        if "five_of_a_kind" in game:
            game["five_of_a_kind"].help_text = "It can come up only where the same card twice stands."
        self.frozen = play_has_begun(rally) if rally.cars.with_cards().exists() else ""
        for field in game.values():
            field.disabled = bool(self.frozen)
        self.fields.update(game)
        if "extra" in game:
            extra = count_field(f"Most extra {words.cards} for one hand", 1, MAX_EXTRA_CARDS)
            extra.help_text = "They are bought one at a time. Their price is under Prices."
            extra.widget.attrs["data-only-for"] = f"extra={Extra.ADD}|{Extra.SWAP}"
            self.fields["extra_cards"] = extra
        self.order_fields(_IN_ORDER)

    def exceptions(self) -> Fold:
        return fold(self, "Some checkpoints give more or fewer", _STOPS)

    def folds(self) -> list[Fold]:
        rally, repeats = self.rally, ("repeats", "five_of_a_kind")
        unusual = any(getattr(rally, name) != getattr(self.preset, name) for name in repeats)
        on_the_way = () if self.game.choices else _ON_THE_WAY  # rare in a game that has no house rules
        return [
            fold(
                self,
                "Stamps, tokens, or the finish as a checkpoint",
                on_the_way,
                in_use=rally.deals_at_finish,
            ),
            fold(self, f"The same {words.card} twice", repeats, in_use=unusual),
            fold(self, "A cut-off, or being there to win", ("cut_off", "must_be_present")),
        ]

    def route(self) -> list[forms.BoundField]:
        return [self[name] for name in ("checkpoints", "cards_each") if name in self.fields]

    def usual(self) -> list[forms.BoundField]:
        return [box for box in unfolded(self, [self.exceptions(), *self.folds()]) if box not in self.route()]

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if self.errors or self.frozen:
            return
        from_a_page = bool(self.sent.get(RECORD))
        each = data.get("cards_each", self.preset.cards_per_stop[0])
        if not (from_a_page or "cards_each" in self.sent or self.game.usual_stops):
            each = 1  # a program names every stop that gives more
        data["cards_per_stop"] = stops = [data.get(name) or each for name in _STOPS[: data["checkpoints"]]]
        if not self.game.hand_size <= sum(stops) <= self.game.most_cards:
            self.add_error("checkpoints", wrong_hand_size(self.game, sum(stops)))
        only_missed = not from_a_page and "missed" in self.sent and "missed_stamp" not in self.sent
        if "missed_stamp" in data and data["collects"] != Collects.CARDS and not only_missed:
            data["missed"] = data["missed_stamp"]

    def settings(self) -> dict[str, Any]:
        names = (*self.Meta.fields, "extra_cards", *(() if self.frozen else GAME_SETTINGS))
        return {name: value for name, value in self.cleaned_data.items() if name in names}

    def _as_the_page_puts_it(self) -> dict[str, object]:
        rally, stops = self.rally, self.rally.cards_per_stop
        each = min(multimode(stops))
        return {
            "checkpoints": len(stops),
            "cards_each": each,
            **{name: cards for name, cards in zip(_STOPS, stops, strict=False) if cards != each},
            "missed": self.preset.missed if rally.stamped else rally.missed,
            "missed_stamp": rally.missed if rally.stamped else Missed.OUT,
        }

    def _route_fields(self) -> dict[str, forms.Field]:
        game = self.game
        fewest = 1 if game.choices else len(self.preset.cards_per_stop)
        fields: dict[str, forms.Field] = {"checkpoints": count_field("Checkpoints", fewest, MAX_CHECKPOINTS)}
        if game.choices:
            fields["cards_each"] = count_field(f"{words.Cards} at each", 1, MAX_CARDS_AT_A_STOP)
            for stop, name in enumerate(_STOPS, start=1):
                fields[name] = count_field(f"Stop {stop}", 1, MAX_CARDS_AT_A_STOP, required=False)
                fields[name].widget.attrs["data-up-to"] = f"checkpoints={stop}"
        fields["collects"] = self._choice("collects")
        fields["collects"].help_text = (
            "A stamp comes from a monitor’s phone or a poster. Tokens, vouchers or envelopes are carried to "
            f"the finish desk, which counts them. Either earns its {words.cards} at the finish."
            + ("" if "missed" in game.choices else " A hand that lacks one is out.")
        )
        fields["finish_is_checkpoint"] = forms.BooleanField(
            label="The last checkpoint is the finish itself",
            help_text="Count it among the checkpoints. Everyone who comes back has visited it.",
            required=False,
        )
        return fields

    def _choice(self, name: str) -> forms.Field:
        labels = choices_of(self.rally, name)
        choices = {choice: labels[choice] for choice in self.game.choices.get(name, labels)}
        return forms.ChoiceField(label=CHOICES[name][0], choices=choices, widget=forms.RadioSelect)
