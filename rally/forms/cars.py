"""A car, its people and their signatures, as one form."""

from dataclasses import replace
from typing import Any

from django import forms

from rally.entries import MAX_PEOPLE, NewCar, NewPerson, Signed
from rally.forms.emergency import check_emergency_contact, emergency_contact, emergency_fields
from rally.forms.fields import EmailField, NameField, once_field, phone_field
from rally.forms.paying import PayingForm
from rally.items.ordering import OrderingForm, size_field
from rally.mail.account import mail_account
from rally.models import Item, Rally, Signers
from rally.signing.boxes import SigningBoxes, seat_name
from rally.words import worded, words
from scoring.codes import MAX_CAR_NUMBER

JOINT = "joint"
_DESCRIPTIONS = {"cars": "green MGB", "motorcycles": "red Triumph", "horses": "bay mare"}


def plays_field(rally: Rally, *, driver: bool, **options: Any) -> forms.ChoiceField:
    choices = [*((str(n), str(n)) for n in range(1, rally.max_hands + 1)), ("0", "None")]
    return forms.ChoiceField(
        choices=choices if driver else [*choices, (JOINT, f"Shares the {words.driver}’s")],
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": f"A player has {rally.max_hands} hands at most."},
        **{"label": "Hands", "required": False, **options},
    )


def new_person(name: str, plays: str, member: bool = False) -> NewPerson:
    return NewPerson(name, int(plays) if plays.isdigit() else 0, joint=plays == JOINT, member=member)


def _describe_it(rally: Rally) -> str:
    example = _DESCRIPTIONS.get(rally.travel)
    return f"The {words.car}, such as “{example}”" if example else f"The {words.car}’s name or description"


class CarForm(OrderingForm):
    at_the_desk = True  # which can vouch for a signature on paper
    phone = phone_field("Mobile number")
    once = once_field()

    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        self.rally = rally
        super().__init__(*args, **kwargs)
        self.fields["description"] = NameField(label=_describe_it(rally), required=False)
        if mail_account():
            advice = "For the tickets, and news such as a rain date."
            self.fields["email"] = EmailField(label="Email address", required=False, help_text=advice)
        if rally.asks_emergency_contact:
            self.fields.update(emergency_fields())
        signers = {Signers.NOBODY: 0, Signers.DRIVER: 1, Signers.EVERYONE: MAX_PEOPLE}[Signers(rally.signers)]
        self.signers = [SigningBoxes(self, rally, seat, on_paper=self.at_the_desk) for seat in range(signers)]
        self._sizes: dict[str, tuple[Item, int | None]] = {}  # each with its seat, unless it is the car's
        for item, left in self.included():
            if item.sizes and left != 0:
                self._ask_sizes(item)
        for seat in range(MAX_PEOPLE):
            who = seat_name(seat)
            self.fields[f"name_{seat}"] = NameField(label=f"{who}’s name", required=seat == 0)
            self.fields[f"plays_{seat}"] = plays_field(
                rally, driver=seat == 0, label=f"{who}’s hands", initial="0" if seat else "1"
            )
            if rally.member_first_hand is not None:
                self.fields[f"member_{seat}"] = forms.BooleanField(label="Club member", required=False)

    def _ask_sizes(self, item: Item) -> None:
        for_players = item.included_for == Item.IncludedFor.PLAYER
        for n in range(MAX_PEOPLE if for_players else item.included):
            self._sizes[name := f"size_{item.pk}_{n}"] = item, n if for_players else None
            self.fields[name] = size_field(item, f"{item} size")

    def included(self) -> list[tuple[Item, int | None]]:
        """Each with how many are left."""
        return [(item, self.stock.left(item)) for item in self.stock.items.values() if item.included_for]

    def car_sizes(self) -> list[forms.BoundField]:
        return self._size_boxes(None)

    def _size_boxes(self, seat: int | None) -> list[forms.BoundField]:
        return [self[name] for name, (_, its_seat) in self._sizes.items() if its_seat == seat]

    def _sizes_chosen(self, seat: int | None) -> dict[int, list[str]]:
        chosen: dict[int, list[str]] = {}
        for box in self._size_boxes(seat):
            chosen.setdefault(self._sizes[box.name][0].pk, []).append(self.cleaned_data.get(box.name, ""))
        return chosen

    def seats(self) -> list[dict[str, Any]]:
        parts = [part for part in ("name", "plays", "member") if f"{part}_0" in self.fields]
        return [
            {
                **{part: self[f"{part}_{seat}"] for part in parts},
                "sizes": self._size_boxes(seat),
                "signer": self._signer(seat),
            }
            for seat in range(MAX_PEOPLE)
        ]

    def _signer(self, seat: int) -> SigningBoxes | None:
        return self.signers[seat] if self.rally.signers == Signers.EVERYONE else None

    def signed(self) -> Signed | None:
        """By the driver, or for them."""
        return self.signers[0].signed() if self.signers else None

    def back_seats_used(self) -> bool:
        return any(seat["name"].value() or seat["name"].errors for seat in self.seats()[2:])

    def clean(self) -> None:
        super().clean()
        for seat in range(1, MAX_PEOPLE):
            plays = self.cleaned_data.get(f"plays_{seat}") not in (None, "", "0")
            if plays and self.cleaned_data.get(f"name_{seat}") == "":
                self.add_error(f"name_{seat}", f"This {words.passenger} plays, so they need a name.")
        for boxes in self.signers:
            if name := self.cleaned_data.get(f"name_{boxes.seat}"):
                boxes.check(name)
        check_emergency_contact(self)

    def new_car(self) -> NewCar:
        """As far as it is filled in, so that the fee can be shown early."""
        data = self.cleaned_data
        people = [
            replace(
                new_person(
                    data.get(f"name_{n}", ""), data.get(f"plays_{n}", ""), data.get(f"member_{n}", False)
                ),
                sizes={item: size for item, (size,) in self._sizes_chosen(n).items()},
            )
            for n in range(MAX_PEOPLE)
        ]
        people[0] = replace(people[0], email=data.get("email", ""))
        for boxes in self.signers:
            people[boxes.seat] = replace(
                people[boxes.seat], minor=boxes.minor, guardian=boxes.guardian, signed=boxes.signed()
            )
        return NewCar(
            [person for seat, person in enumerate(people) if seat == 0 or person.name or person.hands],
            description=data.get("description", ""),
            phone=data.get("phone", ""),
            key=data.get("once"),
            sizes=self._sizes_chosen(None),
            orders=self.orders(),
            emergency=emergency_contact(self),
        )


class DeskCarForm(PayingForm, CarForm):
    not_the_registered_one = forms.CharField(required=False, widget=forms.HiddenInput)
    number = forms.IntegerField(
        label=worded("{words.Car} number, if it already has one"),
        min_value=1,
        max_value=MAX_CAR_NUMBER,
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "class": "narrow", "autocomplete": "off"}),
    )

    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(rally, *args, **kwargs)
        self.fields["name_0"].widget.attrs["autofocus"] = not self.is_bound
        if "email" in self.fields:  # the browser would offer the helper's own, and the last car's
            self.fields["email"].widget.attrs["autocomplete"] = "off"

    def new_car(self) -> NewCar:
        return replace(super().new_car(), number=self.cleaned_data.get("number"))

    def riders(self) -> list[str]:
        """Those who are named but have no hands, which may be an oversight."""
        return [one.name for one in self.new_car().people if one.name and not (one.hands or one.joint)]

    def to_pay(self) -> int:
        return self.new_car().fee(self.rally)
