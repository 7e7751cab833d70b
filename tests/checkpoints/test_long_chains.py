"""Work under the rally's lock grows no faster than its input. Calls are counted, since times are noisy."""

import cProfile
import json
import pstats
import random

import pytest

from checkpoints.handover import take_handover
from checkpoints.review import count_draws, dismiss_draws
from checkpoints.standings import compute_standings
from tests import day
from tests.checkpoints.cards import card, counting, held, phone, send, state, strike
from tests.factories import OLIVE, RallyFactory

ORDERS = {
    "first first": lambda draws: draws,
    "last first": lambda draws: draws[::-1],
    "shuffled": lambda draws: random.Random(1).sample(draws, len(draws)),
}


def chain(length, player="1A"):
    """Twos and threes that correct one another, and end in a king."""
    draws = []
    for number in range(length):
        drawn = "K" if number == length - 1 else "23"[number % 2]
        draws.append(card(player, 1, drawn, draws[-1] if draws else None))
    return draws


def calls(work):
    with cProfile.Profile() as profile:
        work()
    return pstats.Stats(profile).total_calls


@pytest.fixture
def growth(olive):
    """How many times the calls it takes for four times the length. `prepare` gives the work to count."""

    def measure(prepare, length=120):
        counts = []
        for size in (length, 4 * length):
            rally = RallyFactory(organizer=olive)
            day.car(rally, Ann=1)
            counts.append(calls(prepare(rally, size)))
        return counts[1] / counts[0]

    return measure


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("player", ["1A", "9Z"])
def test_a_chain_of_corrections_in_one_request(growth, order, player):
    def prepare(rally, size):
        monitor, draws = phone(rally), chain(size, player)

        def work():
            send(monitor, *ORDERS[order](draws))
            assert state(rally, draws[-1]) == ("counted" if player == "1A" else "held unknown_player")

        return work

    assert growth(prepare) < 4.2


@pytest.mark.parametrize("then", ["standings", "original", "count", "dismiss"])
def test_a_chain_that_waits_for_its_original(growth, then):
    def prepare(rally, size):
        monitor, draws = phone(rally), chain(size)
        send(monitor, *draws[1:])
        waiting = held(rally)
        assert len(waiting) == size - 1
        return {
            "standings": lambda: compute_standings(rally),
            "original": lambda: send(monitor, draws[0]),
            "count": lambda: count_draws(waiting, by=OLIVE),
            "dismiss": lambda: dismiss_draws(waiting, by=OLIVE),
        }[then]

    assert growth(prepare) < 4.2


def test_a_card_that_is_recorded_and_struck_again_and_again(growth):
    def prepare(rally, size):
        monitor, fives = phone(rally), [card("1A", 1, "5") for _ in range(size // 2)]
        return lambda: send(monitor, *(draw for five in fives for draw in (five, strike(five))))

    assert growth(prepare) < 4.2


def test_a_chain_in_a_hand_over_that_is_longer_than_a_request(growth):
    def prepare(rally, size):
        handed = {"cardrally": 1, "rally": rally.slug, "checkpoint": 1, "draws": chain(size)[::-1]}

        def work():
            assert take_handover(rally, json.dumps(handed), by=OLIVE).summary == "1 new"
            assert counting(rally) == {"1A 1": "K"}

        return work

    assert growth(prepare, length=520) < 4.2


def test_two_draws_that_correct_each_other_wait_for_the_organizer(rally, player, monitor):
    five = card("1A", 1, "5")
    king = card("1A", 1, "K", five)
    five["replaces"] = king["id"]
    assert send(monitor, five, king) == ["held original_missing"] * 2
    count_draws(held(rally)[:1], by=OLIVE)
    assert len(counting(rally)) == 1


def test_tie_breaks_that_cannot_be_due_cost_no_standings(rally, player, dealer, monkeypatch):
    monkeypatch.setattr("checkpoints.recording.compute_standings", None)
    assert send(dealer, *(card("1A", 1, "5", tie_break=n) for n in range(2, 30))) == ["held not_due"] * 28
