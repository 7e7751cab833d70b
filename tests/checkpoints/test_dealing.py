from datetime import UTC, date, datetime, time, timedelta
from itertools import cycle

import pytest
from django.utils import timezone

from checkpoints import dealing
from checkpoints.dealing import deal_at_finish, deal_at_stop
from checkpoints.review import strike_draw
from checkpoints.standings import compute_standings
from finish.returns import mark_back
from rally.amendments import change_hands, set_withdrawn
from rally.changes import Refused
from rally.models import Car, Stage
from rally.setup import change_checkpoint, change_settings
from rally.stages import move_to
from scoring.cards import STORED
from tests import day
from tests.checkpoints.cards import begin_tie_break, card, counting, open_tie_break, send
from tests.day import OLIVE
from tests.factories import RallyFactory


@pytest.fixture
def stop(rally):
    checkpoint = rally.checkpoints.get(number=1)
    change_checkpoint(checkpoint, {"unmanned": True}, by=OLIVE)
    move_to(rally, Stage.ROAD, by=OLIVE)
    return checkpoint


@pytest.fixture
def stack(monkeypatch):
    """Makes the server deal these cards, in order."""

    def stacked(cards):
        deck = cycle(cards.split())
        monkeypatch.setattr(dealing.secrets, "choice", lambda _: STORED[next(deck)])

    return stacked


def test_a_poster_deals_once_for_each_slot_however_often_it_is_scanned(rally, stop, player):
    deal_at_stop(stop, player)
    dealt = counting(rally)
    deal_at_stop(stop, player)
    assert list(dealt) == ["1A 1", "1A 2"]
    assert (counting(rally), rally.draws.count()) == (dealt, 2)
    assert "dealt by the computer" in rally.log.first().detail


def test_a_poster_deals_a_hand_bought_since_but_not_a_struck_card(rally, stop, player):
    deal_at_stop(stop, player)
    strike_draw(rally.draws.first(), by=OLIVE, reason="Wasn't there")
    change_hands(player, 3, by=OLIVE, reason="Paid for three")
    deal_at_stop(stop, player)
    assert sorted(counting(rally)) == ["1A 2", "1A 3"]


def test_a_poster_gives_no_second_try_after_the_finish(rally, stop, player, dealer):
    send(dealer, card("1A", 1, "K", checkpoint=1), card("1A", 2, "K", checkpoint=1))
    deal_at_stop(stop, player)
    assert rally.draws.count() == 2


@pytest.mark.parametrize(
    ("day_of_month", "utc", "shut"),
    [
        (20, time(13, 59), "opens at 10:00"),
        (20, time(14), None),
        (20, time(16), None),
        (20, time(16, 1), "has closed"),
        (19, time(15), "opens at 10:00"),
        (21, time(15), "has closed"),
    ],
)
def test_a_poster_deals_only_in_its_hours_in_the_rallys_zone(
    rally, stop, player, monkeypatch, day_of_month, utc, shut
):
    change_settings(rally, {"date": date(2026, 9, 20), "time_zone": "America/New_York"}, by=OLIVE)
    change_checkpoint(stop, {"opens_at": time(10), "closes_at": time(12)}, by=OLIVE)
    monkeypatch.setattr(timezone, "now", lambda: datetime.combine(date(2026, 9, day_of_month), utc, UTC))
    if shut:
        with pytest.raises(Refused, match=shut):
            deal_at_stop(stop, player)
    else:
        deal_at_stop(stop, player)
    assert rally.draws.count() == (0 if shut else 2)


def put_off(rally):
    move_to(rally, Stage.SIGN_IN, by=OLIVE)
    change_settings(rally, {"date": rally.date + timedelta(days=2)}, by=OLIVE)


@pytest.mark.parametrize(
    ("shut", "cause"),
    [
        (lambda rally: rally.checkpoints.update(unmanned=False), "has a monitor"),
        (lambda rally: rally.checkpoints.update(closed=True), "has closed"),
        (put_off, "hasn’t started"),
        (open_tie_break, "has closed"),
    ],
)
def test_a_stop_that_is_not_open_deals_nothing(rally, stop, player, shut, cause):
    shut(rally)
    with pytest.raises(Refused, match=cause):
        deal_at_stop(stop, player)


def test_a_poster_deals_on_the_day_though_nobody_pressed_start(rally, stop, player):
    move_to(rally, Stage.SIGN_IN, by=OLIVE)
    change_settings(rally, {"date": timezone.localdate(timezone=rally.zone), "start_time": None}, by=OLIVE)
    deal_at_stop(stop, player)
    assert rally.draws.count() == 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda car: set_withdrawn(car, True, by=OLIVE, reason="Broke down"), "withdrawn"),
        (lambda car: mark_back(car, by=OLIVE), "back at the finish"),
    ],
)
def test_a_poster_deals_nothing_to_a_car_that_is_off_the_road(rally, stop, player, change, cause):
    change(player.car)
    with pytest.raises(Refused, match=cause):
        deal_at_stop(stop, player)


def test_the_finish_deals_one_players_missing_cards(rally, player):
    day.car(rally, Bob=1)
    day.draw(rally, "1A", "4 ?")
    assert deal_at_finish(rally, by=OLIVE, code="1A") == 3
    assert deal_at_finish(rally, by=OLIVE, code="1A") == 0
    assert {missing.entry.code for missing in compute_standings(rally).result.missing} == {"2A"}


def test_the_finish_deals_until_a_repeat_is_gone(olive, stack):
    rally = RallyFactory(organizer=olive, name="Poker run", game="poker")
    day.car(rally, Ann=1)
    day.draw(rally, "1A", "KH KH 2C 3D ?")
    stack("9S KH 2C KS")
    assert deal_at_finish(rally, by=OLIVE) == 4
    assert compute_standings(rally).rows[0].standing.best.spelled_out == "pair, kings"


def test_the_finish_deals_one_tie_break_at_a_time(rally, stack):
    for code in ("1A", "2A"):
        day.car(rally, Tied=1)
        day.draw(rally, code, "4 5")
    stack("2 2 A 3 K 7 K 8")
    assert deal_at_finish(rally, by=OLIVE, tie_break=1) == 0  # the organizer hasn't gone ahead
    open_tie_break(rally)
    assert [deal_at_finish(rally, by=OLIVE, tie_break=number) for number in (1, 1, 2)] == [4, 0, 4]
    assert day.places(rally) == {"2A": (1, "$20"), "1A": (2, "$10")}


def test_no_road_card_is_dealt_once_a_tie_break_has_begun(rally, player):
    begin_tie_break(rally)
    with pytest.raises(Refused, match="a tie-break has begun"):
        deal_at_finish(rally, by=OLIVE, code="1A")
    assert not rally.draws.filter(code="1A").exists()


def test_after_the_cut_off_the_finish_deals_only_to_cars_that_were_back(rally, player):
    day.car(rally, Bob=1)
    change_settings(rally, {"date": date(2020, 1, 1), "cut_off": time(16)}, by=OLIVE)
    Car.objects.filter(number=2).update(back_at=timezone.now())
    with pytest.raises(Refused, match="Car 1 wasn’t back by the cut-off"):
        deal_at_finish(rally, by=OLIVE, code="1A")
    assert deal_at_finish(rally, by=OLIVE) == 2
    assert set(rally.draws.values_list("code", flat=True)) == {"2A"}
