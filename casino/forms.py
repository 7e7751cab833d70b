from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.core.validators import MaxLengthValidator

from casino.engine.betting import Stakes
from casino.engine.coup import BankerRule, Side
from casino.models import Table
from casino.tables import rallies_of
from rally.forms.fields import NameField, once_field

MOST_CHIPS = 1_000_000


def _name_field(label: str, longest: int, **options: Any) -> NameField:
    field = NameField(label=label, **options)
    field.validators = [
        MaxLengthValidator(longest, f"Shorten it to {longest} letters, to fit the big screen.")
    ]
    field.widget.attrs["maxlength"] = longest
    return field


def _chips_field(label: str, least: int = 1, **options: Any) -> forms.IntegerField:
    wanted = f"{label}: write a whole number of chips, from {least} to {MOST_CHIPS:,}."
    errors = dict.fromkeys(["required", "invalid", "min_value", "max_value"], wanted)
    return forms.IntegerField(
        label=label, min_value=least, max_value=MOST_CHIPS, error_messages=errors, **options
    )


class TableForm(forms.ModelForm):  # type: ignore[type-arg]
    name = _name_field("Name of the table", 40, initial="Baccarat table")
    beat_ms = forms.TypedChoiceField(
        label="How fast the cards turn",
        choices=[(1500, "Steadily, for a crowd"), (600, "Briskly")],
        coerce=int,
        initial=1500,
        widget=forms.Select({"data-only-for": "cards=shuffled"}),
    )
    starting_chips = _chips_field("Starting chips", initial=1000)
    least = _chips_field("Smallest bet", initial=10)
    most = _chips_field("Largest bet", initial=500)
    banker_rule = forms.ChoiceField(
        choices=[(rule.value, rule.title()) for rule in BankerRule], initial=BankerRule.CHART.value
    )
    once = once_field()

    class Meta:
        model = Table
        fields = ["name", "kind", "cards", "beat_ms", "starting_chips", "least", "most", "banker_rule"]
        labels = {"kind": "Kind of table"}
        help_texts = {
            "kind": "A full table seats 14, who take turns to deal. Mini-Baccarat seats 9, and you deal.",
            "cards": "With real cards you shuffle eight decks together, and tap in each card as it is dealt.",
        }
        widgets = {"kind": forms.RadioSelect, "cards": forms.RadioSelect}

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["rally"] = forms.ModelChoiceField(
            rallies_of(user),
            to_field_name="slug",
            required=False,
            empty_label="No rally",
            help_text="Any organizer of the rally can run the table. With no rally, only you can.",
        )


class SeatForm(forms.Form):
    name = _name_field("Your name", 20, help_text="It shows on the big screen.")
    once = once_field()


class BetForm(forms.Form):
    side = forms.MultipleChoiceField(
        choices=[(side.value, side.title()) for side in (Side.PLAYER, Side.BANKER)],
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], "Choose Player or Banker. A bet on Tie can only be added to that."
        ),
    )
    stake = _chips_field("Your stake")
    tie = _chips_field("Add on Tie", least=0, required=False)

    def stakes(self) -> Stakes:
        bet = self.cleaned_data
        return Stakes(**dict.fromkeys(bet["side"], bet["stake"]), tie=bet["tie"] or 0)


def usual_stakes(table: Table) -> list[int]:
    """The amounts that the less and more buttons step through."""
    round_numbers = (step * 10**power for power in range(7) for step in (1, 2, 3, 5))
    return sorted({table.least, table.most, *(n for n in round_numbers if table.least < n < table.most)})
