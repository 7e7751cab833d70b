"""Every sheet, in the order of the day. Each has a template named after its key."""

from collections.abc import Callable
from dataclasses import dataclass

from office.printing import desk_sheets, finish_sheets, road_sheets
from office.printing.job import Job
from rally.words import worded

_CARS = ("which", "first", "last")


@dataclass(frozen=True)
class Sheet:
    key: str
    title: str
    contents: Callable[[Job], dict[str, object]]  # empty when there is nothing to print
    options: tuple[str, ...] = ()
    when_empty: str = ""
    has_qr_codes: bool = False
    for_a_checkpoint: bool = False

    @property
    def template(self) -> str:
        return f"office/printing/sheets/{self.key.replace('-', '_')}.html"


_NO_CARS = worded("There are no such {words.cars}. Sign some in, or keep spare numbers on the Print page.")

SHEETS = (
    Sheet("flyer", "Flyer", desk_sheets.flyer, has_qr_codes=True),
    Sheet("poster", "Registration poster", desk_sheets.poster, has_qr_codes=True),
    Sheet("sign-in", "Sign-in sheet", desk_sheets.sign_in_sheet, (*_CARS, "blank_players", "spare_rows")),
    Sheet("tickets", "Tickets", desk_sheets.tickets, (*_CARS, "blank_players"), _NO_CARS, has_qr_codes=True),
    Sheet("car-numbers", worded("{words.Car} numbers"), desk_sheets.car_numbers, _CARS, _NO_CARS),
    Sheet("route", "Route and rules", road_sheets.route, has_qr_codes=True),
    Sheet(
        "passes",
        "Passes",
        road_sheets.passes,
        ("checkpoint",),
        "There is no pass to print. Make one under Team and passes.",
        has_qr_codes=True,
    ),
    Sheet(
        "check-sheets",
        "Check sheets",
        road_sheets.check_sheets,
        ("checkpoint", *_CARS, "blank_players", "spare_rows", "with_cards"),
        "No checkpoint has a monitor. Choose one by its number to print a sheet for it anyway.",
        for_a_checkpoint=True,
    ),
    Sheet(
        "stop-posters",
        "Checkpoint posters",
        road_sheets.stop_posters,
        ("checkpoint",),
        "Only a checkpoint without a monitor has a poster.",
        has_qr_codes=True,
        for_a_checkpoint=True,
    ),
    Sheet(
        "dealer-sheet",
        "Dealer’s sheet",
        finish_sheets.dealer_sheet,
        (*_CARS, "blank_players", "spare_rows"),
        worded("The {words.cards} are {words.drawn} at the checkpoints, so they go on the check sheets."),
    ),
    Sheet(
        "score-sheet",
        "Score sheet",
        finish_sheets.score_sheet,
        (*_CARS, "blank_players", "spare_rows"),
        "In this rally the hands are scored on the dealer’s sheet.",
    ),
    Sheet(
        "tie-break",
        "Tie-break sheet",
        finish_sheets.tie_break_sheet,
        ("spare_rows",),
        "Tied players split the prizes in this rally, so there is no tie-break.",
    ),
    Sheet(
        "results",
        "Results",
        finish_sheets.results,
        ("full_names",),
        worded("No {words.card} has been {words.drawn} yet."),
    ),
)
