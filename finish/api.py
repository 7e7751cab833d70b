"""The part of the API by which a dealer does the finish desk's work. docs/api.md is its contract."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest

from checkpoints.api import ApiError, body_of, endpoint, refuse_if_revoked
from checkpoints.tokens import Tally, count_tokens
from finish import returns
from finish.prize_changes import Unconfirmed, change_if_confirmed
from rally.actors import Actor
from rally.changes import Refused
from rally.models import Car, Collects, Pass, Role, Stage
from rally.words import words
from scoring.codes import MAX_CAR_NUMBER

_ASK = "Ask the organizer."


@endpoint("POST")
def back(request: HttpRequest, holder: Pass, epoch: str) -> dict[str, Any]:
    body = _dealers_body(request, holder)
    if not isinstance(body.get("back"), bool):
        raise ApiError(400, "bad_request", "`back` must be true or false.")
    return _change(holder, body, returns.mark_back if body["back"] else _untick)


@endpoint("POST")
def tokens(request: HttpRequest, holder: Pass, epoch: str) -> dict[str, Any]:
    body = _dealers_body(request, holder)
    counts = body.get("counts")
    if not (isinstance(counts, list) and len(counts) <= 500 and all(map(_is_a_count, counts))):
        raise ApiError(400, "bad_request", "Each of `counts` must have a `player`, a `hand` and `tokens`.")

    def count(car: Car, *, by: Actor) -> None:
        if car.rally.collects != Collects.TOKENS:
            raise Refused("This rally has no tokens to count.")
        players = {player.code: player for player in car.players.all()}
        returns.mark_back(car, by=by)
        for one in counts:
            if not (player := players.get(one["player"])):
                raise Refused(f"{car}’s players have changed. Open it again.")
            known = len(Tally(player, one["hand"]).from_the_road)
            count_tokens(player, one["hand"], max(one["tokens"] - known, 0), by=by)

    return _change(holder, body, count)


def _untick(car: Car, *, by: Actor) -> None:
    if not car.back_at:
        return
    if car.rally.past_cut_off != car.late:
        was, would_be = ("late", "in time") if car.late else ("in time", "late")
        raise Refused(f"{car} was back {was}, and unticking it now would make it {would_be}. {_ASK}")
    returns.mark_still_out(car, by=by)


def _change(holder: Pass, body: dict[str, Any], write: Callable[..., None]) -> dict[str, Any]:
    """Only for a car that has set off, since a tick also checks a car in and fixes its hands."""
    rally, by, number = holder.rally, Actor.of(holder), body["car"]

    def checked() -> Car:
        if not (car := rally.cars.here().filter(number=number).first()):
            raise Refused(f"No {words.car} {number} is checked in. Send them to the desk.")
        if rally.stage == Stage.SIGN_IN and not car.has_left:
            raise Refused(f"The rally hasn’t started, so {words.car} {number} can’t be back. {_ASK}")
        write(car, by=by)
        return rally.cars.get(pk=car.pk)

    try:
        car = change_if_confirmed(rally, checked, by=by).answer
    except Refused as refusal:
        raise ApiError(
            409, "refused", f"{refusal}" + f" {_ASK}" * isinstance(refusal, Unconfirmed)
        ) from refusal
    return {"back": car.back_at is not None, "late": car.late}


def _dealers_body(request: HttpRequest, holder: Pass) -> dict[str, Any]:
    refuse_if_revoked(holder)
    if holder.role != Role.DEALER:
        raise ApiError(403, "not_a_dealer", "Only a dealer’s pass can do this.")
    body = body_of(request)
    if not _is_a_number(body.get("car")):
        raise ApiError(400, "bad_request", "`car` must be a whole number.")
    return body


def _is_a_count(one: object) -> bool:
    return (
        isinstance(one, dict)
        and isinstance(one.get("player"), str)
        and _is_a_number(one.get("hand"))
        and _is_a_number(one.get("tokens"))
    )


def _is_a_number(value: object) -> bool:
    return type(value) is int and 0 <= value <= MAX_CAR_NUMBER
