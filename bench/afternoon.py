"""A big poker run's afternoon, from the last cards on the road to the published result."""

import asyncio
import json
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import cycle, islice
from typing import Any, NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

from django.urls import reverse

from bench.browser import Browser, Page
from bench.client import check
from bench.rallies import Visit, cookie, new_rally, visits
from checkpoints.drafts import Recorder
from checkpoints.models import Source
from checkpoints.recording import receive_draws
from finish.settling import USUAL_REASONS
from rally.actors import Actor
from rally.models import Role
from rally.passes import issue_pass
from rally.setup import change_settings
from rally.web.ticket_links import ticket_path
from scoring.cards import DECK
from tests.markup import form_on

RIDERS, TICKETS, LEADERBOARDS = 600, 2_000, 50
SECONDS = 60  # on the road
AT_A_CHECKPOINT, AT_THE_FINISH = 5, 2  # seconds between two cars
CARS_TO_COME = SECONDS // AT_A_CHECKPOINT
_TIED = ["1A", "2A", "3A", "4A", "5A", "6A"]
_OPENING, _PATIENCE = 75, 60  # seconds
_FORM_TOKEN = "b" * 32


class Sent(NamedTuple):
    """A request of draws, and what pages must show once it counts."""

    seconds: float
    answered: float
    checkpoint: int | None
    cards_there: int
    cards_held: dict[str, int]  # by player


class Ticket(NamedTuple):
    cards: int
    result: bool


def read_ticket(text: str) -> Ticket:
    return Ticket(text.partition('id="sources"')[2].count("data-rank"), "You came" in text)


def read_progress(text: str) -> list[int]:
    return [int(drawn) for drawn in re.findall(r"(\d+) of \d+ cards", text)]


class Afternoon:
    def __init__(self, port: int) -> None:
        self.port, self.chance, by = port, random.Random(0), Actor("Bench")
        self.rally = rally = new_rally(RIDERS, game="poker")
        change_settings(rally, {"public_leaderboard": True}, by=by)
        self.dealer = issue_pass(rally, "Dealer", Role.DEALER, None, by=by).token
        self.to_come = self._drive_most_of_the_way(by)
        self.cards_held = Counter(rally.slots.values_list("player__code", flat=True))
        self.cards_at = Counter(rally.slots.values_list("stop", flat=True))
        self.staff = {"Cookie": f"{cookie()['Cookie']}; csrftoken={_FORM_TOKEN}", "X-CSRFToken": _FORM_TOKEN}
        self.leaderboard = Page(Browser(port, self.staff), self._url("leaderboard"), read_progress)
        self.staff_pages = [self.leaderboard]
        self.staff_pages += [Page(Browser(port, self.staff), self._url(n)) for n in ("home", "big_screen")]
        self.tickets: defaultdict[str, list[Page]] = defaultdict(list)
        for code in islice(cycle(self.cards_held), TICKETS):
            self.tickets[code].append(Page(Browser(port), ticket_path(rally, code), read_ticket))
        self.every_ticket = [page for pages in self.tickets.values() for page in pages]
        self.public = [Page(Browser(port), self._url("results")) for _ in range(LEADERBOARDS)]
        self.public += self.every_ticket
        self.sent: list[Sent] = []
        self.desk: list[float] = []  # the seconds that each of the organizer's steps took
        self.published = 0.0

    def _drive_most_of_the_way(self, by: Actor) -> list[list[Visit]]:
        """No hand has a repeat, and six riders have a royal flush. Gives what each checkpoint has to come."""
        hands = {(code, 1): ["10S", "JS", "QS", "KS", "AS"] for code in _TIED}
        at: defaultdict[int, list[Visit]] = defaultdict(list)
        for visit in visits(self.rally):
            at[visit.checkpoint].append(visit)
            for draw in visit.draws:
                dealt = [str(card) for card in self.chance.sample(DECK, 5)]
                draw["card"] = hands.setdefault((draw["player"], draw["hand"]), dealt)[visit.checkpoint - 1]
        for checkpoint, cars in at.items():
            self.chance.shuffle(cars)
            earlier = [draw for car in cars[CARS_TO_COME:] for draw in car.draws]
            receive_draws(self.rally, earlier, checkpoint, Recorder(by, Source.PAPER))
        return [cars[:CARS_TO_COME] for cars in at.values()]

    def _url(self, name: str, *more: object) -> str:
        return reverse(name, args=[self.rally.slug, *more])

    async def play(self) -> None:
        for name in ("front_page", "preview_picture", "calendar"):
            await self._fetch(Browser(self.port), self._url(name))
        watching = [asyncio.create_task(page.watch()) for page in self.staff_pages]
        for page in self.chance.sample(self.public, len(self.public)):
            watching.append(asyncio.create_task(page.watch()))
            await asyncio.sleep(_OPENING / len(self.public))
        await _until(self.public, lambda page: page.shown)
        await asyncio.sleep(10)  # for the rush of opening to pass
        organizer = Browser(self.port, self.staff)
        await asyncio.gather(
            self._finish_desk(organizer), self._treasurer(), *map(self._monitor, self.to_come)
        )
        await self._press(organizer, "ready", "go_ahead")
        await self._tie_break()
        self.published = await self._press(organizer, "result", "publish")
        await _until(self.every_ticket, lambda page: page.shown[-1][1].result)
        organizer.close()
        for task in watching:
            check(task.cancel(), f"A page failed: {task.done() and task.exception()!r}")
        await asyncio.wait(watching)

    async def _monitor(self, cars: list[Visit]) -> None:
        phone = _Phone(self.port, cars[0].token)
        await asyncio.sleep(self.chance.uniform(0, AT_A_CHECKPOINT))
        for car in cars:
            await asyncio.gather(self._send(phone, car.draws, car.checkpoint), asyncio.sleep(AT_A_CHECKPOINT))
        phone.close()

    async def _treasurer(self) -> None:
        await asyncio.sleep(SECONDS / 2)
        await self._fetch(Browser(self.port, self.staff), self._url("download", "workbook"))

    async def _fetch(self, browser: Browser, path: str) -> None:
        check((await browser.ask(path)).status == 200, f"{path} failed.")
        browser.close()

    async def _tie_break(self) -> None:
        """The dealer's phone asks for its sheet every second."""
        phone = _Phone(self.port, self.dealer)
        for code, card in zip(_TIED, ["AH", "KH", "QH", "JH", "10H", "9H"], strict=True):
            await asyncio.gather(phone.refresh(), asyncio.sleep(1))
            draw = {"id": str(uuid4()), "player": code, "hand": 1, "tie_break": 1, "card": card}
            await asyncio.gather(self._send(phone, [draw], None), asyncio.sleep(1))
        phone.close()

    async def _send(self, phone: "_Phone", draws: list[dict[str, Any]], checkpoint: int | None) -> None:
        began = time.perf_counter()
        answer = await phone.ask("/api/v1/draws", json.dumps({"device": "bench", "draws": draws}))
        answered = time.perf_counter()
        statuses = answer.status == 200 and {one["status"] for one in json.loads(answer.text)["results"]}
        check(statuses == {"counted"}, f"A car got {answer}")
        self.cards_held.update(draw["player"] for draw in draws)
        self.cards_at[checkpoint] += len(draws)
        held = {draw["player"]: self.cards_held[draw["player"]] for draw in draws}
        self.sent.append(Sent(answered - began, answered, checkpoint, self.cards_at[checkpoint], held))
        await phone.refresh()

    async def _finish_desk(self, organizer: Browser) -> None:
        for car in range(1, SECONDS // AT_THE_FINISH + 1):
            form = {"news": "back", "next": f"{self._url('finish_desk')}?car={car}"}
            ticking = self._post(organizer, self._url("mark_car", car), form)
            await asyncio.gather(ticking, asyncio.sleep(AT_THE_FINISH))

    async def _press(self, organizer: Browser, page: str, button: str) -> float:
        form = form_on(await organizer.ask(self._url(page)), self._url(button))
        return await self._post(organizer, self._url(button), form | {"usual": USUAL_REASONS[0]})

    async def _post(self, organizer: Browser, path: str, form: dict[str, str]) -> float:
        """Sends the form and opens the page that follows. Gives the moment at which it was sent."""
        began = time.perf_counter()
        answer = await organizer.ask(path, urlencode(form), Content_Type="application/x-www-form-urlencoded")
        check(answer.status == 302, f"{path} answered {answer.status}.")
        check(
            (await organizer.ask(answer.headers["location"])).status == 200, f"The page after {path} failed."
        )
        self.desk.append(time.perf_counter() - began)
        return began


class _Phone(Browser):
    def __init__(self, port: int, token: str) -> None:
        super().__init__(port, {"Authorization": f"Bearer {token}"})
        self._since = ""

    async def refresh(self) -> None:
        """As the check sheet does after every request of draws."""
        answer = await self.ask(f"/api/v1/sheet?device=bench&since={self._since}")
        check(answer.status == 200, f"A sheet answered {answer.status}.")
        if "version" in (sheet := json.loads(answer.text)):
            self._since = f"{sheet['epoch']}.{sheet['version']}"


async def _until(pages: list[Page], holds: Callable[[Page], object]) -> None:
    for _ in range(_PATIENCE):
        if all(map(holds, pages)):
            return
        await asyncio.sleep(1)
