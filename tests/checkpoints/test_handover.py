import json
import textwrap

import pytest

from checkpoints.handover import take_handover
from checkpoints.progress import checkpoint_states
from rally.changes import Refused
from rally.passes import set_revoked
from tests import day
from tests.checkpoints.cards import card, counting, phone, send, strike

pytestmark = pytest.mark.usefixtures("player")


def handover(sender, *draws, **changes):
    held = sender.held
    about = {"rally": held.rally.slug, "pass": held.pk, "monitor": held.name, "checkpoint": held.checkpoint}
    return json.dumps({"cardrally": 1, **about, "device": sender.device, "draws": draws} | changes)


def take(rally, text):
    return [(answer.status, answer.new) for answer in take_handover(rally, text, by=day.OLIVE).answers]


def test_nothing_is_doubled_when_the_phone_gets_through_later(rally, monitor):
    king, five = card("1A", 1, "K"), card("1A", 2, "5")
    send(monitor, king)
    assert take(rally, handover(monitor, king, five, 7)) == [
        ("counted", False),
        ("counted", True),
        ("refused", False),
    ]
    assert send(monitor, king, five) == ["counted", "counted"]
    assert [(draw.source, draw.recorded_by) for draw in rally.draws.all()] == [
        ("phone", "Mona"),
        ("handed_over", "Mona"),
    ]


def test_a_message_may_have_a_greeting_and_broken_lines(rally):
    sender = phone(rally, name="Mary Jo van der Berg")
    wrapped = textwrap.fill(handover(sender, card("1A", 1, "K"), closed=True), 13).replace("\n", "\r\n")
    assert take(rally, f"Hi Olive,\n{wrapped}\nSent from my phone") == [("counted", True)]
    assert checkpoint_states(rally)[0].closed


def test_a_hand_over_gets_no_further_than_its_revoked_pass(rally, monitor):
    set_revoked(monitor.held, True, by=day.OLIVE)
    assert take(rally, handover(monitor, card("1A", 1, "K"))) == [("held", True)]


def test_cards_from_a_pass_that_a_restore_lost_still_count(rally, monitor):
    assert take(rally, handover(monitor, card("1A", 1, "K"), monitor="Someone \ud800")) == [("counted", True)]
    assert rally.draws.get().recorded_by == "Olive"


def test_a_dealers_hand_over_was_drawn_at_the_finish(rally, dealer):
    take(rally, handover(dealer, card("1A", 1, "K", checkpoint=2)))
    assert (counting(rally, 2), rally.draws.get().drawn_at) == ({"1A 1": "K"}, 0)


def test_a_hand_over_may_hold_more_than_one_request_can(rally, monitor):
    assert len(take(rally, handover(monitor, *(card("1A", 1, "K") for _ in range(501))))) == 501
    assert rally.draws.filter(state="duplicate").count() == 500


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rally": "last-year"}, 'from the rally "last-year"'),
        ({"checkpoint": 3}, 'checkpoint "3"'),
        ({"checkpoint": True}, "doesn’t have"),
        ({"cardrally": 2}, "newer Card Rally"),
        ({"draws": None}, "isn’t a phone’s hand-over"),
        ({"draws": [0] * 60_001}, "60,000 draws at most"),
    ],
)
def test_a_hand_over_that_does_not_fit_says_why(rally, monitor, changes, cause):
    with pytest.raises(Refused, match=cause):
        take(rally, handover(monitor, card("1A", 1, "K"), **changes))


@pytest.mark.parametrize("part", [slice(0), slice(-3), slice(5, None)])
def test_part_of_a_hand_over_stores_nothing(rally, monitor, part):
    with pytest.raises(Refused, match="only part of one"):
        take(rally, handover(monitor, card("1A", 1, "K"), card("1A", 2, "5"))[part])
    assert not rally.draws.exists()


def test_a_hand_over_counts_cards_and_not_corrections(rally, monitor):
    day.car(rally, Bob=2)
    wrong, slip = [card("1A", 1, "K"), card("1A", 2, "9")], card("1A", 2, "3")
    moves = [card("2A", draw["hand"], draw["card"], replaces=draw) for draw in wrong]
    text = handover(monitor, *wrong, *moves, card("1A", 1, "5"), slip, strike(slip))
    assert take_handover(rally, text, by=day.OLIVE).summary == "3 new"
    assert take_handover(rally, text, by=day.OLIVE).summary == "3 already here"


def test_an_old_hand_over_does_not_close_a_phone_that_has_sent_more(rally, monitor):
    old = handover(monitor, card("1A", 1, "K"), closed=True)
    send(monitor, card("1A", 2, "9"))
    take(rally, old)
    assert not checkpoint_states(rally)[0].closed
