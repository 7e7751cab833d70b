"""Cards that come after a lot was drawn or a prize paid, while the road is still open."""

import pytest

from checkpoints.dealing import deal_at_finish
from checkpoints.review import strike_draw
from finish.lots import draw_lot, undo_lot
from finish.payouts import pay_prize, take_back_prize
from rally.models import Stage
from rally.prizes import remove_prize
from rally.stages import move_to
from tests import day
from tests.checkpoints.cards import card, phone, send, strike
from tests.day import OLIVE, url
from tests.factories import PrizeFactory
from tests.finish.pages import confirm, go_ahead, publish


def recorded(rally, code, drawn, tie_break=0):
    return {"id": str(rally.draws.get(code=code, card=drawn, round=tie_break).uuid)}


def correct(rally, code, was, now):
    """By the monitor at checkpoint 2."""
    return send(phone(rally, 2), card(code, 1, now, recorded(rally, code, was)))


def pay_and_hide(organizer, rally, code):
    publish(organizer, rally)
    pay_prize(rally.players.get(code=code), "cash", by=OLIVE)
    move_to(rally, Stage.FINISH, by=OLIVE)


@pytest.fixture
def spoon(field, organizer):
    """Di is level with Cy on 3, and wins the lot for worst hand. Ed has 5."""
    PrizeFactory(rally=field, kind="worst", goods="a spoon")
    for name, hand in {"Di": "K 3", "Ed": "K 5"}.items():
        day.draw(field, f"{day.car(field, **{name: 1}).number}A", hand)
    go_ahead(organizer, field)
    draw_lot(field, "Worst hand", winner=field.players.get(code="4A"), by=OLIVE)
    return field


@pytest.fixture
def hamper(field, organizer):
    """Cy wins the door prize."""
    PrizeFactory(rally=field, kind="door", goods="a hamper")
    go_ahead(organizer, field)
    draw_lot(field, "Door prize 1", winner=field.players.get(code="3A"), by=OLIVE)
    return field


@pytest.mark.parametrize("change", [("4A", "3", "4"), ("5A", "5", "3"), ("5A", "5", "2"), ("1A", "5", "3")])
def test_after_a_worst_hand_lot_a_correction_that_moves_a_prize_is_held(spoon, change):
    before, logged = day.places(spoon), spoon.log.filter(action__startswith="card").count()
    assert correct(spoon, *change) == ["held late"]
    assert day.places(spoon) == before
    assert spoon.log.filter(action__startswith="card").count() == logged + 1


def test_a_correction_that_moves_no_prize_still_counts(spoon):
    assert correct(spoon, "5A", "5", "6") == ["counted"]
    assert day.places(spoon)["4A"] == (4, "a spoon")


def test_a_strike_is_held_since_it_would_unsettle_every_prize(spoon):
    assert send(phone(spoon, 2), strike(recorded(spoon, "5A", "5"))) == ["held late"]


def test_the_organizer_can_count_it_having_seen_what_it_moves(spoon, organizer):
    correct(spoon, "5A", "5", "2")
    question = organizer.post(url("count_draw", spoon, spoon.draws.get(state="held").pk))
    assert day.places(spoon)["4A"] == (4, "a spoon")
    confirm(organizer, question)
    assert day.places(spoon)["5A"] == (5, "a spoon")


def test_a_lot_that_is_undone_holds_nothing_up(spoon):
    undo_lot(spoon, "Worst hand", reason="too soon", by=OLIVE)
    assert not spoon.prize_at_stake
    assert correct(spoon, "5A", "5", "2") == ["counted"]


def test_the_lot_for_worst_hand_goes_only_with_the_last_of_its_prizes(spoon):
    PrizeFactory(rally=spoon, kind="worst", goods="a fork")
    remove_prize(spoon.prizes.get(goods="a spoon"), by=OLIVE)
    assert day.places(spoon)["4A"] == (4, "a fork")
    remove_prize(spoon.prizes.get(goods="a fork"), by=OLIVE)
    assert not (spoon.lot_winners.exists() or spoon.prize_at_stake)


def test_a_correction_is_held_while_a_prize_is_paid_though_the_result_is_hidden(field, organizer):
    pay_and_hide(organizer, field, "1A")
    assert not field.road_closed
    assert correct(field, "1A", "5", "3") == ["held late"]
    assert day.places(field)["1A"] == (1, "$20")
    take_back_prize(field.players.get(code="1A"), by=OLIVE)
    assert correct(field, "2A", "8", "7") == ["counted"]


def test_a_card_that_was_given_up_is_held_if_it_would_win_and_holds_up_no_other(field, organizer):
    for name in ("Di", "Ed"):
        day.draw(field, f"{day.car(field, **{name: 1}).number}A", "K ?")
    go_ahead(organizer, field)
    pay_and_hide(organizer, field, "1A")
    assert send(phone(field, 2), card("5A", 1, "9"), card("4A", 1, "2")) == ["held late", "counted"]


def test_a_missing_card_does_not_let_a_correction_slip_by_and_can_still_be_dealt(field, organizer):
    pay_and_hide(organizer, field, "1A")
    strike_draw(field.draws.get(code="2A", card="8"), by=OLIVE, reason="not theirs")
    assert correct(field, "1A", "5", "8") == ["held late"]
    assert deal_at_finish(field, by=OLIVE, code="2A") == 1


def test_a_door_prize_never_closes_the_road(hamper, organizer):
    assert hamper.prize_at_stake and not hamper.road_closed
    assert correct(hamper, "1A", "5", "3") == ["counted"]
    pay_and_hide(organizer, hamper, "3A")
    assert correct(hamper, "2A", "8", "6") == ["counted"]
    assert correct(hamper, "3A", "2", "7") == ["counted"]
    assert day.places(hamper) == {"3A": (1, "$20 and a hamper"), "1A": (2, "$10"), "2A": (3, "")}


def test_dealers_mend_the_current_tie_break_until_its_prize_is_paid(tied, organizer, dealer):
    PrizeFactory(rally=tied, kind="worst", goods="a spoon")
    day.draw(tied, f"{day.car(tied, Di=1).number}A", "K 3")
    go_ahead(organizer, tied)
    draw_lot(tied, "Worst hand", by=OLIVE)
    day.draw(tied, "1A", "K 5", "K 2", tie_break=1)
    day.draw(tied, "2A", "K 7", tie_break=1)

    def mend(was, now):
        return send(dealer, card("2A", 1, now, recorded(tied, "2A", was, 1), tie_break=1, position=2))

    assert mend("7", "4") == ["counted"]
    pay_and_hide(organizer, tied, "1A")
    assert mend("4", "3") == ["counted"]
    assert send(dealer, strike(recorded(tied, "2A", "K", 1))) == ["held late"]
    assert mend("3", "9") == ["held late"]
    assert day.places(tied)["1A"] == (1, "$20")


def test_a_tie_for_another_prize_is_played_out_and_leaves_a_paid_one_safe(tied, organizer, dealer):
    day.draw(tied, f"{day.car(tied, Di=1).number}A", "K 3")
    go_ahead(organizer, tied)
    day.draw(tied, "1A", "K 5", "K 2", tie_break=1)
    day.draw(tied, "2A", "K 4", tie_break=1)
    pay_and_hide(organizer, tied, "1A")
    PrizeFactory(rally=tied, place=3, amount=500)
    nine = card("2A", 1, "9", recorded(tied, "2A", "4", 1), tie_break=1, position=2)
    assert send(dealer, nine) == ["held late"]
    day.draw(tied, "3A", "K 2", tie_break=1)
    day.draw(tied, "4A", "K 6", tie_break=1)
    assert day.places(tied) == {"1A": (1, "$20"), "2A": (2, "$10"), "4A": (3, "$5"), "3A": (4, "")}


def test_what_a_strike_takes_out_decides_and_not_the_round_that_it_names(field, organizer, dealer):
    PrizeFactory(rally=field, kind="worst", goods="a spoon")
    day.draw(field, f"{day.car(field, Di=1).number}A", "K ?")
    send(dealer, three := card("4A", 1, "3", checkpoint=2))
    go_ahead(organizer, field)
    draw_lot(field, "Worst hand", by=OLIVE)
    assert send(dealer, strike(three) | {"tie_break": 1}) == ["held late"]
