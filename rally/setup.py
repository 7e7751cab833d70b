"""Making a rally, and changing its details, rules and prizes."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from babel.numbers import get_currency_precision
from django.contrib.auth.models import User
from django.utils.text import slugify

from rally.actors import Actor
from rally.changes import Refused, changing, writing
from rally.fees import pot
from rally.models import Checkpoint, Installation, Prize, Rally, Role
from rally.prize_words import describe_prize
from scoring.games import GAMES
from scoring.money import show_money, to_major, to_minor
from scoring.rules import PrizeKind, Rules, Ties, preset
from scoring.rules_file import MAX_PRIZES

GAME_SETTINGS = ("game", "cards_per_stop", "repeats", "missed", "ties", "extra")
PRICES = (
    "first_hand",
    "further_hand",
    "passenger_first_hand",
    "member_first_hand",
    "car_fee",
    "extra_card_fee",
)


def create_rally(user: User, details: Mapping[str, Any], *, game: str = "baccarat", slug: str = "") -> Rally:
    rules = preset(GAMES[game])
    with writing():
        Installation.get()  # its epoch is in every answer to a phone
        rally = Rally.objects.create(
            slug=_free_slug(slug or details["name"]),
            game=game,
            cards_per_stop=list(rules.cards_per_stop),
            repeats=rules.repeats,
            ties=rules.ties,
            **details,
        )
        with changing(rally) as log:
            rally.members.create(user=user, role=Role.ORGANIZER)
            _fit_checkpoints(rally)
            for prize in rules.prizes:
                rally.prizes.create(place=prize.place, amount=prize.amount)
            log(Actor.of(user), "rally created", detail=rally.name)
    return rally


def rules_of(rally: Rally) -> Rules:
    prizes = tuple(prize.rule for prize in rally.prizes.all())
    return replace(rally.game_rules, prizes=prizes, pot=pot(rally) if any(p.share for p in prizes) else 0)


def change_settings(rally: Rally, values: Mapping[str, Any], *, by: Actor) -> None:
    with changing(rally) as log:
        changes = {name: value for name, value in values.items() if getattr(rally, name) != value}
        _check_settings(rally, changes)
        if "currency" in changes:
            changes |= _in_new_currency(rally, changes)
        for name, value in changes.items():
            detail = f"{_shown(rally, name, getattr(rally, name))} → {_shown(rally, name, value)}"
            setattr(rally, name, value)
            log(by, f"{name.replace('_', ' ')} changed", detail="" if "phone" in name else detail)
        rally.save(update_fields=list(changes))
        _fit_checkpoints(rally)


def change_checkpoint(checkpoint: Checkpoint, values: Mapping[str, Any], *, by: Actor) -> None:
    with changing(checkpoint.rally) as log:
        Checkpoint.objects.filter(pk=checkpoint.pk).update(**values)
        checkpoint.refresh_from_db(fields=list(values))
        action = {True: "closed", False: "reopened", None: "changed"}[values.get("closed")]
        log(by, f"checkpoint {action}", detail=str(checkpoint))


def save_prize(prize: Prize, *, by: Actor) -> None:
    rally = prize.rally
    with changing(rally) as log:
        others = list(rally.prizes.exclude(pk=prize.pk))
        if prize.kind == PrizeKind.DOOR and not prize.place:
            prize.place = max((one.place for one in others if one.kind == PrizeKind.DOOR), default=0) + 1
        elif any(other.rule == prize.rule for other in others):
            raise Refused("This prize is already on the list.")
        if len(others) >= MAX_PRIZES:
            raise Refused(f"A rally has {MAX_PRIZES} prizes at most.")
        if (shares := prize.share + sum(other.share for other in others)) > 100:
            raise Refused(f"That would make the shares {shares}% of the pot. They can add up to 100%.")
        if prize.goods and prize.kind == PrizeKind.PLACE and rally.ties == Ties.SPLIT:
            raise Refused("Tied players split the prizes in this rally, and goods can't be split.")
        prize.save()
        log(by, "prize set", detail=f"{prize.rule.title}: {describe_prize(prize.rule, rally.currency)}")


def remove_prize(prize: Prize, *, by: Actor) -> None:
    rally = prize.rally
    with changing(rally) as log:
        log(by, "prize removed", detail=f"{prize.rule.title}: {describe_prize(prize.rule, rally.currency)}")
        prize.delete()


def _check_settings(rally: Rally, changes: Mapping[str, Any]) -> None:
    if changes.keys() & GAME_SETTINGS and rally.slots.exists():
        raise Refused("Cards have been drawn, so the rules of the game can no longer change.")
    if "currency" in changes and rally.payments.exists():
        raise Refused("Money has been taken, so the currency can no longer change.")
    if changes.get("ties") == Ties.SPLIT and rally.prizes.filter(kind=PrizeKind.PLACE).exclude(goods=""):
        raise Refused("Goods can't be split between tied players. Change those prizes first.")
    if "max_hands" in changes and (player := rally.players.filter(hands__gt=changes["max_hands"]).first()):
        raise Refused(f"{player} already has {player.hands} hands, so the limit can't be lower.")
    if "cards_per_stop" in changes:
        stranded = rally.passes.filter(checkpoint__gt=len(changes["cards_per_stop"]), revoked=False).first()
        if stranded:
            raise Refused(
                f"{stranded.name} has a pass for checkpoint {stranded.checkpoint}. Revoke it first."
            )


def _in_new_currency(rally: Rally, changes: Mapping[str, Any]) -> dict[str, int]:
    """A price of 3 stays 3 in a currency with more or fewer decimals."""
    currency = changes["currency"]
    if get_currency_precision(currency) == get_currency_precision(rally.currency):
        return {}
    for prize in rally.prizes.all():
        prize.amount = to_minor(to_major(prize.amount, rally.currency), currency)
        prize.save(update_fields=["amount"])
    prices = {name: price for name in PRICES if (price := changes.get(name, getattr(rally, name)))}
    return {name: to_minor(to_major(price, rally.currency), currency) for name, price in prices.items()}


def _shown(rally: Rally, name: str, value: Any) -> str:
    if value is None or value == "":
        return "none"
    return show_money(value, rally.currency) if name in PRICES else str(value)


def _fit_checkpoints(rally: Rally) -> None:
    rally.checkpoints.filter(number__gt=len(rally.cards_per_stop)).delete()
    for number in range(rally.checkpoints.count(), len(rally.cards_per_stop)):
        rally.checkpoints.create(number=number + 1)


def _free_slug(name: str) -> str:
    base = slugify(name)[:50].strip("-") or "rally"
    slugs = (base if number == 1 else f"{base}-{number}" for number in count(1))
    return next(slug for slug in slugs if not Rally.objects.filter(slug=slug).exists())
