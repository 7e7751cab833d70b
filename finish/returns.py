"""Cars coming back to the finish, and players leaving it."""

from django.utils import timezone

from rally.actors import Actor
from rally.changes import changing
from rally.models import Car, Player
from rally.words import words


def mark_back(car: Car, *, by: Actor) -> None:
    rally = car.rally
    with changing(rally) as log:
        back = {"back_at": timezone.now(), "late": rally.past_cut_off, "not_coming_back": False}
        this_car = Car.objects.filter(pk=car.pk)
        if this_car.filter(back_at=None).update(**back):
            this_car.mark_seen()
            this_car.mark_left()
            log(by, f"{words.car} back", car, "after the cut-off" if back["late"] else "")


def mark_not_coming_back(car: Car, *, by: Actor) -> None:
    """Nobody waits for its missing cards any longer. Its full hands still count."""
    with changing(car.rally) as log:
        gone = {"not_coming_back": True, "back_at": None, "late": False}
        if Car.objects.filter(pk=car.pk, not_coming_back=False).update(**gone):
            log(by, f"{words.car} not coming back", car)


def mark_still_out(car: Car, *, by: Actor) -> None:
    """Undoes either of the above."""
    with changing(car.rally) as log:
        out = {"not_coming_back": False, "back_at": None, "late": False}
        if Car.objects.filter(pk=car.pk).exclude(**out).update(**out):
            log(by, f"{words.car} still out", car)


def set_late(car: Car, late: bool, *, by: Actor) -> None:
    """For a car that was ticked after the cut-off though it was in the queue before, or the reverse."""
    with changing(car.rally) as log:
        if Car.objects.filter(pk=car.pk, back_at__isnull=False, late=not late).update(late=late):
            log(by, f"{words.car} was late" if late else f"{words.car} was in time", car)


def set_absent(player: Player, absent: bool, *, by: Actor) -> None:
    with changing(player.rally) as log:
        if Player.objects.filter(pk=player.pk, absent=not absent).update(absent=absent):
            outcome = "can’t win" if player.rally.must_be_present else f"the organizer {words.draws} for them"
            log(by, "player has left" if absent else "player is here", player, outcome if absent else "")


def wait_for_cards(player: Player, *, by: Actor) -> None:
    """A player whose missing cards were given up has turned up after all."""
    with changing(player.rally) as log:
        if Player.objects.filter(pk=player.pk, gave_up=True).update(gave_up=False):
            log(by, f"missing {words.cards} awaited again", player)
