"""A slip at the desk is mended on the car's page, and then the rally reads as if it had never been made."""

import re
from uuid import uuid4

import pytest
from django.test import Client

from checkpoints.review import mend_draw, strike_draw, undo_decision
from finish.returns import mark_not_coming_back
from office.printing.job import Job
from office.printing.spare_numbers import keep_spare_numbers, spare_numbers
from office.records.tables import check_sheet_rows, result_rows, treasurer_rows
from rally.amendments import add_passenger, change_hands, check_in, set_withdrawn
from rally.changes import Refused
from rally.entries import NewCar, NewPerson, Signed, sign_in_car
from rally.fees import account_of, pot
from rally.models import Car, Payment, Signature, Stage
from rally.registration.registering import register_car, set_registration
from rally.roster.differences import plan_import
from rally.roster.importing import import_roster
from rally.roster.writing import roster_rows
from rally.setup import change_settings
from rally.stages import move_to
from rally.web.ticket_links import short_code
from tests import day
from tests.day import OLIVE, url
from tests.factories import ExtraCardFactory, NewCarFactory, PassFactory, RallyFactory
from tests.markup import form_on, said
from tests.rally.roster.lists import read

ANN, BOB = NewPerson("Ann", 2), NewPerson("Bob", 1)
ANN_MEMBER, BOB_MEMBER = NewPerson("Ann", 2, member=True), NewPerson("Bob", 1, member=True)
BOB_SHARES, BOB_RIDES = NewPerson("Bob", joint=True), NewPerson("Bob")
MEMBER_SHARES = NewPerson("Bob", joint=True, member=True)


def enter(rally, *people, pays="", **more):
    return sign_in_car(
        rally, NewCar(people, **more), by=OLIVE, signed=Signed(Signature.Kind.PAPER), pays=pays
    )


def address(rally, view):
    car = rally.cars.first()
    if view in ("split_player", "remove_passenger"):
        return url(view, rally, car.number, car.people.last().pk)
    if view in ("renumber_car", "undo_check_in"):
        return url(view, rally, car.number)
    player = car.players.last()
    return url(view, rally, player.code) + ("?untick" if view == "change_member" and player.member else "")


def opened(client, rally, view):
    """Opens a page about the first car, or its last person or player. Gives a way to send its form."""
    where = address(rally, view)
    hidden = form_on(client.get(where))
    return lambda **fields: client.post(where, {**hidden, **fields}, follow=True)


def as_it_reads(rally, organizer):
    rally.refresh_from_db()
    listed = organizer.get(url("cars", rally)).text.partition('<ul class="panel rows">')[2]
    return {
        "pot": pot(rally),
        "list": re.sub(r"<[^>]*>", "", listed),
        "phone": day.Phone(PassFactory(rally=rally, checkpoint=1)).sheet()["cars"],
        "paper": Job(rally).lines,
        "exports": [
            list(rows(rally)) for rows in (roster_rows, result_rows, check_sheet_rows, treasurer_rows)
        ],
    }


SLIPS = {
    "plays alone": ([ANN, BOB_SHARES], "split_player", {"plays": "1"}, [ANN, BOB]),
    "only rides": ([ANN, BOB_SHARES], "split_player", {"plays": "0"}, [ANN, BOB_RIDES]),
    "the member leaves": (
        [ANN, MEMBER_SHARES],
        "split_player",
        {"plays": "1", "member": "leaves"},
        [ANN, BOB_MEMBER],
    ),
    "the member stays": (
        [ANN_MEMBER, BOB_SHARES],
        "split_player",
        {"plays": "1", "member": "stays"},
        [ANN_MEMBER, BOB],
    ),
    "both are members": (
        [ANN_MEMBER, MEMBER_SHARES],
        "split_player",
        {"plays": "1", "member": "both"},
        [ANN_MEMBER, BOB_MEMBER],
    ),
    "meant to share": ([ANN, BOB], "join_driver", {}, [ANN, BOB_SHARES]),
    "a member meant to share": ([ANN, BOB_MEMBER], "join_driver", {}, [ANN, MEMBER_SHARES]),
    "not meant to play": ([ANN, BOB], "stop_playing", {}, [ANN, BOB_RIDES]),
    "neither meant to play": ([ANN, BOB_SHARES], "stop_playing", {}, [NewPerson("Ann"), BOB_RIDES]),
    "no such rider": ([ANN, BOB_RIDES], "remove_passenger", {}, [ANN]),
    "no such player": ([ANN, BOB], "remove_passenger", {}, [ANN]),
    "no such partner": ([ANN, MEMBER_SHARES], "remove_passenger", {"member": "leaves"}, [ANN]),
    "a member": ([ANN], "change_member", {}, [ANN_MEMBER]),
    "no member": ([ANN_MEMBER], "change_member", {}, [ANN]),
}


@pytest.fixture
def twin(olive, rally):
    """The same rally, in which no slip is made."""
    other = RallyFactory(organizer=olive, name="Twin")
    for one in (rally, other):
        change_settings(one, {"member_first_hand": 100, "passenger_first_hand": 200}, by=OLIVE)
    return other


@pytest.mark.parametrize(("entered", "view", "fields", "meant"), SLIPS.values(), ids=SLIPS)
def test_a_mended_slip_leaves_only_its_lines_in_the_log(
    rally, twin, organizer, desk_helper, entered, view, fields, meant
):
    enter(rally, *entered)
    enter(twin, *meant)
    assert f'"{address(rally, view)}"' in desk_helper.get(url("car", rally, 1)).text
    send = opened(desk_helper, rally, view)
    before = rally.log.count()
    send(**fields)
    after = rally.log.count()
    assert send(**fields).redirect_chain == [(url("car", rally, 1), 302)]
    assert before < after == rally.log.count()
    assert as_it_reads(rally, organizer) == as_it_reads(twin, organizer)


@pytest.mark.parametrize(
    ("entered", "view", "fields"), [*(slip[:3] for slip in SLIPS.values()), ([ANN], "undo_check_in", {})]
)
def test_once_the_car_has_left_it_takes_an_organizer_and_a_reason(
    rally, twin, organizer, desk_helper, entered, view, fields
):
    enter(rally, *entered)
    move_to(rally, Stage.ROAD, by=OLIVE)
    before = rally.log.count()
    assert "only an organizer" in opened(desk_helper, rally, view)(**fields, reason="asked").text
    assert "Give a reason" in opened(organizer, rally, view)(**fields).text
    assert rally.log.count() == before
    opened(organizer, rally, view)(**fields, reason="misheard")
    assert rally.log.first().reason == "misheard"


def test_after_a_split_the_cards_stay_with_the_driver(rally, organizer):
    enter(rally, ANN, BOB_SHARES)
    day.draw(rally, "1A", "4 5")
    opened(organizer, rally, "split_player")(plays="2", reason="misheard")
    assert [(str(one), one.slots.count()) for one in rally.players.all()] == [("1A Ann", 2), ("1B Bob", 0)]


@pytest.mark.parametrize("view", ["split_player", "remove_passenger"])
def test_a_members_tick_made_since_the_page_was_shown_is_asked_about(rally, organizer, view):
    enter(rally, ANN, BOB_SHARES)
    send = opened(organizer, rally, view)
    opened(organizer, rally, "change_member")()
    assert "Say who is one" in send(plays="1").text
    assert rally.players.values_list("name", "member").get() == ("Ann & Bob", True)


def test_a_second_desk_is_told_that_the_split_was_made_another_way(rally, organizer, desk_helper):
    enter(rally, ANN, BOB_SHARES)
    late = opened(desk_helper, rally, "split_player")
    opened(organizer, rally, "split_player")(plays="2")
    assert "Bob no longer shares" in late(plays="0").text
    assert rally.players.get(code="1B").hands == 2


@pytest.mark.parametrize("view", ["remove_passenger", "join_driver", "stop_playing"])
def test_a_player_with_a_card_stays_until_it_is_moved_or_struck(rally, organizer, view):
    enter(rally, ANN, BOB)
    day.draw(rally, "1A", "4 5")
    day.draw(rally, "1B", "K ?")
    send = opened(organizer, rally, view)
    assert "A card counts for 1B Bob" in send(reason="misheard").text
    assert rally.slots.count() == 3
    assert rally.players.get(code="1B").people.get().name == "Bob"

    strike_draw(rally.draws.get(code="1B"), by=OLIVE, reason="nobody’s")
    send(reason="misheard")
    assert [one.code for one in rally.players.all()] == ["1A"]
    with pytest.raises(Refused, match="1B is no longer a player"):
        undo_decision(rally.decisions.get(), by=OLIVE)
    assert (rally.slots.count(), rally.draws.count()) == (2, 3)


def test_a_player_with_an_extra_card_or_a_prize_stays(rally, organizer):
    car = enter(rally, ANN, BOB)
    bob = car.players.last()
    send = opened(organizer, rally, "remove_passenger")
    extra = ExtraCardFactory(player=bob)
    assert "has bought an extra card" in send().text
    extra.delete()
    rally.payments.create(kind=Payment.Kind.PRIZE, player=bob, amount=-500, method="cash")
    assert "A prize was paid to 1B Bob" in send().text
    assert rally.payments.get().player == bob


def test_the_winner_of_a_lot_stays(rally, organizer):
    bob = enter(rally, ANN, BOB).players.last()
    rally.lot_winners.create(lot=rally.drawn_lots.create(kind="door", number=1), player=bob)
    assert "they have won something" in opened(organizer, rally, "stop_playing")().text
    assert rally.lot_winners.get().player == bob


def test_what_a_removed_player_paid_is_owed_back(rally, organizer):
    enter(rally, ANN, BOB, pays="cash")
    assert "The club owes this car $3" in opened(organizer, rally, "remove_passenger")().text


def test_a_passenger_who_began_to_play_since_the_page_was_shown_is_not_removed(rally, organizer):
    car = enter(rally, ANN, BOB_RIDES)
    send = opened(organizer, rally, "remove_passenger")
    organizer.post(url("let_play", rally, 1, car.people.last().pk), {"plays": "3"})
    page = send()
    assert "has changed since" in page.text
    assert car.people.count() == 2
    assert send(**form_on(page)).redirect_chain
    assert car.people.count() == 1


def test_the_driver_is_neither_removed_nor_joined_to_themselves(rally, organizer):
    car = enter(rally, ANN, BOB_SHARES)
    page = organizer.post(url("remove_passenger", rally, 1, car.driver.pk), {"played_as": "1A"})
    assert "Ann is the driver" in page.text
    assert "the driver’s own" in organizer.post(url("join_driver", rally, "1A")).text
    assert str(rally.players.get()) == "1A Ann & Bob"


def test_nobody_joins_a_driver_who_is_withdrawn(rally, organizer):
    set_withdrawn(enter(rally, ANN, BOB).players.first(), True, by=OLIVE)
    assert "1A Ann is withdrawn" in opened(organizer, rally, "join_driver")().text
    assert rally.players.count() == 2


def test_a_helper_who_plays_is_still_marked_after_joining_the_driver(rally, organizer):
    ann, bob = enter(rally, ANN, BOB).players.all()
    PassFactory(rally=rally, name="Bob", checkpoint=1)
    rally.passes.update(plays_as=bob)
    rally.members.update(plays_as=bob)
    opened(organizer, rally, "join_driver")()
    assert rally.passes.get().plays_as == rally.members.get().plays_as == ann


def test_a_removed_players_code_is_never_used_again(rally, organizer, monitor):
    car = enter(rally, ANN, BOB)
    opened(organizer, rally, "remove_passenger")()
    add_passenger(car, NewPerson("Cy", 1), by=OLIVE)
    assert [one.code for one in rally.players.all()] == ["1A", "1C"]
    assert monitor.send("1B", 1, "K")["reason"] == "unknown_player"
    assert "1B is no longer a player" in Client().get(day.ticket(rally, "1B")).text


def test_a_car_that_runs_out_of_letters_is_told_so(rally, organizer):
    car = enter(rally, ANN)
    for _ in range(25):
        add_passenger(car, BOB, by=OLIVE)
        organizer.post(
            url("remove_passenger", rally, 1, car.people.last().pk), {"played_as": car.players.last().code}
        )
    with pytest.raises(Refused, match="every letter"):
        add_passenger(car, BOB, by=OLIVE)


def test_a_write_to_a_player_who_has_just_gone_is_refused(rally, organizer):
    bob = enter(rally, ANN, BOB).players.last()
    opened(organizer, rally, "remove_passenger")()
    with pytest.raises(Refused, match="no longer"):
        change_hands(bob, 3, by=OLIVE)


@pytest.fixture
def moved(rally, organizer):
    """Ann and Bob's car, as it was read while it was car 1. It is now car 12."""
    car = enter(rally, ANN, BOB)
    opened(organizer, rally, "renumber_car")(number="12")
    return car


def test_a_renumbered_car_reads_as_if_it_always_had_that_number(rally, twin, organizer, desk_helper):
    enter(rally, ANN, BOB, pays="cash")
    enter(twin, ANN, BOB, pays="cash", number=12)
    send = opened(desk_helper, rally, "renumber_car")
    assert day.ticket(rally, "12B") in send(number="12").text
    assert send(number="13").redirect_chain == [(url("car", rally, 12), 302)]
    assert as_it_reads(rally, organizer) == as_it_reads(twin, organizer)


def test_a_new_number_must_be_free_and_the_car_must_not_have_left(rally, organizer, moved):
    enter(rally, NewPerson("Cy", 1))
    send = opened(organizer, rally, "renumber_car")
    assert "Car number 12 is taken" in send(number="12").text
    assert "Car 1 is now car 12" in send(number="1").text
    assert "99999" in send(number="100000").text
    move_to(rally, Stage.ROAD, by=OLIVE)
    assert "has left, so it keeps its number" in send(number="5", reason="asked").text
    assert rally.cars.numbers() == [2, 12]


def test_a_retired_number_is_never_given_out_again(rally, organizer, moved):
    typed = organizer.post(url("sign_in", rally), {"name_0": "Cy", "plays_0": "1", "number": "1"})
    assert "Car 1 is now car 12" in typed.text
    listed = read("Car,Name\n1,Di\n")
    assert "Car 1 is now car 12" in plan_import(rally, listed).problems[0].message
    import_roster(rally, read("Name,Hands\nDi,1\n"), by=OLIVE)
    set_registration(rally, by=OLIVE, open=True)
    register_car(rally, NewCarFactory(hands={"Ed": 1}), Signed(Signature.Kind.PAPER))
    day.car(rally, Flo=1)
    assert rally.cars.numbers() == [2, 3, 4, 12]
    assert keep_spare_numbers(rally, 2, by=OLIVE) == [5, 6]


def test_a_roster_imported_again_knows_the_car_under_its_new_number(rally, organizer):
    listed = read("Car,Name\n1,Di\n")
    import_roster(rally, listed, by=OLIVE)
    opened(organizer, rally, "renumber_car")(number="12")
    import_roster(rally, listed, by=OLIVE)
    assert rally.cars.numbers() == [12]


def test_a_spare_number_that_was_retired_is_not_spare_again(rally, organizer):
    keep_spare_numbers(rally, 3, by=OLIVE)
    enter(rally, ANN, number=1)
    opened(organizer, rally, "renumber_car")(number="3")
    assert spare_numbers(rally) == [2]


def test_typing_a_retired_number_says_where_the_car_went(rally, organizer, moved):
    opened(organizer, rally, "renumber_car")(number="30")
    pages = [
        organizer.get(url("cars", rally), {"q": "001"}),
        organizer.get(url("finish_desk", rally), {"q": "1"}),
        organizer.get(url("car", rally, 1), follow=True),
        organizer.get(url("change_hands", rally, "1B"), follow=True),
        organizer.post(url("paper_line", rally, 1), {"line": "1a k"}),
        organizer.post(
            url("pass_plays_as", rally, PassFactory(rally=rally).pk), {"player": "1A"}, follow=True
        ),
    ]
    assert ["Car 1 is now car 30" in page.text for page in pages] == [True] * 6


def test_a_payment_from_the_old_page_is_not_dropped_in_silence(rally, organizer, moved):
    page = organizer.post(
        url("pay", rally, 1), {"amount": "7", "method": "cash", "once": uuid4()}, follow=True
    )
    assert "changed nothing" in page.text
    assert "Take $7" in page.text


def test_an_old_ticket_says_so_and_leads_to_no_cards(rally, moved):
    day.draw(rally, "12A", "4 5")
    typed = Client().post(url("find_ticket", rally), {"code": short_code(rally, "1A")}, follow=True)
    for page in (said(typed), said(Client().get(day.ticket(rally, "1A")))):
        assert "Car 1 is now car 12" in page
        assert not re.search(r'Ann\b|12A|aria-label="four"|hasn’t entered', page)
    assert 'aria-label="four"' in Client().get(day.ticket(rally, "12A")).text


def test_a_card_under_the_old_code_is_held_and_can_be_moved(rally, organizer, monitor, moved):
    answer = monitor.send("1B", 1, "K")
    assert (answer["status"], answer["reason"]) == ("held", "unknown_player")
    review = organizer.get(url("review", rally)).text
    assert "Car 1 is now car 12" in review
    assert "Sign them in" not in review
    mend_draw(rally.draws.get(), player=rally.players.get(code="12B"), hand=1, card="K", by=OLIVE)
    assert rally.slots.get().player.name == "Bob"


def test_a_passenger_added_as_the_number_changes_gets_a_code_under_the_new_one(rally, moved):
    add_passenger(moved, NewPerson("Cy", 1), by=OLIVE)
    assert [one.code for one in rally.players.all()] == ["12A", "12B", "12C"]


@pytest.mark.parametrize("stage", [Stage.SIGN_IN, Stage.ROAD, Stage.FINISH])
def test_a_check_in_that_is_undone_leaves_the_car_expected(rally, twin, organizer, stage):
    car, never_came = (enter(one, ANN, arrived=False) for one in (rally, twin))
    check_in(car, by=OLIVE)
    for one in (rally, twin):
        move_to(one, stage, by=OLIVE)
    if stage == Stage.FINISH:
        mark_not_coming_back(car, by=OLIVE)
        car.players.update(gave_up=True, absent=True)
    send = opened(organizer, rally, "undo_check_in")
    send(reason="another car")
    send(reason="another car")
    assert rally.log.filter(action="check-in undone").count() == 1
    assert as_it_reads(rally, organizer) == as_it_reads(twin, organizer)
    state = ("has_left", "back_at", "not_coming_back", "players__gave_up", "players__absent")
    assert Car.objects.values(*state).get(pk=car.pk) == Car.objects.values(*state).get(pk=never_came.pk)


def test_undoing_a_check_in_keeps_the_payment_and_says_so(rally, organizer):
    car = enter(rally, ANN, pays="cash")
    assert "The $4 that it paid stays" in organizer.get(url("undo_check_in", rally, 1)).text
    opened(organizer, rally, "undo_check_in")()
    assert (account_of(car).paid, pot(rally)) == (400, 0)


def test_a_check_in_stands_while_a_card_counts(rally, organizer):
    enter(rally, ANN)
    send = opened(organizer, rally, "undo_check_in")
    day.draw(rally, "1A", "K ?")
    assert "A card counts for car 1" in send(reason="another car").text
    assert rally.cars.get().arrived


@pytest.mark.parametrize("whole_car", [False, True])
def test_no_list_shows_a_withdrawn_player_as_playing(rally, organizer, monitor, whole_car):
    car = enter(rally, NewPerson("Ann", 4))
    set_withdrawn(car if whole_car else car.players.get(), True, by=OLIVE)
    assert "1A: withdrawn" in organizer.get(url("cars", rally)).text
    for page in (url("cars", rally), url("car", rally, 1)):
        assert not re.search("4 hands|Let play", organizer.get(page).text)
    assert "Withdrawn" in organizer.get(url("paper_grid", rally, 1)).text
    assert monitor.sheet()["cars"][0]["players"][0]["withdrawn"]
