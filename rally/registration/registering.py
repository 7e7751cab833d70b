"""A driver enters their own car. It counts once the desk has checked it in, and only the desk takes money."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rally.actors import Actor
from rally.amendments import set_withdrawn
from rally.billing import bill
from rally.changes import Refused, changing
from rally.entries import NewCar, Signed, sign_in_car
from rally.models import Car, Rally, Stage
from rally.models.registration import Registration, RegistrationSettings
from rally.registration.doubles import already_entered
from rally.words import words
from scoring.rules import MAX_PLAYERS

KEPT_FOR_THE_DESK = 1_000  # of a rally's players, so that no flood can keep real cars from signing in
CLOSED = "Registration by phone is closed. Please ask at the sign-in desk."
FULL = "The rally is full. Please ask the organizer whether a place has come free."


class AlreadyEntered(Refused):
    """The same people registering again, or their namesakes. Only they can say which."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(f"Already entered: {', '.join(names)}.")
        self.names = names


@dataclass(frozen=True)
class Intake:
    """Whether a car can register now."""

    settings: RegistrationSettings
    cars: int
    too_late: bool

    @property
    def places_left(self) -> int | None:
        return None if self.settings.cap is None else max(self.settings.cap - self.cars, 0)

    @property
    def closed(self) -> bool:
        return self.too_late or not self.settings.open

    @property
    def refusal(self) -> str:
        if self.closed:
            return CLOSED
        return FULL if self.places_left == 0 else ""


def intake_of(rally: Rally) -> Intake:
    cars = rally.cars.not_withdrawn().count()
    return Intake(RegistrationSettings.of(rally), cars, rally.stage in (Stage.FINISH, Stage.PUBLISHED))


def set_registration(rally: Rally, *, by: Actor, **values: object) -> None:
    with changing(rally) as log:
        settings = RegistrationSettings.of(rally)
        for name, value in values.items():
            if getattr(settings, name) != value:
                setattr(settings, name, value)
                if name == "open":
                    log(by, "registration opened" if value else "registration closed")
                else:
                    log(by, f"registration {name.replace('_', ' ')} changed", detail=str(value or "none"))
        settings.save()


def already_registered(rally: Rally, new: NewCar) -> Registration | None:
    """What this very form stored when it was sent before."""
    if new.key is None:
        return None
    earlier = Registration.objects.filter(car__rally=rally, car__form_key=new.key).first()
    same = earlier and [one.name for one in earlier.car.people.all()] == [one.name for one in new.people]
    return earlier if same else None


def register_car(
    rally: Rally, new: NewCar, signed: Signed | None, *, namesakes: Collection[str] | None = None
) -> Registration:
    """Given `namesakes`, it asks about any other name that is already entered."""
    with changing(rally):
        if earlier := already_registered(rally, new):
            return earlier
        if new.key and Car.objects.filter(form_key=new.key).exists():
            raise Refused(
                f"This form has already registered a {words.car}. "
                f"If this is another {words.car}, send it again."
            )
        intake = intake_of(rally)
        # Before the limit, or someone who has a place would hear that the rally is full.
        in_doubt = [one.name for one in new.people if namesakes is not None and one.name not in namesakes]
        if not intake.closed and (names := already_entered(rally, in_doubt)):
            raise AlreadyEntered(names)
        if intake.refusal:
            raise Refused(intake.refusal)
        if not (players := len(list(new.players()))):
            raise Refused(
                f"Someone {words.aboard} the {words.car} must play. "
                f"Give the {words.driver} or a {words.passenger} at least one hand."
            )
        if rally.players.count() + players > MAX_PLAYERS - KEPT_FOR_THE_DESK:
            raise Refused(FULL)
        car = sign_in_car(rally, replace(new, arrived=False, number=None), by=_the_driver(), signed=signed)
        return Registration.objects.create(car=car)


def cancel_registration(registration: Registration) -> None:
    car = registration.car
    with changing(car.rally):
        car.refresh_from_db(fields=["arrived", "has_left"])
        if car.arrived or car.has_left:
            raise Refused(f"This {words.car} has checked in, so only the desk can change its entry.")
        set_withdrawn(car, True, by=_the_driver())


def turn_away(rally: Rally, numbers: Collection[int], *, by: Actor) -> int:
    """Withdraws those of these cars that registered and haven't come, as after a prank. Gives how many."""
    with changing(rally) as log:
        cars = rally.cars.expected().filter(number__in=numbers, has_left=False)
        going = list(cars)
        for car in going:
            log(by, "withdrawn", str(car.number))
        cars.update(withdrawn=True)
        bill(rally, going, by=by)
        return len(going)


def _the_driver() -> Actor:
    return Actor(f"The {words.driver}, by phone")
