"""The steps of the day, each of which can be undone. Publishing has its own checks, in `finish`."""

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Car, Rally, Stage


def move_to(rally: Rally, stage: Stage, *, by: Actor) -> None:
    with changing(rally) as log:
        before = Stage(rally.stage)
        if stage == before:
            return
        if before == Stage.SIGN_IN:
            # A car that isn't cleared stays at the desk, unless a card shows that it left regardless.
            cleared = rally.cars.filter(arrived=True, signature__isnull=False, players__withdrawn=False)
            rally.cars.filter(pk__in=cleared).update(has_left=True)
        if stage in (Stage.FINISH, Stage.PUBLISHED):
            rally.cars.filter(arrived=True).update(has_left=True)
        if stage == Stage.SIGN_IN:
            rally.cars.filter(has_cards=False).update(has_left=False)
        if stage in (Stage.SIGN_IN, Stage.ROAD):
            rally.players.update(gave_up=False)
            rally.tie_break_open = False
        rally.stage = stage
        rally.save(update_fields=["stage", "tie_break_open"])
        log(by, "stage changed", detail=f"{before.label} → {stage.label}")


def send_off(car: Car, *, by: Actor) -> None:
    """A latecomer drives off on their own."""
    with changing(car.rally) as log:
        car.refresh_from_db()
        if car.lacks:
            raise Refused(f"{car} isn't cleared to start without {' and '.join(car.lacks)}.")
        if Car.objects.filter(pk=car.pk, has_left=False).update(has_left=True):
            log(by, "car left", car)
