"""Short ways to set a day up and look at it, with the numbers in sight."""

from uuid import uuid4

from django.test import Client
from django.urls import reverse

from checkpoints.drafts import Draft, Recorder
from checkpoints.models import Source
from checkpoints.recording import record_draws
from checkpoints.standings import compute_standings
from rally.web.ticket_links import ticket_path
from tests.factories import OLIVE, CarFactory, DrawFactory


def signed_in(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def car(rally, *, signed=True, pays="cash", number=None, **hands):
    """`car(rally, Ann=2, Bob=1)` signs in Ann, who drives, with two hands and Bob with one."""
    return CarFactory(rally=rally, hands=hands, signed=signed, pays=pays, number=number)


def draw(rally, code, *hands, tie_break=0):
    """`draw(rally, "1A", "4 5", "K ?")` records two hands, of which the second still lacks a card."""
    rules = rally.game_rules
    spots = rules.tie_break_spots if tie_break else rules.road_spots
    drafts = [
        Draft(uuid4(), code, number, card, *spot, tie_break)
        for number, hand in enumerate(hands, start=1)
        for spot, card in zip(spots, hand.split(), strict=True)
        if card != "?"
    ]
    return record_draws(rally, drafts, Recorder(OLIVE, Source.PAPER, at_finish=bool(tie_break)))


def places(rally):
    """Each player's place and prize, such as `{"1A": (1, "$20")}`."""
    rally.refresh_from_db()
    return compute_standings(rally).outcome


def url(name, rally, *args):
    return reverse(name, args=[rally.slug, *args])


def ticket(rally, code):
    return ticket_path(rally, code)


class Phone:
    """A pass's holder, speaking to the API."""

    def __init__(self, held, device="phone"):
        self.held, self.device = held, device
        self.client = Client(headers={"Authorization": f"Bearer {held.token}"})

    def post(self, path, **body):
        return self.client.post(f"/api/v1/{path}", {"device": self.device, **body}, "application/json")

    def send(self, player, hand, card, **more):
        """One draw's answer, with its id."""
        draw = DrawFactory(player=player, hand=hand, card=card, **more)
        return self.post("draws", draws=[draw]).json()["results"][0]

    def sheet(self):
        return self.client.get("/api/v1/sheet", {"device": self.device}).json()
