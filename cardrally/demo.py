"""A made-up rally to try things on."""

import random
import secrets
from collections.abc import Iterator
from itertools import chain, count, product, repeat
from uuid import uuid4

from django.contrib.auth.models import User
from django.utils import timezone

from checkpoints.drafts import Draft, Recorder
from checkpoints.models import Source
from checkpoints.recording import record_draws
from rally.actors import Actor
from rally.changes import changing
from rally.entries import NewCar, NewPerson, add_cars
from rally.fees import accounts
from rally.models import Method, Payment, Rally, Role, Signature, Stage
from rally.passes import issue_pass
from rally.setup import create_rally
from rally.stages import move_to

_FIRST = "Ann Bob Carol Don Edna Frank Gina Hal Ida Joe Kay Lou Mae Ned Olga Pete Rosa Sam Tess Vic Zoë"
_LAST = "Archer Bell Costa Dunn Ellis Frost Grant Hale Ito Jones Khan Lee Marsh Núñez Okafor Park Quinn Roy"
_CARS = [
    "Green MGB",
    "Red Miata",
    "Blue Mini",
    "White Alfa Spider",
    "Yellow Beetle",
    "Silver 911",
    "Grey Volvo",
]


def add_demo_organizer() -> tuple[User, str]:
    names = ("demo" if number == 1 else f"demo-{number}" for number in count(1))
    name = next(name for name in names if not User.objects.filter(username__iexact=name).exists())
    password = secrets.token_urlsafe(12)
    return User.objects.create_user(name, password=password, first_name="Demo organizer"), password


def add_demo(
    user: User, *, players: int, drawn: int, game: str = "baccarat", seed: int | None = None
) -> Rally:
    chance = random.Random(seed)
    by = Actor.of(user)
    details = {"name": "Demo rally", "date": timezone.localdate(), "finish_address": "The Old Mill Inn"}
    rally = create_rally(
        user, details | {"organizer_phone": "555-0100", "trial": True}, game=game, slug="demo"
    )
    with changing(rally):
        cars = add_cars(rally, list(_cars(players, chance)), by=by)
        Signature.objects.bulk_create(
            Signature(car=car, kind=Signature.Kind.PAPER, waiver=rally.waiver) for car in cars
        )
        Payment.objects.bulk_create(
            Payment(rally=rally, car_id=car, amount=account.due, method=Method.CASH, taken_by=by.name)
            for car, account in accounts(rally).items()
        )
        for checkpoint in rally.checkpoints.all():
            issue_pass(rally, f"Monitor {checkpoint.number}", Role.MONITOR, checkpoint.number, by=by)
        move_to(rally, Stage.ROAD, by=by)
        _draw(rally, drawn, chance, by)
    return rally


def _cars(players: int, chance: random.Random) -> Iterator[NewCar]:
    names = _names(chance)
    phones = chain((f"555-01{number:02}" for number in range(1, 100)), repeat(""))  # kept for fiction
    while players:
        aboard = min(players, chance.choice([1, 1, 2]))
        players -= aboard
        people = [NewPerson(next(names), chance.randint(1, 5)) for _ in range(aboard)]
        yield NewCar(people, description=chance.choice(_CARS), phone=next(phones))


def _names(chance: random.Random) -> Iterator[str]:
    """No two alike, or the desk would take them for people who entered twice."""
    pairs = list(product(_FIRST.split(), _LAST.split()))
    for middle in (" ", *(f" {name} " for name in (*_FIRST.split(), *_LAST.split()))):
        yield from (f"{first}{middle}{last}" for first, last in chance.sample(pairs, len(pairs)))


def _draw(rally: Rally, percent: int, chance: random.Random, by: Actor) -> None:
    """The cars are strung out along the route, so the first are back before the last have left."""
    players = list(rally.players.all())
    spots, deck = rally.game_rules.road_spots, rally.road_faces.deck
    timetable = sorted(
        (number / len(players) + leg / len(spots) / 2, number, spot)
        for number in range(len(players))
        for leg, spot in enumerate(spots)
    )
    visits = [(spot, players[number]) for _, number, spot in timetable]
    drafts = [
        Draft(uuid4(), player.code, hand, str(card), *spot)
        for spot, player in visits[: len(visits) * percent // 100]
        for hand, card in enumerate(chance.choices(deck, k=player.hands), start=1)
    ]
    record_draws(rally, drafts, Recorder(by, Source.PAPER))
