"""The steps of the day, each of which can be undone. Publishing has its own checks, in `finish`."""

from django.db.models import F

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Car, Rally, Stage
from rally.words import words


def move_to(rally: Rally, stage: Stage, *, by: Actor) -> None:
    with changing(rally) as log:
        before = Stage(rally.stage)
        if stage == before:
            return
        if before == Stage.SIGN_IN:
            # A car that isn't cleared stays at the desk, unless a card shows that it left regardless.
            cleared = rally.cars.seen().signed().filter(players__withdrawn=False)
            rally.cars.filter(pk__in=cleared).mark_left()
        if stage in (Stage.FINISH, Stage.PUBLISHED):
            rally.cars.seen().mark_left()
        if stage == Stage.SIGN_IN:
            rally.cars.update(has_left=F("has_cards"), left_by_card=F("has_cards"))
        if stage in (Stage.SIGN_IN, Stage.ROAD):
            rally.players.update(gave_up=False)
            rally.tie_break_open = False
        rally.stage = stage
        rally.save(update_fields=["stage", "tie_break_open"])
        onwards = list(Stage).index(stage) > list(Stage).index(before)  # tickets follow that by themselves
        log(by, "stage changed", detail=f"{before.label} → {stage.label}", backstage=onwards)


def send_off(car: Car, *, by: Actor) -> None:
    """A latecomer drives off on their own."""
    with changing(car.rally) as log:
        car.refresh_from_db()
        if car.lacks:
            raise Refused(f"{car} isn't cleared to start without {' and '.join(car.lacks)}.")
        if Car.objects.filter(pk=car.pk).mark_left():
            log(by, f"{words.car} left", car)
