"""A club at its pages. It types only into boxes that a page has, and presses only its buttons."""

import json
import re
from datetime import date
from html import unescape
from uuid import uuid4

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from cardrally.cli import main
from rally.models import Rally
from tests import day
from tests.markup import forms_on


def text_of(page):
    """What it shows and what it reads aloud."""
    html = re.sub(r"(?s)<(script|style|code)\b.*?</\1>", " ", page.text)
    spoken = re.findall(r'\b(?:aria-label|placeholder|title|alt)="([^"]*)"', html)
    return " ".join(unescape(" ".join([re.sub(r"<[^>]*>", " ", html), *spoken])).split())


def press(client, address, label, **typed):
    """Gives the text of the next page."""
    page = client.get(address, follow=True)
    found = [(form, button) for form in forms_on(page) for button in form.buttons if button.label == label]
    assert found, f"{address} has no button {label!r}: {text_of(page)}"
    form, button = found[0]
    assert typed.keys() <= {control.name for control in form.controls}, typed
    sent = form.sent_by(button) | {name: value for name, value in typed.items() if value is not False}
    answer = client.post(form.attrs.get("action") or page.wsgi_request.get_full_path(), sent, follow=True)
    assert answer.redirect_chain and "alert-danger" not in answer.text, text_of(answer)
    return text_of(answer)


class Club:
    def __init__(self, user, kind, zone, **more):
        self.client = day.signed_in(user)
        typed = {
            "name": "The big day",
            "date": date(timezone.now().year + 1, 9, 20),
            "kind": kind,
            "time_zone": zone,
            **more,
        }
        press(self.client, reverse("new_rally"), "Make the rally", **typed)

    @property
    def rally(self):
        return Rally.objects.get()

    def url(self, page, *args):
        name, mark, query = page.partition("?")
        return day.url(name, self.rally, *args) + mark + query

    def read(self, page, *args):
        return text_of(self.client.get(self.url(page, *args)))

    def press(self, page, label, *args, **typed):
        return press(self.client, self.url(page, *args), label, **typed)

    def save(self, page, **typed):
        return self.press(page, "Save", **typed)

    def set_prizes(self, *prizes):
        """In place of those that its kind suggested."""
        typed = {f"p{prize.pk}-remove": "on" for prize in self.rally.prizes.all()}
        for row, prize in enumerate(prizes, start=1):
            typed |= {f"new{row}-{column.rstrip('_')}": value for column, value in prize.items()}
        self.save("prizes", **typed)

    def add_item(self, kind="thing", **typed):
        self.save(f"edit_item?kind={kind}", **typed)
        return self.rally.items.last().pk

    def name_stops(self, *names, **more):
        places = {f"place-{number}": name for number, name in enumerate(names, start=1)}
        self.press("place_stops", "Save the places", **places, **more)

    def phone(self, job):
        self.press("new_pass", "Make the pass", name=f"Helper {job}", job=job)
        return day.Phone(self.rally.passes.last())

    def sign_in(self, name, hands=1, *, fee, **more):
        """They pay what the page asks, which must be `fee`."""
        rally, typed = self.rally, {"name_0": name, "plays_0": hands, "fee_shown": fee * 100, **more}
        if rally.signers != "nobody":
            typed = {"on_paper": "on", **typed}
        self.press("sign_in", f"Sign the {rally.words.car} in", **typed)

    def start(self):
        self.press("home", "Start the rally")

    def record(self, phone, cards, **slot):
        """`{"1A": "KH 9S, 2C 3D"}` has two hands, of two cards each."""
        draws = [
            {"id": str(uuid4()), "player": code, "hand": hand, "position": at, "card": card, **slot}
            for code, hands in cards.items()
            for hand, some in enumerate(hands.split(","), start=1)
            for at, card in enumerate(some.split(), start=1)
        ]
        assert {one["status"] for one in phone.post("draws", draws=draws).json()["results"]} == {"counted"}
        return [draw["id"] for draw in draws]

    def keep_checkpoints(self, hands, each=1):
        """A monitor at each records its share of these hands, and closes."""
        for stop in self.rally.road_stops:
            share = slice((stop - 1) * each, stop * each)
            cards = {
                code: ",".join(" ".join(hand.split()[share]) for hand in text.split(","))
                for code, text in hands.items()
            }
            monitor = self.phone(str(stop))
            assert monitor.post("close", ids=self.record(monitor, cards)).json()["closed"]

    def deal(self, dealer, code, cards):
        """Into the slots that the dealer's phone offers, which must be as many."""
        players = (player for car in dealer.sheet()["cars"] for player in car["players"])
        due = next(player["due"] for player in players if player["code"] == code)
        for slot, card in zip(due, cards.replace(",", " ").split(), strict=True):
            assert dealer.send(code, card=card, **slot)["status"] == "counted"

    def at_the_desk(self, car, label):
        return self.press(f"finish_desk?car={car}", label)

    def go_ahead(self, label="Go ahead"):
        return self.press("ready", label)

    def publish(self):
        self.press("result", "Publish the result")

    def pay(self, *labels):
        for label in labels:
            self.press("result", label)
        assert "All done" in self.read("home")

    def checked(self, folder, capsys):
        """Each winner's prize by `cardrally score` and the public downloads, which give the same places."""
        for name, page in {"sheet.csv": "results_sheet", "rules.json": "results_rules"}.items():
            (folder / name).write_bytes(Client().get(self.url(page)).content)
        main(["score", str(folder / "sheet.csv"), "--rules", str(folder / "rules.json"), "--json"])
        scored, served = json.loads(capsys.readouterr().out), day.places(self.rally)
        assert scored["settled"]
        assert {one["code"]: one["place"] for one in scored["standings"]} == {
            code: place for code, (place, _) in served.items()
        }
        won = {
            one["code"]: [*filter(None, [one["prize"]]), *one.get("goods", [])] for one in scored["standings"]
        }
        assert {code for code, prizes in won.items() if prizes} == {
            code for code, (_, p) in served.items() if p
        }
        return {code: " and ".join(prizes) for code, prizes in won.items() if prizes}
