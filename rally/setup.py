"""Making a rally, and changing its details, prices and rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from itertools import count
from typing import Any
from uuid import UUID

from babel.numbers import get_currency_precision
from django.contrib.auth.models import User
from django.utils.text import slugify

from rally.actors import Actor
from rally.billing import bill
from rally.changes import Refused, changing, writing
from rally.fees import pot
from rally.models import Charge, Checkpoint, Installation, Payment, Rally, Role
from rally.payments import opening_float
from rally.prices import ALL_TERMS, AMOUNTS, EACH, Terms, listed
from rally.team import check_nobody_is_beyond
from rally.words import words
from scoring.games import GAMES
from scoring.money import MOST_MONEY, to_major, to_minor
from scoring.rules import Rules, preset

GAME_SETTINGS = (
    "game",
    "cards_per_stop",
    "repeats",
    "missed",
    "ties",
    "extra",
    "five_of_a_kind",
    "wins",
    "collects",
    "finish_is_checkpoint",
)


def create_rally(user: User, details: Mapping[str, Any], *, game: str = "baccarat", slug: str = "") -> Rally:
    rules = preset(GAMES[game])
    _check_date(details["date"])
    with writing():
        # Its epoch is in every answer to a phone. Its lock keeps two new rallies from choosing one address.
        Installation.objects.select_for_update(no_key=True).get(pk=Installation.get().pk)
        rally = Rally.objects.create(
            slug=_free_slug(slug or details["name"]),
            game=game,
            cards_per_stop=list(rules.cards_per_stop),
            **{"repeats": rules.repeats, "ties": rules.ties, **details},
        )
        with changing(rally) as log:
            rally.members.create(user=user, role=Role.ORGANIZER)
            _fit_checkpoints(rally)
            for prize in rules.prizes:
                rally.prizes.create(place=prize.place, amount=prize.amount)
            log(Actor.of(user), "rally created", detail=rally.name)
    return rally


def create_once(user: User, form_key: UUID | None, create: Callable[[], Rally]) -> Rally:
    """The rally that this form made when it was sent before, or else a new one."""
    with writing():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)  # there is no rally to lock yet
        if form_key and (made := Rally.objects.filter(members__user=user, form_key=form_key).first()):
            return made
        rally = create()
        rally.form_key = form_key
        rally.save(update_fields=["form_key"])
        return rally


def rules_of(rally: Rally) -> Rules:
    prizes = tuple(prize.rule for prize in rally.prizes.all())
    return replace(rally.game_rules, prizes=prizes, pot=pot(rally) if any(p.share for p in prizes) else 0)


def change_settings(rally: Rally, values: Mapping[str, Any], *, by: Actor, reprice: bool = True) -> None:
    """Without `reprice`, a new price applies only to what is sold from now on."""
    with changing(rally) as log:
        changes = {name: value for name, value in values.items() if getattr(rally, name) != value}
        _check_settings(rally, changes)
        repriced = changes.keys() & ALL_TERMS if reprice else set()
        if "currency" in changes:
            changes |= _in_new_currency(rally, changes, by)
        before = {name: _shown(rally, name) for name in changes}
        for name, value in changes.items():
            setattr(rally, name, value)
        rally.save(update_fields=list(changes))
        for name, was in before.items():
            detail = "" if "phone" in name else f"{was} → {_shown(rally, name)}"
            log(by, f"{name.replace('_', ' ')} changed", detail=detail)
        _fit_checkpoints(rally)
        if repriced and bill(
            rally, None, by=by, revise=lambda charge: _with(listed(rally, repriced), charge)
        ):
            log(by, "new prices applied to those already entered")
        if changes.keys() & {"cut_off", "date", "time_zone"}:
            _judge_lateness_again(rally)


def change_checkpoint(checkpoint: Checkpoint, values: Mapping[str, Any], *, by: Actor) -> None:
    with changing(checkpoint.rally) as log:
        changed = Checkpoint.objects.filter(pk=checkpoint.pk).exclude(**values).update(**values)
        checkpoint.refresh_from_db(fields=list(values))
        if changed:
            action = {True: "closed", False: "reopened", None: "changed"}[values.get("closed")]
            log(by, f"checkpoint {action}", detail=str(checkpoint), backstage=True)


def _check_date(day: date) -> None:
    if not 1900 <= day.year <= 2999:
        raise Refused(f"The year {day.year} can’t be right. Write it with four digits.")


def _check_settings(rally: Rally, changes: Mapping[str, Any]) -> None:
    if changes.keys() & GAME_SETTINGS and rally.cars.with_cards().exists():
        raise Refused("Cards have been drawn, so the rules of the game can no longer change.")
    if "date" in changes:
        _check_date(changes["date"])
    if "currency" in changes:
        if (
            rally.payments.exclude(kind=Payment.Kind.FLOAT).exists()
            or rally.charges.latest_rows().filter(waived__gt=0).exists()
        ):
            raise Refused("Money has been taken or waived, so the currency can no longer change.")
        if opening_float(rally):
            raise Refused(
                "The cash box has a float. Set that to 0 under Money, and then change the currency."
            )
    if "max_hands" in changes and (player := rally.players.filter(hands__gt=changes["max_hands"]).first()):
        raise Refused(f"{player} already has {player.hands} hands, so the limit can't be lower.")
    if "cards_per_stop" in changes:
        check_nobody_is_beyond(rally, len(changes["cards_per_stop"]))


def _with(new: Terms, charge: Charge) -> Terms:
    return {name: new.get(name, agreed) for name, agreed in charge.terms.items()}


def _in_new_currency(rally: Rally, changes: Mapping[str, Any], by: Actor) -> dict[str, int]:
    """A price of 3 stays 3 in a currency with more or fewer decimals."""
    currency = changes["currency"]
    if get_currency_precision(currency) == get_currency_precision(rally.currency):
        return {}

    def converted(amount: int) -> int:
        figure = to_major(amount, rally.currency)
        if (minor := to_minor(figure, currency)) > MOST_MONEY:
            raise Refused(f"{figure:,} is too large an amount in {currency}. Lower it first.")
        return minor

    for prize in rally.prizes.all():
        prize.amount = converted(prize.amount)
        prize.save(update_fields=["amount"])
    for item in rally.items.all():
        item.price = converted(item.price)
        item.save(update_fields=["price"])

    def revised(charge: Charge) -> Terms:
        return _with(
            {name: converted(charge.terms[name]) for name in (*AMOUNTS, EACH) if charge.terms.get(name)},
            charge,
        )

    bill(rally, None, by=by, revise=revised)
    prices = {name: price for name in AMOUNTS if (price := changes.get(name, getattr(rally, name)))}
    return {name: converted(price) for name, price in prices.items()}


def _judge_lateness_again(rally: Rally) -> None:
    rally.cars.update(late=False)
    if rally.cut_off:
        rally.cars.filter(back_at__gt=rally.moment(rally.cut_off)).update(late=True)


def _shown(rally: Rally, name: str) -> str:
    value = getattr(rally, name)
    if value is None or value == "":
        return "none"
    return words.money(value, rally.currency) if name in AMOUNTS else str(value)


def _fit_checkpoints(rally: Rally) -> None:
    rally.checkpoints.filter(number__gt=len(rally.cards_per_stop)).delete()
    for number in range(rally.checkpoints.count(), len(rally.cards_per_stop)):
        rally.checkpoints.create(number=number + 1)


def _free_slug(name: str) -> str:
    base = slugify(name)[:50].strip("-") or "rally"
    slugs = (base if number == 1 else f"{base}-{number}" for number in count(1))
    return next(slug for slug in slugs if not Rally.objects.filter(slug=slug).exists())
