"""Whatever anyone does, a card counts only with its stamp, and waits only for it."""

import random
from contextlib import suppress

import pytest

from checkpoints.models import State
from checkpoints.reasons import Reason
from checkpoints.review import dismiss_draw, move_draws, strike_draw, undo_decision
from checkpoints.tokens import count_stamp
from checkpoints.visits import plan_move
from rally.changes import Refused
from tests import day
from tests.checkpoints.cards import card, phone, send, strike
from tests.day import OLIVE
from tests.factories import RallyFactory


@pytest.mark.parametrize("seed", range(6))
def test_cards_follow_their_stamps(olive, seed):
    chance = random.Random(seed)
    rally = RallyFactory(organizer=olive, game="dice", cards_per_stop=[2], collects="stamps")
    players = [day.car(rally, Ann=hands).players.get() for hands in (1, 2)]
    monitors, dealer = [phone(rally, name=name) for name in ("Max", "Mona")], phone(rally, None)
    sent = []

    def record(sender, face, **slot):
        player = chance.choice(players)
        sent.append((sender, card(player.code, chance.randint(1, player.hands), face, **slot)))
        send(*sent[-1])

    def any_of(rows):
        if not (rows := list(rows)):
            raise Refused("There is none.")
        return chance.choice(rows)

    def strike_on_a_phone():
        sender, draw = any_of(sent)
        send(sender, strike(draw))

    def counted():
        return rally.draws.filter(state=State.COUNTED)

    steps = [
        lambda: record(chance.choice(monitors), "stamp"),
        *[lambda: record(dealer, chance.choice("12"), checkpoint=1, position=chance.randint(1, 2))] * 2,
        strike_on_a_phone,
        lambda: count_stamp(chance.choice(players), 1, 1, chance.random() < 0.6, by=OLIVE),
        lambda: strike_draw(any_of(counted()), by=OLIVE, reason="A slip"),
        lambda: dismiss_draw(any_of(rally.draws.filter(state=State.HELD)), by=OLIVE),
        lambda: move_draws(
            plan_move([any_of(counted())], [chance.choice(players)]), by=OLIVE, reason="A slip"
        ),
        lambda: undo_decision(any_of(rally.decisions.filter(undone=False)), by=OLIVE),
    ]
    earned = 0
    for _ in range(80):
        with suppress(Refused):
            chance.choice(steps)()
        counting = {draw.key for draw in counted()}
        assert {key.stamp for key in counting} <= counting
        assert not any(draw.key.stamp in counting for draw in rally.draws.filter(reason=Reason.NO_STAMP))
        earned += any(not key.is_for_a_stamp for key in counting)
    assert earned
