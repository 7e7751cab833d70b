"""Each button, sent twice and sent from a page that the table has left behind."""

import re

import pytest
from django.test import Client
from pytest_django.asserts import assertContains

from casino import corrections, seating, tables, urls
from casino.models import Bet, Coup, Seat, Table
from tests.casino import play
from tests.casino.play import BANKER_WINS, PLAYER_WINS, fresh, url

NOT_TAPS = {"croupier", "confirm_void", "seat_details", "seat"}
TYPED = {"bet": {"side": "player", "stake": 50}, "enter_card": {"card": "K"}}


def everything():
    return [
        [row | {"version": None} for row in model.objects.order_by("pk").values()]
        for model in (Table, Seat, Coup, Bet)
    ]


def as_sent(client, name, table, seat):
    """The tap's address, and the hidden fields that its page holds for it now."""
    if name in ("bet", "take_back_bet", "pay", "deal", "leave", "sit_down"):
        address, page = url(name, seat.token), seat.get_absolute_url()
    elif name in ("free_seat", "give_seat_back"):
        address, page = url(name, table.pk, seat.pk), url("seat_details", table.pk, seat.pk)
    else:
        address = url(name, table.pk, *[seat.pk] * (name == "lend"))
        page = url("confirm_void" if name == "void" else "croupier", table.pk)
    html = client.get(page).text
    if name in TYPED:
        fields = re.findall(r'form="[\w-]+" name="(\w+)" value="(\w+)"', html)
    else:
        form = html.split(f'action="{address}"')[1].partition("</form")[0]
        fields = re.findall(r'name="(\w+)" value="(\w+)"', form)
    return address, dict(fields) | TYPED.get(name, {})


def win_on_banker(table, ann):
    play.bet(ann, banker=100)
    play.coup(table, BANKER_WINS)


def lose_everything(table, ann):
    while not fresh(ann).out_of_chips:
        play.bet(ann, banker=500)
        play.coup(table, PLAYER_WINS)


def take_back(table, ann):
    coup = table.counting_coups().last()
    corrections.take_back_card(table, coup_id=coup.pk, position=len(coup.cards))


def bet(table, ann):
    play.bet(ann, banker=20)


def deal(table, ann):
    play.deal(table)


def enter_a_nine(table, ann):
    play.enter(table, "9")


def enter_a_king(table, ann):
    play.enter(table, "K")


def reopen_betting(table, ann):
    corrections.reopen_betting(table)


def end_shoe(table, ann):
    tables.end_shoe(table, fresh(table).shoe)


def new_shoe(table, ann):
    tables.start_shoe(table)


def close(table, ann):
    tables.close_table(table)


def reopen(table, ann):
    tables.reopen_table(table)


def leave(table, ann):
    seating.leave(ann)


def sit_down(table, ann):
    seating.sit_down_again(ann)


def lend(table, ann):
    seating.lend_chips(ann)


# What brings the button up, and then what happens behind its page's back. The write is possible after both.
TAPS = {
    "croupier_deal": ([], [end_shoe, new_shoe]),
    "enter_card": ([deal], [enter_a_king, take_back]),
    "take_back_card": ([win_on_banker], [take_back, enter_a_nine]),
    "reopen_betting": ([deal], [reopen_betting, deal]),
    "void": ([win_on_banker], [take_back, enter_a_nine]),
    "end_shoe": ([win_on_banker], [win_on_banker]),
    "new_shoe": ([end_shoe], [new_shoe, end_shoe]),
    "close": ([], [close, reopen]),
    "reopen": ([close], [reopen, close]),
    "free_seat": ([], [leave, sit_down]),
    "give_seat_back": ([leave], [sit_down, leave]),
    "lend": ([lose_everything], [lend, lose_everything]),
    "bet": ([], [bet]),
    "take_back_bet": ([bet], [bet]),
    "pay": ([win_on_banker], [win_on_banker]),
    "deal": ([], [close, reopen]),
    "leave": ([], [leave, sit_down]),
    "sit_down": ([leave], [sit_down, leave]),
}


def test_every_tap_is_tried_here():
    routes = {route.name.removeprefix("casino_") for route in urls.for_the_croupier + urls.by_a_seats_link}
    assert routes - NOT_TAPS == set(TAPS)


@pytest.mark.parametrize("name", TAPS)
def test_a_tap_sent_twice_acts_once(organizer, table, ann, name):
    for step in TAPS[name][0]:
        step(table, ann)
    tap, before = as_sent(organizer, name, table, ann), everything()
    organizer.post(*tap)
    after = everything()
    organizer.post(*tap)
    assert before != after == everything()


@pytest.mark.parametrize("name", TAPS)
def test_a_tap_from_an_old_page_changes_nothing_and_says_so(organizer, table, ann, name):
    at_first, since = TAPS[name]
    for step in at_first:
        step(table, ann)
    tap = as_sent(organizer, name, table, ann)
    for step in since:
        step(table, ann)
    before = everything()
    answer = organizer.post(*tap, follow=True)
    assert everything() == before
    assertContains(answer, "changed nothing")


def test_a_bet_held_up_past_the_end_of_the_shoe_does_not_land_in_the_next(client, table, ann):
    tap = as_sent(client, "bet", table, ann)
    end_shoe(table, ann)
    new_shoe(table, ann)
    assertContains(client.post(*tap, follow=True), "changed nothing")
    assert not ann.bets.exists()


@pytest.mark.parametrize("name", ["bet", "leave", "deal", "croupier_deal", "close", "free_seat"])
def test_what_others_do_with_their_own_seats_makes_no_page_old(organizer, table, ann, bob, name):
    tap = as_sent(organizer, name, table, ann)
    play.bet(bob, player=10)
    seating.take_seat(table, "Cy")
    before = everything()
    organizer.post(*tap)
    assert everything() != before


@pytest.mark.parametrize("name", ["croupier_deal", "reopen_betting"])
def test_a_tap_for_a_coup_that_has_been_played_since_says_so(organizer, table, ann, name):
    before_the_tap = TAPS[name][0]
    for step in before_the_tap:
        step(table, ann)
    tap = as_sent(organizer, name, table, ann)
    if not before_the_tap:
        play.deal(table)
    play.enter(table, PLAYER_WINS)
    assertContains(organizer.post(*tap, follow=True), "changed nothing")


def test_a_card_that_another_croupier_got_in_before_is_named(organizer, table, ann):
    play.deal(table)
    tap = as_sent(organizer, "enter_card", table, ann)
    play.enter(table, "9")
    assertContains(organizer.post(*tap, follow=True), "the king wasn’t entered")


def test_the_form_for_a_table_opens_it_once_and_another_if_it_is_edited(organizer):
    form = organizer.get(url("tables")).context["form"]
    sent = {field.name: field.value() or "" for field in form}
    first, again, edited = (organizer.post(url("tables"), sent | {"most": most}) for most in (500, 500, 200))
    assert first.url == again.url != edited.url
    assert sorted(Table.objects.values_list("most", flat=True)) == [200, 500]


def test_the_form_for_a_seat_takes_it_once_even_if_the_first_answer_was_lost(client, table):
    join = url("join", table.token)
    sent = {"name": "Ann", "once": client.get(join).context["form"]["once"].value()}
    assert Client().post(join, sent).url == Client().post(join, sent).url
    assert table.seats.count() == 1
