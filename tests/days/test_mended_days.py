"""Random days, each played twice: as it truly goes, and with slips that are then mended.

`DAYS=100 SEED=2 bin/test -n 0 -s tests/days` plays more and other days, and prints what happened how often.
"""

import os
import sys
from collections import Counter, deque
from contextlib import ExitStack
from functools import partial
from random import Random

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from finish.returns import mark_back, mark_not_coming_back
from rally.amendments import check_in
from rally.entries import sign_waiver
from rally.models import Stage
from rally.stages import move_to, send_off
from tests.day import ticket
from tests.days import slips
from tests.days.calls import Call
from tests.days.plan import STOPS, Comes
from tests.days.story import Story
from tests.days.twin import SIGNED
from tests.factories import OLIVE
from tests.open_pages import OpenPage

DAYS = int(os.environ.get("DAYS", "5"))  # of each game
SEED = os.environ.get("SEED", "1")
AT_A_TIME = 5  # in a longer run, Hypothesis mostly varies the days that it has already played


class Days(RuleBasedStateMachine):
    """Hypothesis chooses each step and the day's seed, which chooses the cars, the cards and the slips."""

    def __init__(self, game, name, organizer, tally):
        super().__init__()
        self.new_story, self.story = partial(Story, game, organizer=organizer, tally=tally), None
        self.name, self.cleanup = name, ExitStack()
        self.cleanup.enter_context(transaction.atomic())
        self.cleanup.callback(transaction.set_rollback, True)

    @initialize(day=st.uuids())
    def morning(self, day):
        self.story = self.new_story(Random(f"{self.name} {day}"))
        parties = self.story.plan.parties
        self.entered, self.to_enter = [], list(parties)
        codes = (f"{party.number}A" for party in parties)
        self.tickets = deque(OpenPage(ticket(self.story.slipped.rally, code)) for code in codes)
        self.to_check_in, self.to_call, self.lost = [], [], []
        for party in parties:
            if party.number < len(parties) or party.comes != Comes.TO_THE_DESK:
                self.enter(party)

    def teardown(self):
        with self.cleanup:
            if self.story and not sys.exception():
                self.evening()

    @invariant()
    def the_true_day_holds_no_card(self):
        self.story.tally["step"] += 1
        assert self.story.true.held() == []

    @invariant()
    def open_tickets_miss_no_news(self):
        for _ in range(2):
            self.tickets.rotate()
            self.tickets[0].check_is_current()

    # The desk

    def enter(self, party):
        story, at_the_desk = self.story, party.comes == Comes.TO_THE_DESK
        self.to_enter.remove(party)
        self.entered.append(party)
        story.tell("car entered", party.number, *party.hands.items(), party.comes.name)
        story.true.enter(party.number, party.people, at_the_desk=at_the_desk)
        if at_the_desk:
            story.paid.add(party.number)

        def enter(people):
            story.slipped.enter(party.number, people, at_the_desk=at_the_desk)

        if not (story.maybe(0.4) and story.slip(story.pick(slips.ENTERING), party, enter)):
            enter(party.people)
        if party.comes == Comes.REGISTERED:
            self.to_check_in.append(party)
        elif party.comes != Comes.NEVER:
            self.set_off(party)

    def set_off(self, party):
        story = self.story
        stops = [stop for stop in STOPS if story.maybe(0.93)]
        self.to_call += [(party, stop) for stop in stops]
        if len(stops) < len(STOPS):
            self.lost.append(party)
        # At once, because stepping back from the finish, or unticking a car, leaves a latecomer as gone.
        if story.stage != Stage.SIGN_IN and party.number in story.paid:
            story.unblock(party.number)
            for twin in story.twins:
                send_off(twin.car(party.number), by=OLIVE)

    @rule()
    def a_car_comes_to_the_desk(self):
        story = self.story
        if (party := story.pick(self.to_enter + self.to_check_in)) in self.to_enter:
            self.enter(party)
        elif party:
            self.to_check_in.remove(party)
            story.tell("car checked in", party.number)
            story.paid.add(party.number)
            for twin in story.twins:
                check_in(twin.car(party.number), by=OLIVE)
                sign_waiver(twin.car(party.number), SIGNED, by=OLIVE)
                twin.settle_up(party.number)
            self.set_off(party)

    @rule()
    def the_rally_starts(self):
        if self.story.stage == Stage.SIGN_IN:
            self.step_to(Stage.ROAD)

    def step_to(self, stage):
        story = self.story
        story.mend(slip for slip in story.open if not slip.touches.cars)
        story.tell("stage", stage)
        story.stage = stage
        for twin in story.twins:
            move_to(twin.rally, stage, by=OLIVE)

    @rule()
    def the_desk_slips(self):
        story = self.story
        party = story.pick(one for one in self.entered if not story.slips_at(one.number))
        if party and story.maybe(0.75):
            story.slip(story.pick(slips.ENTERED), party)
        elif all(slip.touches.cars for slip in story.open):
            story.slip(slips.stage_too_early)

    # The road

    def call(self, party, stop, device):
        self.to_call.remove((party, stop))
        self.story.calls.append(call := Call(self.story, party, stop, device))
        return call

    @rule(device=st.sampled_from(["A", "B", "A", "B", "paper"]))
    def a_car_draws(self, device):
        story = self.story
        if next_call := story.pick(self.to_call):
            call = self.call(*next_call, device)
            free = not story.reserved(call.number, call.stop)
            if not (free and story.maybe(0.7) and story.slip(story.pick(slips.DRAWING), call)):
                call.record(call.cards)

    @rule(device=st.sampled_from("AB"))
    def two_cars_draw_together(self, device):
        story, stop = self.story, self.story.pick(STOPS)
        coming = [one for one, at in self.to_call if at == stop and not story.slips_at(one.number, stop)]
        if len(coming) > 1 and story.maybe(0.4):
            calls = [self.call(party, stop, device) for party in story.chance.sample(coming, 2)]
            story.slip(slips.two_cars_swapped, *calls)
        else:
            self.a_car_draws(device)

    @rule()
    def a_sheet_is_typed(self):
        if call := self.story.pick(self.story.untyped):
            call.type_the_sheet()

    @rule(overtaking=st.booleans())
    def a_signal_comes_or_goes(self, overtaking):
        story = self.story
        which = story.pick(story.true.phones)
        story.tell("signal lost" if story.true.phones[which].online else "signal back", which, overtaking)
        for phone in (twin.phones[which] for twin in story.twins):
            phone.online = not phone.online
            if phone.online:
                phone.sync(overtaking=overtaking)

    @rule(by_hand=st.booleans())
    def a_phone_gives_all_it_has(self, by_hand):
        story = self.story
        if which := story.pick(which for which, phone in story.true.phones.items() if phone.draws):
            story.tell("hand-over" if by_hand else "resend", which)
            for phone in (twin.phones[which] for twin in story.twins):
                phone.hand_over() if by_hand else phone.sync(again=True)

    @rule()
    def a_right_card_is_spoiled(self):
        story = self.story
        if call := story.pick(one for one in story.calls if not story.slips_at(one.number, one.stop)):
            story.slip(story.pick(slips.DRAWN), call)

    # Mending

    @rule()
    def a_slip_is_mended(self):
        if slip := self.story.pick(self.story.open):
            self.story.mend([slip])

    @rule()
    def all_is_put_right(self):
        if self.story.open and self.story.maybe(0.3):
            self.put_right()

    def put_right(self):
        story = self.story
        while story.open:
            self.a_slip_is_mended()
        story.sync()
        story.review()
        story.compare()

    # The finish

    @rule()
    def a_car_comes_back(self):
        story = self.story
        out = story.paid - story.back - {party.number for party, _ in self.to_call}
        if story.stage != Stage.SIGN_IN and (number := story.pick(sorted(out))):
            tick = mark_back if story.maybe(0.9) else mark_not_coming_back
            story.tell(tick.__name__.replace("_", " "), number)
            story.back.add(number)
            for twin in story.twins:
                tick(twin.car(number), by=OLIVE)

    def check_every_ticket(self):
        for page in self.tickets:
            page.check_is_current()

    def evening(self):
        """Whatever steps were chosen, the day is played out."""
        story = self.story
        self.the_rally_starts()
        while self.to_enter or self.to_check_in:
            self.a_car_comes_to_the_desk()
        # Not a lost car's: whether a hand that is out anyway gets a redraw depends on when it is given up.
        last_call = story.maybe() and story.pick(call for call in self.to_call if call[0] not in self.lost)
        if last_call:
            self.to_call.remove(last_call)
        while self.to_call:
            self.two_cars_draw_together(story.pick("AB"))
            story.pick([self.a_right_card_is_spoiled, self.the_desk_slips, self.a_slip_is_mended])()
        while story.untyped:
            self.a_sheet_is_typed()
        self.step_to(Stage.FINISH)
        self.put_right()
        if last_call:
            story.slip(slips.phone_forgotten, Call(story, *last_call, "A"), at_once=0)
        for _ in range(len(story.paid - story.back) - story.maybe(0.3)):
            self.a_car_comes_back()
        making_up = last_call or story.maybe()  # a redraw that a late card brings is never given up
        for twin in story.twins:
            twin.close_the_phones()
            if making_up:
                twin.deal_what_is_due()
            twin.go_ahead()
            twin.deal_what_is_due()
        self.check_every_ticket()
        story.mend(story.open)
        for twin in story.twins:
            twin.publish()
        self.check_every_ticket()
        story.compare()
        story.tell("day")
        if story.true.rally.last_tie_break:
            story.tell("day with a tie-break")


@pytest.mark.parametrize("game", ["baccarat", "poker"])
def test_a_day_with_slips_and_their_mending_ends_as_the_day_without(game, olive):
    tally = Counter()
    # A day is too slow to shrink. One that fails is told step by step instead.
    quick = settings(
        max_examples=AT_A_TIME,
        stateful_step_count=40,
        phases=[Phase.generate],
        suppress_health_check=HealthCheck,
    )
    for first in range(0, DAYS, AT_A_TIME):
        name = f"{game} {SEED} {first}"
        new_day = seed(name)(lambda name=name: Days(game, name, olive, tally))
        run_state_machine_as_test(new_day, settings=quick)
    print("", *(f"{count:7} {event}" for event, count in sorted(tally.items())), sep="\n")
