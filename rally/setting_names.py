"""What the settings and their choices are called, on the set-up pages and in the log."""

from datetime import date, time

from rally import countries
from rally.models import Collects, Rally, Signers
from rally.prices import AMOUNTS
from rally.words import TRAVEL, worded, words
from scoring.choices import Extra, FiveOfAKind, Missed, Repeats, Ties, Wins

# Each one's label, and its choices.
CHOICES: dict[str, tuple[str, dict[str, str]]] = {
    "travel": ("How people travel", {key: travel.label for key, travel in TRAVEL.items()}),
    "signers": (
        "Who signs",
        {
            Signers.DRIVER: worded("The {words.driver}"),
            Signers.EVERYONE: "Everyone",
            Signers.NOBODY: "Nobody",
        },
    ),
    "collects": (
        "What a checkpoint gives",
        {Collects.CARDS: worded("{words.Cards}"), Collects.STAMPS: "Stamps", Collects.TOKENS: "Tokens"},
    ),
    "wins": ("Which total wins", {Wins.HIGH: "The highest", Wins.LOW: "The lowest"}),
    "repeats": (
        worded("The same {words.card} twice in a hand"),
        {Repeats.REDRAW: worded("Re{words.draw} it"), Repeats.STAND: "It stands"},
    ),
    "five_of_a_kind": (
        "Five of a kind",
        {
            FiveOfAKind.BEST: "Is the best hand",
            FiveOfAKind.BELOW_ROYAL_FLUSH: "Ranks below a royal flush",
            FiveOfAKind.BELOW_STRAIGHT_FLUSH: "Ranks below any straight flush",
        },
    ),
    "missed": (
        "A missed checkpoint",
        {
            Missed.FINISH: worded("{words.Draw} at the finish"),
            Missed.OUT: "The hand is out",
            Missed.SHORT: "It plays short",
        },
    ),
    "ties": (
        "Ties",
        {
            Ties.HIGH_CARD: worded("One high {words.card} each"),
            Ties.NEW_HAND: "A new hand",
            Ties.SPLIT: "Split the prizes",
        },
    ),
    "extra": (
        worded("An extra {words.card} for a fee"),
        {Extra.NONE: "None", Extra.ADD: "Add one", Extra.SWAP: "Swap one"},
    ),
}

# In the log, where the field's own name won't do.
_LOGGED_AS = {
    "asks_emergency_contact": "asking for an emergency contact",
    "car_fee": worded("{words.car} fee"),
    "cards_per_stop": worded("{words.cards} per stop"),
    "collects": "what a checkpoint gives",
    "extra_card_fee": worded("extra {words.card} fee"),
    "extra_cards": worded("most extra {words.cards} for a hand"),
    "finish_is_checkpoint": "the finish as a checkpoint",
    "hands_in_car_fee": worded("hands in {words.car} fee"),
    "late_car_fee": worded("late {words.car} fee"),
    "passenger_first_hand": worded("{words.passenger} first hand"),
    "signers": "who signs",
    "travel": "way of travelling",
    "wins": "which total wins",
}


def logged_as(name: str) -> str:
    return str(_LOGGED_AS.get(name, name.replace("_", " ")))


def choices_of(rally: Rally, name: str) -> dict[str, str]:
    if name == "ties" and rally.game_rules.game.ties_like_last_stop:
        return CHOICES[name][1] | {Ties.NEW_HAND: f"A {words.draw}-off"}
    return CHOICES[name][1]


def shown(rally: Rally, name: str) -> str:
    """A setting's value in words."""
    value = getattr(rally, name)
    if value is None or value == "":
        return "none"
    if name in AMOUNTS:
        return words.money(value, rally.currency)
    if name in CHOICES:
        return str(choices_of(rally, name).get(value, value))
    if name == "country":
        return dict(countries.choices())[value]
    if name == "waiver" and rally.has_usual_waiver:
        return "the usual wording"
    match value:
        case bool():
            return "yes" if value else "no"
        case list():
            return ", ".join(map(str, value))
        case date():
            return words.day(value)
        case time():
            return words.clock(value)
    return str(value)
