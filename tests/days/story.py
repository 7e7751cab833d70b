"""A day under way in two rallies: one as it truly goes, and one with slips."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple

from hypothesis import note

from checkpoints.reasons import Reason
from checkpoints.review import count_draws, dismiss_draws
from checkpoints.visits import visits_of
from rally.models import Stage
from tests.days.plan import STOPS, Plan
from tests.days.twin import Twin
from tests.factories import OLIVE


class Touches(NamedTuple):
    """What a slip has made wrong: these cars' cards from a checkpoint, or else their entries."""

    cars: set[int]
    stop: int | None = None
    alone: bool = False  # no other slip may touch the same cards meanwhile
    blocks: bool = False  # the entry must be mended before paper is typed or a visit moved there
    phone: str = ""  # which has cards under the wrong car

    def __str__(self):
        return f"cars {sorted(self.cars)}" + (f" at checkpoint {self.stop}" if self.stop else "")


@dataclass(eq=False)
class OpenSlip:
    name: str
    mending: Generator
    touches: Touches


class Story:
    def __init__(self, game, chance, organizer, tally):
        self.chance, self.tally, self.plan = chance, tally, Plan(game, chance)
        naming_visits = {(stop, device): chance.random() < 0.6 for stop in STOPS for device in "AB"}
        self.twins = self.true, self.slipped = [Twin(self.plan, organizer, naming_visits) for _ in range(2)]
        self.stage = Stage.SIGN_IN
        self.paid, self.back = set(), set()  # cars' numbers
        self.drawn = {}  # the true card in each slot so far
        self.calls, self.untyped = [], []  # all so far, and those whose paper sheet is still to be typed
        self.wrong_on_paper = set()  # the ids of draws from a sheet that shares a phone's slip
        self.strays = set()  # slots with the cards that were put there from another car
        self.open = []
        note(f"{self.plan.settings}, phones that name visits: {naming_visits}")

    def pick(self, some):
        some = list(some)
        return self.chance.choice(some) if some else None

    def maybe(self, odds=0.5):
        return self.chance.random() < odds

    def tell(self, event, *details):
        self.tally[event] += 1
        note(" ".join(["   ", event, *map(_short, details)]))

    def slip(self, kind, *args, at_once=0.2):
        """Makes the slip, if the day has room for it, and now and then mends it at once."""
        mending = kind(self, *args)
        if touches := next(mending, None):
            self.open.append(slip := OpenSlip(kind.__name__.replace("_", " "), mending, touches))
            self.tell(f"slip, {slip.name}", touches)
            if self.maybe(at_once):
                self.mend([slip])
        return bool(touches)

    def slips_at(self, number, stop=None):
        return [slip for slip in self.open if number in slip.touches.cars and slip.touches.stop == stop]

    def reserved(self, number, stop):
        return any(slip.touches.alone for slip in self.slips_at(number, stop))

    def mend(self, slips):
        for slip in list(slips):
            if slip in self.open:
                self.open.remove(slip)
                note(f"    mending {slip.name} {slip.touches}")
                next(slip.mending, None)

    def unblock(self, number):
        self.mend(slip for slip in self.slips_at(number) if slip.touches.blocks)

    def sync(self):
        for which in self.chance.sample(list(self.true.phones), len(self.true.phones)):
            for twin in self.twins:
                twin.phones[which].sync()

    def review(self):
        """The only held cards that a mending may leave to the organizer. Any other stays, and shows.

        They are a paper sheet's copy of a slip, and a right card that by chance matched a stray one.
        """
        self._decide(dismiss_draws, self._copies_a_slip)
        self._decide(count_draws, self._matched_a_stray)

    def _copies_a_slip(self, draw):
        return draw.uuid in self.wrong_on_paper and self.drawn.get(draw.key) != draw.card

    def _matched_a_stray(self, draw):
        return draw.reason == Reason.TWIN_REMOVED and (draw.key, draw.card) in self.strays

    def _decide(self, decide, applies):
        while first := next((one for one in self.slipped.held() if applies(one) and self._quiet(one)), None):
            (visit,) = visits_of(self.slipped.rally, [first])
            draws = list(filter(applies, visit.held))
            self.tell(f"review, {decide.__name__}", {one.key: one.card for one in draws})
            decide(draws, by=OLIVE)

    def _quiet(self, draw):
        return not self.slips_at(draw.car, draw.stop)

    def compare(self):
        true, slipped = (twin.as_seen() for twin in self.twins)
        self.tell("comparison")
        for what in true:
            assert slipped[what] == true[what], f"{what}: {slipped[what]}, but truly {true[what]}"


def _short(detail):
    if isinstance(detail, dict):
        return " ".join(f"{k.code}/{k.hand}@{k.stop}.{k.position}={card}" for k, card in detail.items())
    return str(detail)
