"""Changing the flyer's words and colour, and copying it."""

from rally.actors import Actor
from rally.changes import changing
from rally.models import Flyer, Rally, Sponsor


def write_flyer(rally: Rally, *, by: Actor, **values: str) -> None:
    with changing(rally) as log:
        flyer = Flyer.of(rally)
        if changed := [name for name, value in values.items() if getattr(flyer, name) != value]:
            Flyer.objects.update_or_create(rally=rally, defaults=values)
            log(by, "flyer changed", detail=", ".join(changed).replace("_", " "), backstage=True)


def copy_flyer(source: Rally, target: Rally) -> None:
    """For a rally that has none yet. The photograph goes with the route's pictures."""
    with changing(target) as log:
        rows: list[Flyer | Sponsor] = [
            *Flyer.objects.filter(rally=source),
            *Sponsor.objects.filter(rally=source),
        ]
        for row in rows:
            row.pk, row.rally, log.changed = None, target, True
            row.save(force_insert=True)
