from tests import day
from tests.day import url


def held(rally):
    return rally.draws.get(state="held").pk


def test_a_late_road_card_stands_beside_the_finish_card_that_it_beats(
    rally, player, organizer, monitor, dealer
):
    dealer.send("1A", 1, "9", checkpoint=1)
    monitor.send("1A", 1, "2", at="2026-09-20T14:03:11Z")
    page = organizer.get(url("review", rally)).text
    for words in (
        "By Mona at checkpoint 1",
        "By Dee at the finish",
        "20 Sep, 14:03:11",
        "held one should stand",
    ):
        assert words in page
    assert "Contested" in organizer.get(url("leaderboard", rally)).text

    organizer.post(url("count_draw", rally, held(rally)))
    assert rally.slots.get().draw.card == "2"
    organizer.post(url("undo_decision", rally, rally.decisions.get().pk))
    assert rally.slots.get().draw.card == "9"


def test_a_held_card_moves_to_another_player(rally, player, organizer, monitor):
    monitor.send("11A", 1, "K")
    organizer.post(url("mend_draw", rally, held(rally)), {"card": "k", "player": "001", "hand": 2})
    slot = rally.slots.get()
    assert (slot.player.code, slot.hand, slot.draw.card) == ("1A", 2, "K")


def test_a_wrong_card_in_a_correction_is_named(rally, player, organizer, monitor):
    monitor.send("11A", 1, "K")
    page = organizer.post(url("mend_draw", rally, held(rally)), {"card": "11", "player": "1", "hand": 1})
    assert "is not a card. Write A, 2 to 10, J, Q or K." in page.text


def test_a_latecomers_cards_count_with_one_tap_once_the_desk_has_caught_up(rally, organizer, monitor):
    monitor.send("7A", 1, "K")
    monitor.send("7A", 2, "9")
    assert organizer.get(url("sign_in", rally), {"code": "7A"}).context["form"]["number"].value() == 7
    day.car(rally, number=7, Ann=2)
    assert "Count all of those" in organizer.get(url("review", rally)).text
    organizer.post(url("count_clear_draws", rally))
    assert rally.slots.count() == 2


def test_a_card_that_counts_is_struck_only_with_a_reason(field, organizer):
    strike = url("strike_draw", field, field.draws.get(code="1A", card="5").pk)
    assert "Give a reason" in organizer.post(strike).text
    organizer.post(strike, {"reason": "drawn by someone else"})
    assert day.places(field)["1A"] == (None, "")
