"""Changing the places of a checkpoint: its own, and the others that make it a zone."""

from collections.abc import Mapping
from typing import Any

from django.forms import model_to_dict

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Checkpoint, OtherPlace, Place, Rally, Route
from rally.models.places import RemovedPlace
from rally.setup import change_checkpoint
from rally.sites import MAX_PLACES, Site, sites_at, sites_of

DESCRIBED_BY = ("place", "address", "unmanned")


def change_place(site: Site, values: Mapping[str, Any], *, by: Actor) -> None:
    if not (other := site.other):
        change_checkpoint(site.checkpoint, values, by=by)
        return
    with changing(site.checkpoint.rally) as log:
        if OtherPlace.objects.filter(pk=other.pk).exclude(**values).update(**values):
            other.refresh_from_db(fields=list(values))
            log(by, "place changed", detail=str(site))


def add_place(
    checkpoint: Checkpoint, name: str, address: str = "", *, unmanned: bool = False, by: Actor
) -> Site:
    """Asking twice for the same name and address gives the same place."""
    with changing(checkpoint.rally) as log:
        for site in _sites_now(checkpoint):
            if (site.place.place, site.place.address) == (name, address):
                return site
        site = _append(checkpoint, {"place": name, "address": address, "unmanned": unmanned}, pin=[])
        log(by, "place added", detail=str(site))
        return site


def remove_place(rally: Rally, poster_token: str, *, by: Actor) -> None:
    """Its poster stops working. If it was the first of its zone, the second becomes the first."""
    with changing(rally) as log:
        sites = sites_of(rally)
        if not (site := next((one for one in sites if one.place.poster_token == poster_token), None)):
            return
        checkpoint = site.checkpoint
        if not site.letter:
            raise Refused(
                f"Checkpoint {checkpoint.number} needs a place, so keep one. "
                "The number of checkpoints is under Set-up, Rules."
            )
        passes = rally.passes.filter(checkpoint=checkpoint.number, place=site.other)
        if held := passes.filter(revoked=False, holder=None).first():
            raise Refused(
                f"{held.name} has a pass for {site.name_in_zone}. Revoke it under Team and passes first."
            )
        log(by, "place removed", detail=str(site))
        pin = _set_pin(rally, site.key, [])
        RemovedPlace.objects.create(checkpoint=checkpoint, pin=pin, **_with_poster(site.place))
        if site.other:
            site.other.delete()
        else:
            second = sites_at(checkpoint)[1]
            _set_pin(rally, site.key, _set_pin(rally, second.key, []))
            Checkpoint.objects.filter(pk=checkpoint.pk).update(**_with_poster(second.place))
            second.place.delete()  # which leaves its passes at the first place


def put_place_back(rally: Rally, poster_token: str, *, by: Actor) -> None:
    with changing(rally) as log:
        if removed := RemovedPlace.objects.filter(checkpoint__rally=rally, poster_token=poster_token).first():
            site = _append(removed.checkpoint, _with_poster(removed), removed.pin)
            removed.delete()
            log(by, "place put back", detail=str(site))


def _with_poster(place: Place) -> dict[str, Any]:
    return model_to_dict(place, [*DESCRIBED_BY, "poster_token"])


def _sites_now(checkpoint: Checkpoint) -> list[Site]:
    return [site for site in sites_of(checkpoint.rally) if site.checkpoint == checkpoint]


def _append(checkpoint: Checkpoint, values: Mapping[str, Any], pin: list[float]) -> Site:
    if not (sites := _sites_now(checkpoint)):
        raise Refused(f"Checkpoint {checkpoint.number} is no longer on the route, so it has no places.")
    if len(sites) >= MAX_PLACES:
        raise Refused(f"Checkpoint {checkpoint.number} has {MAX_PLACES} places, the most. Remove one first.")
    last = sites[-1].other
    OtherPlace.objects.create(checkpoint=checkpoint, number=last.number + 1 if last else 2, **values)
    site = _sites_now(checkpoint)[-1]
    _set_pin(checkpoint.rally, site.key, pin)
    return site


def _set_pin(rally: Rally, key: str, pin: list[float]) -> list[float]:
    """Gives the one that was there."""
    route = Route.objects.filter(rally=rally).first() or Route(rally=rally)
    was: list[float] = route.pins.pop(key, [])
    if was or pin:
        route.pins |= {key: pin} if pin else {}
        route.names.pop(key, None)
        route.save()
    return was
