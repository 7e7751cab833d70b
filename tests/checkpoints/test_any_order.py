"""Seeded properties of recording draws."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from django.db import transaction

from checkpoints.held_cards import held_cards
from checkpoints.models import State
from checkpoints.review import (
    count_clear_draws,
    count_draw,
    dismiss_draw,
    mend_draw,
    strike_draw,
    undo_decision,
)
from rally.changes import Refused
from rally.passes import set_revoked
from tests import day
from tests.checkpoints.cards import card, counting, held, phone, send, strike
from tests.day import OLIVE

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def history(chance, code, hand):
    """What one slot's monitor sends, and the card that should stand in the end."""
    draws = [card(chance.choice([code, "99A"]), hand, chance.choice(RANKS))]
    while draws[-1]["player"] != code or chance.random() < 0.3:
        draws.append(card(code, hand, chance.choice(RANKS), draws[-1]))
    if chance.random() < 0.1:
        return [*draws, strike(draws[-1])], None
    twins = [card(code, hand, draws[0]["card"])] if len(draws) == 1 and chance.random() < 0.3 else []
    return draws + twins, draws[-1]["card"]


@pytest.mark.parametrize("seed", range(3))
def test_draws_that_do_not_clash_give_one_result_in_any_order_of_arrival(rally, seed):
    chance = random.Random(seed)
    players = [day.car(rally, Driver=chance.randint(1, 3)).players.get() for _ in range(5)]
    slots = [(player.code, hand) for player in players for hand in range(1, player.hands + 1)]
    phones = {stop: phone(rally, stop) for stop in (1, 2)}
    histories = {(stop, *slot): history(chance, *slot) for stop in phones for slot in slots}
    draws = [(key[0], draw) for key, (sent, _) in histories.items() for draw in sent]
    results = []
    for _ in range(4):
        with transaction.atomic():
            on_the_way = draws + chance.sample(draws, 8)  # some are sent twice
            chance.shuffle(on_the_way)
            while on_the_way:
                together = [on_the_way.pop() for _ in range(min(chance.randint(1, 9), len(on_the_way)))]
                for stop, sender in phones.items():
                    send(sender, *(draw for its_stop, draw in together if its_stop == stop))
            for stop in phones:
                ends = {
                    f"{c} {hand}": end for (s, c, hand), (_, end) in histories.items() if s == stop and end
                }
                assert counting(rally, stop) == ends
            assert (rally.draws.count(), held(rally)) == (len(draws), [])
            results.append(day.places(rally))
            transaction.set_rollback(True)
    assert results == [results[0]] * 4


class Muddle:
    """Monitors, a dealer and an organizer doing anything at all, over few slots so that they clash."""

    def __init__(self, rally, chance):
        self.rally, self.chance = rally, chance
        self.players = list(day.car(rally, Ann=2, Bob=1).players.all())
        self.phones = [
            phone(rally, 1),
            phone(rally, 1),
            phone(rally, 1, "Rex"),
            phone(rally, 2),
            phone(rally, None),
        ]
        set_revoked(self.phones[2].held, True, by=OLIVE)
        self.made, self.delayed = [], []

    def record(self):
        pick = self.chance.choice
        original = pick(self.made[-5:]) if self.made and self.chance.random() < 0.6 else None
        sender = pick(self.phones)
        where = {} if sender.held.checkpoint else {"checkpoint": 1}
        draw = card(pick(["1A", "1A", "1B", "5A"]), pick([1, 1, 2]), pick("K5"), original, **where)
        self.made.append(strike(original) if original and self.chance.random() < 0.2 else draw)
        self.delayed.append((sender, self.made[-1]))
        while self.delayed and self.chance.random() < 0.6:
            send(*self.delayed.pop(self.chance.randrange(len(self.delayed))))

    def decide(self):
        pick = self.chance.choice
        draws = list(self.rally.draws.filter(state__in=[State.HELD, State.COUNTED]))
        if not draws:
            return
        draw = pick(draws)
        mend = {"player": pick(self.players), "hand": pick([1, 2]), "card": pick("K59"), "reason": "Why not"}
        before, decisions = self.states(), self.rally.decisions.count()
        with suppress(Refused):
            pick(
                [
                    lambda: count_draw(draw, by=OLIVE),
                    lambda: count_draw(draw, by=OLIVE),
                    lambda: dismiss_draw(draw, by=OLIVE),
                    lambda: strike_draw(draw, by=OLIVE, reason="Why not"),
                    lambda: mend_draw(draw, by=OLIVE, **mend),
                    lambda: count_clear_draws(self.rally, by=OLIVE),
                ]
            )()
        if self.rally.decisions.count() == decisions:
            assert self.states() == before
        elif self.chance.random() < 0.3:
            undo_decision(self.rally.decisions.first(), by=OLIVE)
            assert before.items() <= self.states().items()

    def undo(self):
        if decisions := list(self.rally.decisions.filter(undone=False)[:4]):
            with suppress(Refused):
                undo_decision(self.chance.choice(decisions), by=OLIVE)

    def states(self):
        return {pk: state for pk, *state in self.rally.draws.values_list("pk", "state", "reason")}

    def check(self):
        draws = {draw.uuid: draw for draw in self.rally.draws.all()}
        counted = {draw.key: draw for draw in draws.values() if draw.state == State.COUNTED}
        slots = self.rally.slots.values_list("player__code", "round", "hand", "stop", "position", "draw_id")
        assert sorted(slots) == sorted((*d.key, d.pk) for d in draws.values() if d.state == State.COUNTED)
        for draw in draws.values():
            assert bool(draw.reason) == (draw.state == State.HELD)
            assert draw.state != State.DUPLICATE or counted[draw.key].card == draw.card

        def first_record(draw):
            while draw.replaces in draws:
                draw = draws[draw.replaces]
            return draw.replaces or draw.uuid

        assert max(Counter(map(first_record, counted.values())).values(), default=1) == 1


@pytest.mark.parametrize("seed", range(6))
def test_whatever_anyone_does_the_slots_match_the_draws_and_no_card_counts_twice(rally, seed):
    muddle = Muddle(rally, random.Random(seed))
    for _ in range(50):
        muddle.chance.choice([muddle.record] * 4 + [muddle.decide] * 3 + [muddle.undo])()
        muddle.check()
    assert all(case.advice for case in held_cards(rally, held(rally)))
