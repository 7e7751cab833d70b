"""Every edit form, and what two people might type into it."""

from typing import NamedTuple

from tests.forms import scenes
from tests.forms.every_form import WHY


class Edit(NamedTuple):
    button: str  # in `every_form`
    box: str  # the first whose name starts so
    theirs: str  # each written as the page shows it once it is stored
    mine: str | None  # None for a tick, which two people can't set to different things
    another: dict = {}  # an edit to something else on the form
    always: dict = {}
    said: str = ""  # how the page words theirs, if in another way
    on: str = ""
    scene: object = None

    @property
    def route(self):
        return self.button.partition(":")[0]


EDITS = [
    Edit("details: Save", "club", "Hill Club", "Dale Club", {"place": "The green", "short_names": "on"}),
    Edit("details: Save", "waiver", "I drive.\r\nI pay.", "At my own risk.", {"start_time": "09:30"}),
    Edit(
        "prices: Save",
        "first_hand",
        "4.00",
        "5.00",
        {"car_fee": "2.50"},
        said="$4",
        scene=scenes.a_new_poker_run,
        on="/run/new/setup/prices/",
    ),
    Edit("house_rules: Save", "max_hands", "6", "7", {"cut_off": "16:00", "must_be_present": "on"}),
    Edit(
        "house_rules: Save",
        "ties",
        "split",
        "new_hand",
        {"cards_2": "2"},
        said="Split the prizes",
        on="/run/new/setup/rules/",
        scene=scenes.a_new_poker_run,
    ),
    Edit("checkpoint_details: Save", "place", "The mill", "The ford", {"opens_at": "10:00"}),
    Edit("edit_prize: Save", "amount", "12.00", "13.00", {"min_players": "2"}, said="$12"),
    Edit("prizes: Save", "p", "3", "4", said="3rd place"),
    Edit("car_details: Save", "name_", "Anne Lee", "Ann Leigh", {"phone": "555-0143"}, WHY),
    Edit("change_hands: Save", "hands", "4", "3", always=WHY),
    Edit("edit_route: Save the route", "directions", "Left\r\nRight", "Straight on"),
    Edit("edit_route: Mark the checkpoints", "directions", "Left\r\nRight", "Straight on"),
    Edit(
        "place_stops: Save the places",
        "pin-1",
        "44.10000, -72.10000",
        "44.20000, -72.20000",
        {"pin-finish": "44.30000, -72.30000"},
    ),
    Edit("edit_flyer: Save the flyer", "timetable", "9:00 Tea", "9:30 Tea", {"colour": "#14346b"}),
    Edit(
        "mail_settings: Save the account",
        "port",
        "2525",
        "2526",
        {"sender": "club@club.test"},
        scene=scenes.a_mail_account,
    ),
    Edit("registration: Save", "cap", "30", "40", {"payment_link": "https://pay.example/club"}),
    Edit("money: Save the float", "amount", "50.00", "60.00", said="$50"),
    Edit("edit_item: Save", "sizes", "S, M", "M, XL", {"stock": "20"}),
    Edit("change_sizes: Save", "size_", "L", "S"),
    Edit("waive: Save", "waived", "hands-A", None),
    Edit("pass_plays_as: Save", "player", "1A", "2A"),
    Edit("member_plays_as: Save", "player", "1A", "2A"),
    Edit("printing: Keep that many spare", "wanted", "30", "40", scene=scenes.some_spare_numbers),
]
