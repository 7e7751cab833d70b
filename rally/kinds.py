"""The kinds of event that a new rally starts from. A kind only fills in settings, and isn't stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rally.models import Collects, Rally, Signers
from scoring.choices import Extra, Repeats, Ties
from scoring.games import GAMES
from scoring.rules import Prize, PrizeKind, Rules


@dataclass(frozen=True)
class Kind:
    title: str
    game: str
    about: str = ""
    travel: str = "cars"
    settings: Mapping[str, Any] = field(default_factory=dict)  # where they aren't the game's usual ones
    prizes: tuple[Prize, ...] = Rules().prizes
    posters: bool = False  # at every checkpoint, in place of monitors
    casino: bool = False  # whether the chip table belongs to the day


_KINDS = {
    "baccarat": Kind("Baccarat rally", "baccarat", "Cars, two stops, and the closest to 9 wins", casino=True),
    "poker": Kind("Poker run", "poker", "Cars, and a card at each of five stops"),
    "cruise": Kind(
        "Car cruise",
        "poker",
        "Poker with a card to swap, for half of the pot",
        settings={
            "first_hand": 1000,
            "further_hand": 1000,
            "repeats": Repeats.STAND,
            "ties": Ties.SPLIT,
            "extra": Extra.SWAP,
            "extra_card_fee": 200,
        },
        prizes=(Prize(share=50),),
    ),
    "motorcycles": Kind(
        "Motorcycle run",
        "poker",
        "Poker at five stops, and everyone signs",
        "motorcycles",
        {"first_hand": 2500, "passenger_first_hand": 1500, "further_hand": 1000, "signers": Signers.EVERYONE},
        (Prize(amount=10_000),),
    ),
    "motorcycle_dice": Kind(
        "Motorcycle dice run",
        "dice",
        "Five dice at five stops. High and low win",
        "motorcycles",
        {"first_hand": 2000, "passenger_first_hand": 1000, "further_hand": 1000},
        (Prize(amount=10_000), Prize(PrizeKind.WORST, amount=5000)),
    ),
    "boats": Kind(
        "Boat run",
        "poker",
        "Envelopes from five docks, opened at the finish",
        "boats",
        {
            "car_fee": 10_000,
            "hands_in_car_fee": 1,
            "first_hand": 2500,
            "further_hand": 2500,
            "collects": Collects.TOKENS,
        },
        (Prize(amount=10_000),),
    ),
    "sleds": Kind(
        "Snowmobile rally",
        "poker",
        "Four vouchers, and a fifth card at the finish",
        "sleds",
        {
            "first_hand": 1000,
            "further_hand": 1000,
            "collects": Collects.TOKENS,
            "finish_is_checkpoint": True,
            "extra": Extra.SWAP,
            "extra_cards": 2,
            "extra_card_fee": 200,
        },
        (Prize(place=1, share=25), Prize(place=2, share=15), Prize(place=3, share=10)),
    ),
    "horses": Kind(
        "Horse ride",
        "poker",
        "Five chips from the trail, traded for cards",
        "horses",
        {"first_hand": 1500, "further_hand": 500, "collects": Collects.TOKENS},
    ),
    "walk": Kind(
        "Shop walk",
        "poker",
        "Free and on foot, with posters to scan",
        "foot",
        {"first_hand": 0, "further_hand": 0, "max_hands": 1, "signers": Signers.NOBODY},
        (Prize(goods="a gift from the shops"),),
        posters=True,
    ),
}


def kinds() -> dict[str, Kind]:
    """The table's, and one for each game that it doesn't name."""
    named = {kind.game for kind in _KINDS.values()}
    return _KINDS | {game: plain_kind(game) for game in GAMES if game not in named}


def plain_kind(game: str) -> Kind:
    return Kind(GAMES[game].title, game)


def has_casino(rally: Rally) -> bool:
    return any(kind.casino and kind.game == rally.game for kind in _KINDS.values())
