"""One rally with its desk, phones, paper and finish, and all that anyone can see of it."""

import json
from itertools import groupby
from uuid import uuid4

from checkpoints.drafts import Recorder, slot_fields
from checkpoints.handover import take_handover
from checkpoints.models import Source, State
from checkpoints.paper import read_line
from checkpoints.progress import checkpoint_states
from checkpoints.reasons import Reason
from checkpoints.recording import record_draws
from checkpoints.review import count_draws
from checkpoints.standings import compute_standings
from finish.exports import check_sheet_csv, rules_json
from finish.readiness import readiness
from finish.settling import go_ahead, publish_results
from rally.entries import NewCar, Signed, sign_in_car
from rally.fees import account_of, pot
from rally.models import Signature
from rally.payments import refund, take_payment
from rally.prizes import remove_prize
from tests import day
from tests.days.plan import STOPS
from tests.factories import OLIVE, PassFactory, PrizeFactory, RallyFactory

SIGNED = Signed(Signature.Kind.PAPER)


def draw(key, card, **more):
    """In the API's JSON."""
    slot = slot_fields(key.round, key.stop, key.position)
    return {"id": str(uuid4()), "player": key.code, "hand": key.hand, "card": card, **slot, **more}


class Phone(day.Phone):
    """It keeps every draw, and sends what is new whenever it has a signal."""

    def __init__(self, held, device, *, names_visits):
        super().__init__(held, device)
        self.names_visits, self.online = names_visits, True
        self.draws, self.sent = [], 0
        self.latest = {}  # by slot, the draw that this phone has there
        self.sheet()

    def confirm(self, cards):
        visit = {"visit": str(uuid4())} if self.names_visits else {}
        return self._keep({key: draw(key, card, **visit) for key, card in cards.items()})

    def correct(self, changes):
        """`changes` has each card's slot, and the slot and card that it should have. None strikes it."""
        originals = {key: self.latest.pop(key) for key in changes}
        self._keep({to: draw(to, card, replaces=originals[key]["id"]) for key, (to, card) in changes.items()})

    def _keep(self, draws):
        self.draws += draws.values()
        self.latest |= {key: one for key, one in draws.items() if one["card"]}
        if self.online:
            self.sync()
        return [one["id"] for one in draws.values()]

    def sync(self, *, again=False, overtaking=False):
        """With `overtaking`, a request with the later half of the draws arrives first."""
        unsent = self.draws[0 if again else self.sent :]
        half = len(unsent) // 2 if overtaking else 0
        for request in filter(None, [unsent[half:], unsent[:half]]):
            results = self.post("draws", draws=request).json()["results"]
            assert "refused" not in {result["status"] for result in results}
        self.sent = len(self.draws)

    def hand_over(self):
        held = self.held
        whose = {"pass": held.pk, "monitor": held.name, "checkpoint": held.checkpoint, "device": self.device}
        text = json.dumps({"cardrally": 1, "rally": held.rally.slug, "draws": self.draws, **whose})
        take_handover(held.rally, text, by=OLIVE)

    def close(self):
        assert self.post("close", ids=[one["id"] for one in self.draws]).json()["closed"]


class Twin:
    def __init__(self, plan, organizer, naming_visits):
        self.plan = plan
        self.rally = rally = RallyFactory(organizer=organizer, **plan.settings)
        for prize in rally.prizes.all():
            remove_prize(prize, by=OLIVE)
        for place, share in ((1, 50), (2, 30)):
            PrizeFactory(rally=rally, place=place, share=share)
        PrizeFactory(rally=rally, place=3, amount=500, min_players=7)
        passes = {stop: PassFactory(rally=rally, checkpoint=stop) for stop in STOPS}
        self.phones = {
            (stop, device): Phone(passes[stop], device, names_visits=names)
            for (stop, device), names in naming_visits.items()
        }
        self.dealer = day.Phone(PassFactory(rally=rally, name="Dee"))

    def car(self, number):
        return self.rally.cars.get(number=number)

    def player(self, code):
        return self.rally.players.get(code=code)

    def hands(self, number):
        """As a phone has them. For a number that isn't on its list, it offers player A."""
        listed = self.rally.players.filter(car__number=number).values_list("code", "hands")
        return dict(listed) or {f"{number}A": 1}

    def enter(self, number, people, *, at_the_desk):
        paid = {"signed": SIGNED, "pays": "cash"} if at_the_desk else {}
        sign_in_car(self.rally, NewCar(people, number, arrived=at_the_desk), by=OLIVE, **paid)

    def settle_up(self, number):
        account = account_of(car := self.car(number))
        if account.due:
            take_payment(car, account.due, "cash", by=OLIVE)
        if account.overpaid:
            refund(car, account.overpaid, "cash", by=OLIVE)

    def type_in(self, cards):
        """A line for each player. Gives the draws' ids."""
        ids = []
        for code, keys in groupby(cards, key=lambda key: key.code):
            line = " ".join([code, *(cards[key] for key in keys)])
            drafts = read_line(self.rally, next(iter(cards)).stop, line)
            record_draws(self.rally, drafts, Recorder(OLIVE, Source.PAPER))
            ids += [draft.uuid for draft in drafts]
        return ids

    def held(self):
        return list(self.rally.draws.filter(state=State.HELD))

    def standings(self):
        self.rally.refresh_from_db()
        return compute_standings(self.rally)

    def deal_what_is_due(self):
        while due := [key for row in self.standings().rows for key in row.due_at_the_finish(self.rally)]:
            draws = [draw(key, self.plan.card(key, at_the_finish=True)) for key in due]
            self.dealer.post("draws", draws=draws)
            dealt = self.rally.draws.filter(uuid__in=[one["id"] for one in draws])
            # Once a tie-break has begun, the desk says that a road hand's cards wait for the organizer.
            if self.rally.road_closed and (late := list(dealt.filter(round=0, reason=Reason.LATE))):
                count_draws(late, by=OLIVE)
            assert dealt.filter(state=State.COUNTED).count() == len(due)

    def close_the_phones(self):
        for phone in self.phones.values():
            if phone.sent == len(phone.draws):
                phone.close()

    def go_ahead(self):
        seen = readiness(self.rally, self.standings()).fingerprint
        go_ahead(self.rally, seen=seen, reason="We have waited long enough", by=OLIVE)

    def publish(self):
        standings = self.standings()
        if not any(row.standing.place for row in standings.rows):
            return
        seen = {"standings_seen": standings.fingerprint, "seen": readiness(self.rally, standings).fingerprint}
        publish_results(self.rally, **seen, reason="It will be settled afterwards", by=OLIVE)

    def as_seen(self):
        standings = self.standings()
        rally, cars, still_open = self.rally, self.rally.cars, readiness(self.rally, standings)
        money = still_open.money
        return {
            "stage": (rally.stage, rally.tie_break_open),
            "held": [(one.card, one.code, one.slot_name, one.reason) for one in self.held()],
            "export": check_sheet_csv(rally).splitlines(),
            "rules": rules_json(rally),
            "places and prizes": standings.outcome,
            "pot": pot(rally),
            "balances": money.cars,
            "takings": (money.cash_box, money.raised, money.waived),
            "missing cards": still_open.short_of_cards,
            "what is open": still_open.summary,
            "expected": cars.expected().numbers(),
            "here": cars.here().numbers(),
            "still out": cars.still_out().numbers(),
            "back": cars.back().numbers(),
            "left": cars.filter(has_left=True).numbers(),
            "with cards": cars.with_cards().numbers(),
            "people": list(
                cars.order_by("number", "people").values_list("people__name", "people__player__code")
            ),
            "progress": [(one.drawn, one.expected, one.closed) for one in checkpoint_states(rally)],
            "the phone's roster": self.phones[1, "A"].sheet()["cars"],
        }
