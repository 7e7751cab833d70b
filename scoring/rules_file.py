"""A rally's rules and prizes as JSON, for anyone who wants to check its result."""

import json
from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from enum import StrEnum
from typing import Any, TypeVar

from babel.numbers import is_currency

from scoring.choices import FiveOfAKind, Wins
from scoring.errors import BadInput, quoted
from scoring.games import GAMES
from scoring.money import to_major, to_minor
from scoring.rules import (
    MAX_CARDS_AT_A_STOP,
    MAX_CHECKPOINTS,
    MAX_EXTRA_CARDS,
    MAX_HANDS,
    MAX_PLAYERS,
    Extra,
    Missed,
    Prize,
    PrizeKind,
    Repeats,
    Rules,
    Ties,
    preset,
)

FORMAT = 1
MAX_PRIZES = 100
T = TypeVar("T")
Choice = TypeVar("Choice", bound=StrEnum)


def write_rules(rules: Rules) -> str:
    prizes = [vars(prize) | {"amount": str(to_major(prize.amount, rules.currency))} for prize in rules.prizes]
    for prize in prizes:
        del prize["sponsor"]
        if not prize["name"]:
            del prize["name"]
    # Left out when they are as usual, so that the first release can still read such a file.
    newer = {name: getattr(rules, name) for name in ("extra_cards", "five_of_a_kind", "wins")}
    document = {
        "format": FORMAT,
        "game": rules.game.key,
        "cards_per_stop": rules.cards_per_stop,
        "max_hands": rules.max_hands,
        "repeats": rules.repeats,
        "missed": rules.missed,
        "ties": rules.ties,
        "extra": rules.extra,
        **{name: value for name, value in newer.items() if value != getattr(Rules(), name)},
        "currency": rules.currency,
        "pot": str(to_major(rules.pot, rules.currency)),
        "prizes": prizes,
    }
    return json.dumps(document, indent=2) + "\n"


def read_rules(data: bytes) -> Rules:
    """A setting that the file leaves out keeps the game's default."""
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"The rules file is not JSON ({error}). Export the rally's rules again.") from error
    settings = _Settings(document, "The rules file")
    if settings.get("format", _whole(1, 10**6), FORMAT) > FORMAT:
        raise BadInput("The rules file comes from a newer Card Rally. Upgrade to read it.")
    usual = preset(GAMES[settings.get("game", _one_of(list(GAMES)), "baccarat")])
    currency = settings.get("currency", _currency, usual.currency)
    rules = Rules(
        game=usual.game,
        cards_per_stop=settings.get("cards_per_stop", _stops, usual.cards_per_stop),
        max_hands=settings.get("max_hands", _whole(1, MAX_HANDS), usual.max_hands),
        repeats=settings.choice("repeats", Repeats, usual.repeats),
        missed=settings.choice("missed", Missed, usual.missed),
        ties=settings.choice("ties", Ties, usual.ties),
        extra=settings.choice("extra", Extra, usual.extra),
        prizes=settings.get("prizes", lambda value: _prizes(value, currency), usual.prizes),
        currency=currency,
        pot=settings.get("pot", _money(currency), 0),
        extra_cards=settings.get("extra_cards", _whole(1, MAX_EXTRA_CARDS), usual.extra_cards),
        five_of_a_kind=settings.choice("five_of_a_kind", FiveOfAKind, usual.five_of_a_kind),
        wins=settings.choice("wins", Wins, usual.wins),
    )
    settings.refuse_the_rest()
    if sum(prize.share for prize in rules.prizes) > 100:
        raise BadInput("The rules file, prizes: the shares add up to more than the whole pot.")
    if name := rules.unplayable():
        choices = " or ".join(rules.game.choices.get(name, [getattr(usual, name)]))
        cause = f"{quoted(getattr(rules, name))} is not a rule of a {rules.game.title.lower()}"
        raise BadInput(f"The rules file, {name}: {cause}. Write {choices}.")
    return rules


class _Settings:
    def __init__(self, document: object, where: str) -> None:
        if not isinstance(document, dict):
            raise BadInput(f"{where} should be a JSON object.")
        self.unread, self.where = dict(document), where

    def get(self, key: str, read: Callable[[Any], T], default: T) -> T:
        try:
            return read(self.unread.pop(key)) if key in self.unread else default
        except BadInput as error:
            raise BadInput(f"{self.where}, {key}: {error}") from error

    def choice(self, key: str, choices: type[Choice], default: Choice) -> Choice:
        return choices(self.get(key, _one_of(list(choices)), str(default)))

    def refuse_the_rest(self) -> None:
        for key in self.unread:
            raise BadInput(f"{self.where}: {quoted(key)} is not a setting. Check its spelling.")


def _prizes(value: object, currency: str) -> tuple[Prize, ...]:
    if not isinstance(value, list) or len(value) > MAX_PRIZES:
        raise BadInput(f"this should be a list of {MAX_PRIZES} prizes at most.")
    return tuple(_prize(_Settings(item, f"prize {n}"), currency) for n, item in enumerate(value, start=1))


def _prize(settings: _Settings, currency: str) -> Prize:
    prize = Prize(
        kind=settings.choice("kind", PrizeKind, PrizeKind.PLACE),
        place=settings.get("place", _whole(1, MAX_PLAYERS), 1),
        amount=settings.get("amount", _money(currency), 0),
        share=settings.get("share", _whole(0, 100), 0),
        goods=settings.get("goods", _text, ""),
        min_players=settings.get("min_players", _whole(0, MAX_PLAYERS), 0),
        min_hands=settings.get("min_hands", _whole(0, MAX_PLAYERS * MAX_HANDS), 0),
        name=settings.get("name", _text, ""),
    )
    settings.refuse_the_rest()
    if prize.name and prize.kind != PrizeKind.JUDGED:
        raise BadInput(f"{settings.where}, name: only a prize of the kind judged has one.")
    return prize


def _whole(least: int, most: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        if type(value) is not int or not least <= value <= most:
            raise BadInput(f"{quoted(value)} is not a whole number from {least} to {most}.")
        return value

    return read


def _one_of(choices: list[str]) -> Callable[[object], str]:
    def read(value: object) -> str:
        if (word := str(value).strip().lower()) not in choices:
            raise BadInput(f"{quoted(value)} is not one of {', '.join(choices)}.")
        return word

    return read


def _money(currency: str) -> Callable[[object], int]:
    def read(value: object) -> int:
        try:
            major = Decimal(str(value))
            if 0 <= major < 10**12 and to_major(minor := to_minor(major, currency), currency) == major:
                return minor
        except InvalidOperation:
            pass
        raise BadInput(f"{quoted(value)} is not an amount of {currency}. Write it like 20.00.")

    return read


def _text(value: object) -> str:
    if not isinstance(value, str) or any("\ud800" <= letter <= "\udfff" for letter in value):
        raise BadInput(f"{quoted(ascii(value))} is not text.")
    return value


def _currency(value: object) -> str:
    if not isinstance(value, str) or not is_currency(value):
        raise BadInput(f"{quoted(value)} is not a currency code such as USD.")
    return value


def _stops(value: object) -> tuple[int, ...]:
    if not isinstance(value, list) or not 1 <= len(value) <= MAX_CHECKPOINTS:
        raise BadInput(f"this should list the cards at each of 1 to {MAX_CHECKPOINTS} checkpoints.")
    return tuple(map(_whole(1, MAX_CARDS_AT_A_STOP), value))
