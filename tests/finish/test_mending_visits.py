"""Mendings that must leave nothing behind, whatever else was recorded meanwhile."""

import pytest

from checkpoints.review import strike_draw, undo_decision
from tests import day
from tests.checkpoints.cards import card, counting, held, send, stored
from tests.factories import OLIVE
from tests.markup import form_on


def swap(organizer, rally, draw, to):
    url = day.url("move_visit", rally, stored(rally, draw).pk) + f"?to={to}&swap=1"
    shown = form_on(organizer.get(url))["shown"]
    assert organizer.post(url, {"shown": shown, "reason": "Mixed up"}).status_code == 302


@pytest.mark.parametrize("starting_from", ["car 1", "car 2"])
@pytest.mark.parametrize(
    ("people", "slots"),
    [({"Bob": 3}, ["2A 1", "2A 2", "2A 3"]), ({"Bob": 1, "Cy": 2}, ["2A 1", "2B 1", "2B 2"])],
)
def test_cars_with_one_hand_and_three_swap_whole(organizer, rally, monitor, starting_from, people, slots):
    day.car(rally, Ann=1)
    day.car(rally, **people)
    under_1, under_2 = [card("1A", 1, "2"), card("1A", 2, "3"), card("1A", 3, "4")], card("2A", 1, "K")
    assert send(monitor, *under_1, under_2) == ["counted", *["held hand_not_bought"] * 2, "counted"]

    swap(organizer, rally, *((under_1[0], 2) if starting_from == "car 1" else (under_2, 1)))

    assert counting(rally) == {"1A 1": "K", **dict(zip(slots, "234", strict=True))}
    assert held(rally) == []


def test_a_strike_is_undone_though_the_same_card_has_been_recorded_again(rally, monitor, player):
    send(monitor, king := card("1A", 1, "K"))
    strike_draw(stored(rally, king), by=OLIVE, reason="The wrong line")
    day.draw(rally, "1A", "K ?")

    undo_decision(rally.decisions.get(), by=OLIVE)

    assert counting(rally) == {"1A 1": "K"}
    assert list(rally.draws.values_list("state", flat=True)) == ["duplicate", "counted"]
