"""Making a rally, and changing its details, prices and rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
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
from rally.kinds import Kind, plain_kind
from rally.models import Charge, Checkpoint, Collects, Installation, Rally, Role, Signers
from rally.prices import ALL_TERMS, AMOUNTS, EACH, Terms, listed
from rally.setting_checks import GAME_SETTINGS as GAME_SETTINGS
from rally.setting_checks import check_changes, check_together, why_unstaffed
from rally.setting_names import logged_as, shown
from rally.words import TRAVEL, speaking, usual_waiver
from scoring.games import GAMES
from scoring.money import MOST_MONEY, to_major, to_minor
from scoring.rules import Missed, Rules, preset


def create_rally(user: User, details: Mapping[str, Any], *, game: str = "baccarat", slug: str = "") -> Rally:
    return create_event(user, details, plain_kind(game), slug=slug)


def create_event(user: User, details: Mapping[str, Any], kind: Kind, *, slug: str = "") -> Rally:
    """A rally of that kind. The details can be any of its settings, and come before the kind's."""
    usual = usual_settings(kind)
    rally = Rally(**{**usual, **_following(Rally(**usual), details), **details})
    check_together(rally, details)
    with writing():
        # Its epoch is in every answer to a phone. Its lock keeps two new rallies from choosing one address.
        Installation.objects.select_for_update(no_key=True).get(pk=Installation.get().pk)
        rally.slug = _free_slug(slug or rally.name)
        rally.save()
        with changing(rally) as log:
            rally.members.create(user=user, role=Role.ORGANIZER)
            _fit_checkpoints(rally)
            if kind.posters:
                rally.checkpoints.filter(number__in=rally.staffed_stops).update(unmanned=True)
            for prize in kind.prizes:
                rally.prizes.create(**vars(prize))
            log(Actor.of(user), "rally created", detail=rally.name)
    return rally


def usual_settings(kind: Kind) -> dict[str, Any]:
    rules = preset(GAMES[kind.game])
    of_the_game = {name: getattr(rules, name) for name in ("repeats", "ties", *rules.game.choices)}
    of_the_game |= {"game": kind.game, "cards_per_stop": list(rules.cards_per_stop)}
    its_own = {"travel": kind.travel, **kind.settings}
    return of_the_game | _following(Rally(**of_the_game), its_own) | its_own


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
        values = {**values, **_following(rally, values)}
        changes = {name: value for name, value in values.items() if getattr(rally, name) != value}
        check_changes(rally, changes)
        repriced = changes.keys() & ALL_TERMS if reprice else set()
        if "currency" in changes:
            changes |= _in_new_currency(rally, changes, by)
        before = {name: shown(rally, name) for name in changes}
        for name, value in changes.items():
            setattr(rally, name, value)
        rally.save(update_fields=list(changes))
        with speaking(rally.words):
            for name, was in before.items():
                now = shown(rally, name)
                detail = "" if "phone" in name or now == was else f"{was} → {now}"
                log(by, f"{logged_as(name)} changed", detail=detail)
        _fit_checkpoints(rally)
        if repriced and bill(
            rally, None, by=by, revise=lambda charge: _with(listed(rally, repriced), charge)
        ):
            log(by, "new prices applied to those already entered")
        if changes.keys() & {"cut_off", "date", "time_zone"}:
            _judge_lateness_again(rally)


def change_checkpoint(checkpoint: Checkpoint, values: Mapping[str, Any], *, by: Actor) -> None:
    with changing(checkpoint.rally) as log:
        if values.get("unmanned") and checkpoint.number not in checkpoint.rally.staffed_stops:
            raise Refused(why_unstaffed(checkpoint.rally, checkpoint.number))
        changed = Checkpoint.objects.filter(pk=checkpoint.pk).exclude(**values).update(**values)
        checkpoint.refresh_from_db(fields=list(values))
        if changed:
            action = {True: "closed", False: "reopened", None: "changed"}[values.get("closed")]
            log(by, f"checkpoint {action}", detail=str(checkpoint))


def _following(rally: Rally, values: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that go with others, unless the club has a choice of its own."""
    follow: dict[str, Any] = {}
    travel, everyone = (
        values.get("travel", rally.travel),
        values.get("signers", rally.signers) == Signers.EVERYONE,
    )
    if travel in TRAVEL and rally.has_usual_waiver and values.get("waiver", rally.waiver) == rally.waiver:
        follow["waiver"] = usual_waiver(travel, for_everyone=everyone)
    stamped = values.get("collects", rally.collects) != Collects.CARDS
    if stamped != rally.stamped and "missed" not in values:
        # If a missed checkpoint's cards were drawn at the finish anyway, a stamp would prove nothing.
        follow["missed"] = Missed.OUT if stamped else preset(GAMES[rally.game]).missed
    return follow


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


def _fit_checkpoints(rally: Rally) -> None:
    rally.checkpoints.filter(number__gt=len(rally.cards_per_stop)).delete()
    for number in range(rally.checkpoints.count(), len(rally.cards_per_stop)):
        rally.checkpoints.create(number=number + 1)


def _free_slug(name: str) -> str:
    base = slugify(name)[:50].strip("-") or "rally"
    slugs = (base if number == 1 else f"{base}-{number}" for number in count(1))
    return next(slug for slug in slugs if not Rally.objects.filter(slug=slug).exists())
