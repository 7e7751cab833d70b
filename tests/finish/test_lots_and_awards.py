import pytest
from django.test import Client

from checkpoints.review import mend_draw
from checkpoints.standings import compute_standings
from finish import lots
from finish.payouts import pay_prize, payouts, take_back_prize
from finish.returns import set_absent
from rally.amendments import set_withdrawn
from rally.changes import Refused
from rally.setup import change_settings
from tests import day
from tests.day import OLIVE, places, url
from tests.factories import CarFactory, PrizeFactory
from tests.finish.pages import go_ahead
from tests.markup import form_on


def player(rally, code):
    return rally.players.get(code=code)


@pytest.fixture
def morning(rally):
    """Ann and Bob are checked in, Cy has only registered, and there are two door prizes."""
    day.car(rally, Ann=1)
    day.car(rally, Bob=1)
    CarFactory(rally=rally, expected=True)
    for number, goods in enumerate(("wine", "cheese"), start=1):
        PrizeFactory(rally=rally, kind="door", place=number, goods=goods)
    return rally


def test_a_door_prize_is_drawn_among_those_checked_in_and_not_again_for_latecomers(morning):
    with pytest.raises(Refused, match="isn’t in the draw"):
        lots.draw_lot(morning, "Door prize 2", winner=player(morning, "3A"), by=OLIVE)
    won = lots.draw_lot(morning, "Door prize 2", by=OLIVE).code
    day.car(morning, Di=1)
    assert places(morning)[won] == (None, "cheese")
    (first, second) = lots.drawings(morning, compute_standings(morning))
    assert ({one.entry.code for one in first.hat}, second.hat) == ({"1A", "2A", "4A"} - {won}, [])
    assert "Door prize 2 is yours!" in Client().get(day.ticket(morning, won)).text


def test_one_that_is_handed_over_early_holds_up_no_card_and_no_desk(morning, organizer, monitor):
    day.draw(morning, "1A", "4 4")
    lots.draw_lot(morning, "Door prize 1", winner=player(morning, "1A"), by=OLIVE)
    address = url("pay_prize", morning, "1A")
    organizer.post(address, form_on(organizer.get(url("lots", morning)), address))
    paid = morning.payments.prizes_held().get()
    assert (paid.amount, paid.goods) == (0, ["wine"])
    assert [answer.status for answer in day.draw(morning, "2A", "4 5")] == ["counted", "counted"]
    morning.refresh_from_db()
    assert not morning.prize_at_stake


def test_a_place_is_never_paid_with_it_before_the_result_is_out(morning, organizer):
    day.draw(morning, "1A", "4 5")
    day.draw(morning, "2A", "4 4")
    lots.draw_lot(morning, "Door prize 1", winner=player(morning, "1A"), by=OLIVE)
    pay_prize(player(morning, "1A"), "cash", by=OLIVE)
    with pytest.raises(Refused, match="Publish the result"):
        pay_prize(player(morning, "2A"), "cash", by=OLIVE)
    assert [one.amount for one in morning.payments.prizes_held()] == [0]
    go_ahead(organizer, morning)
    organizer.post(
        url("publish", morning),
        form_on(organizer.get(url("result", morning)), url("publish", morning)) | {"reason": "Done"},
    )
    pay_prize(player(morning, "1A"), "cash", by=OLIVE)
    assert [(one.amount, one.goods) for one in morning.payments.prizes_held()] == [
        (0, ["wine"]),
        (-2000, ["wine"]),
    ]


def test_undoing_a_places_payout_leaves_what_was_handed_over_in_the_morning(field, organizer):
    PrizeFactory(rally=field, kind="judged", name="Best of Show", amount=5000)
    lots.give_award(field, "Award 1", player(field, "1A"), by=OLIVE)
    pay_prize(player(field, "1A"), "cash", by=OLIVE)
    go_ahead(organizer, field)
    shown = form_on(organizer.get(url("result", field)), url("publish", field))
    organizer.post(url("publish", field), shown | {"reason": "Done"})
    pay_prize(player(field, "1A"), "transfer", by=OLIVE)
    take_back_prize(player(field, "1A"), by=OLIVE)
    assert [one.amount for one in field.payments.prizes_held()] == [-5000]


@pytest.mark.parametrize("handed_over", [True, False])
def test_a_winner_who_withdraws_keeps_only_what_they_were_handed(morning, handed_over):
    for name in ("Di", "Ed"):
        day.car(morning, **{name: 1})
    lots.draw_lot(morning, "Door prize 1", winner=player(morning, "1A"), by=OLIVE)
    if handed_over:
        pay_prize(player(morning, "1A"), "cash", by=OLIVE)
    set_withdrawn(morning.cars.first(), True, by=OLIVE)
    standings = compute_standings(morning)
    to_draw = [one.prize.key for one in lots.drawings(morning, standings) if one.hat]
    assert to_draw == ["Door prize 1", "Door prize 2"][handed_over:]
    assert not any(one.too_much or one.waiting for one in payouts(morning, standings))


def test_its_winner_keeps_it_after_going_home_but_one_drawn_at_the_finish_is_drawn_again(morning, organizer):
    change_settings(morning, {"must_be_present": True}, by=OLIVE)
    for name in ("Di", "Ed"):
        day.car(morning, **{name: 1})
    lots.draw_lot(morning, "Door prize 1", winner=player(morning, "1A"), by=OLIVE)
    go_ahead(organizer, morning)
    lots.draw_lot(morning, "Door prize 2", winner=player(morning, "2A"), by=OLIVE)
    for code in ("1A", "2A"):
        set_absent(player(morning, code), True, by=OLIVE)
    assert (places(morning)["1A"][1], places(morning)["2A"][1]) == ("wine", "")


def test_the_judges_award_must_be_given_before_the_result_and_can_be_undone(field, organizer):
    PrizeFactory(rally=field, kind="judged", name="Best of Show", goods="a trophy")
    go_ahead(organizer, field)
    assert not compute_standings(field).result.settled
    address = url("give_award", field, 1)
    assert "Best of Show goes to 3A Cy" in organizer.post(address, {"winner": "3"}, follow=True).text
    assert "has gone to 3A Cy. Undo that first" in organizer.post(address, {"winner": "2"}).text
    assert (places(field)["3A"], compute_standings(field).result.settled) == ((3, "a trophy"), True)
    organizer.post(url("undo_lot", field, field.lot_winners.get().pk), {"reason": "Misheard"})
    assert places(field)["3A"] == (3, "")


def test_goods_in_a_split_prize_are_drawn_again_if_a_correction_brings_someone_in(rally, organizer, monitor):
    change_settings(rally, {"ties": "split"}, by=OLIVE)
    PrizeFactory(rally=rally, place=1, goods="a cup")
    for hand in ("4 5", "K 9", "4 4"):
        day.draw(rally, f"{day.car(rally, Ann=1).number}A", hand)
    with pytest.raises(Refused, match="isn’t waiting to be drawn"):
        lots.draw_lot(rally, "1st place", by=OLIVE)
    go_ahead(organizer, rally)
    lots.draw_lot(rally, "1st place", winner=player(rally, "2A"), by=OLIVE)
    assert places(rally) == {"1A": (1, "$15"), "2A": (1, "$15 and a cup"), "3A": (3, "")}
    mend_draw(
        rally.draws.filter(code="3A").last(),
        player=player(rally, "3A"),
        hand=1,
        card="5",
        by=OLIVE,
        reason="Misread",
    )
    assert [(lot.title, len(lot.candidates)) for lot in compute_standings(rally).result.lots] == [
        ("1st place", 3)
    ]


def test_goods_are_drawn_again_when_the_same_players_come_to_share_a_better_place(rally, organizer):
    change_settings(rally, {"ties": "split"}, by=OLIVE)
    for place, goods in enumerate(("a television", "a mug"), start=1):
        PrizeFactory(rally=rally, place=place, goods=goods)
    for hand in ("4 5", "4 4", "K 8"):
        day.draw(rally, f"{day.car(rally, Ann=1).number}A", hand)
    go_ahead(organizer, rally)
    lots.draw_lot(rally, "2nd place", winner=player(rally, "2A"), by=OLIVE)
    mend = {"hand": 1, "by": OLIVE, "reason": "Misread"}
    mend_draw(rally.draws.filter(code="1A").last(), player=player(rally, "1A"), card="A", **mend)
    assert [lot.title for lot in compute_standings(rally).result.lots] == ["1st place", "2nd place"]
    mend_draw(rally.draws.filter(code="3A").last(), player=player(rally, "3A"), card="7", **mend)
    assert "this lot no longer decides it" in organizer.get(url("tie_break", rally)).text


def test_taking_back_a_place_that_was_corrected_away_leaves_the_door_prize(field, organizer):
    PrizeFactory(rally=field, kind="door", goods="wine")
    lots.draw_lot(field, "Door prize 1", winner=player(field, "2A"), by=OLIVE)
    pay_prize(player(field, "2A"), "cash", by=OLIVE)
    go_ahead(organizer, field)
    shown = form_on(organizer.get(url("result", field)), url("publish", field))
    organizer.post(url("publish", field), shown | {"reason": "Done"})
    pay_prize(player(field, "2A"), "cash", by=OLIVE)
    mend_draw(
        field.draws.filter(code="2A").last(),
        player=player(field, "2A"),
        hand=1,
        card="A",
        by=OLIVE,
        reason="Misread",
    )
    take_back_prize(player(field, "2A"), by=OLIVE)
    (bobs,) = (one for one in payouts(field, compute_standings(field)) if one.code == "2A")
    assert (bobs.paid, bobs.goods_given, bobs.waiting) == (0, "wine", False)
