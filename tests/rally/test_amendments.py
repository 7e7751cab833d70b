import pytest

from rally.actors import Actor
from rally.amendments import change_hands, set_withdrawn
from rally.changes import Refused
from rally.fees import account_of
from rally.models import Role, Stage
from rally.setup import change_settings
from rally.stages import move_to
from tests import day
from tests.day import OLIVE, url


def test_hands_change_freely_until_the_car_leaves(rally, player, desk_helper):
    desk_helper.post(url("change_hands", rally, "1A"), {"hands": "4"})
    assert account_of(player.car).due == 200


def test_once_it_has_left_only_an_organizer_with_a_reason_changes_them(rally, player):
    move_to(rally, Stage.ROAD, by=OLIVE)
    with pytest.raises(Refused, match="only an organizer"):
        change_hands(player, 3, by=Actor("Des", Role.DESK), reason="asked nicely")
    with pytest.raises(Refused, match="Give a reason"):
        change_hands(player, 3, by=OLIVE)
    change_hands(player, 3, by=OLIVE, reason="paid for three")
    entry = rally.log.first()
    assert (entry.action, entry.about, entry.detail, entry.reason) == (
        "hands changed",
        "1A",
        "2 → 3",
        "paid for three",
    )


def test_a_sixth_hand_is_refused(player):
    with pytest.raises(Refused, match="5 at most"):
        change_hands(player, 6, by=OLIVE)


def test_a_card_in_a_dropped_hand_counts_again_when_the_hand_is_given_back(rally, player):
    day.car(rally, Bob=1)
    day.draw(rally, "1A", "A A", "4 5")
    day.draw(rally, "2A", "4 4")
    change_hands(player, 1, by=OLIVE, reason="desk slip")
    assert day.places(rally)["1A"] == (2, "$10")
    change_hands(player, 2, by=OLIVE, reason="no slip after all")
    assert day.places(rally)["1A"] == (1, "$20")


def test_a_withdrawn_car_owes_nothing_and_its_refund_is_offered(rally, player, organizer):
    set_withdrawn(player.car, True, by=OLIVE)
    assert account_of(player.car).overpaid == 400
    assert 'value="4.00"' in organizer.get(url("refund", rally, 1)).text


def test_a_code_is_never_used_again(rally, organizer):
    day.car(rally, Ann=1, Bob=1)
    organizer.post(url("withdraw", rally, 1, "1B"))
    organizer.post(url("add_passenger", rally, 1), {"name": "Cy", "plays": "2"})
    assert [(p.code, p.withdrawn) for p in rally.players.all()] == [
        ("1A", False),
        ("1B", True),
        ("1C", False),
    ]


def test_a_passenger_can_join_the_drivers_hands_later(rally, organizer):
    bob = day.car(rally, Ann=2, Bob=0).people.get(name="Bob")
    organizer.post(url("let_play", rally, 1, bob.pk), {"plays": "joint"})
    assert [(p.name, p.hands) for p in rally.players.all()] == [("Ann & Bob", 2)]


def test_correcting_a_name_keeps_the_code(rally, player, organizer):
    organizer.post(
        url("car_details", rally, 1), {f"name_{player.people.get().pk}": "Anne", "phone": "555-0101"}
    )
    assert str(rally.players.get()) == "1A Anne"
    assert "555-0101" not in organizer.get(url("log", rally)).text


def test_a_driver_can_sign_later_by_typing_their_name(rally, organizer):
    day.car(rally, signed=False, Ann=1)
    assert "Sign in the box" in organizer.post(url("sign", rally, 1), {}).text
    organizer.post(url("sign", rally, 1), {"typed_name": "Ann Lee"})
    assert rally.cars.get().signature.mark == "Ann Lee"


def test_the_desk_no_longer_sees_a_ticket_once_it_could_show_cards(rally, player, desk_helper):
    assert "/ticket/" in desk_helper.get(url("car", rally, 1)).text
    day.draw(rally, "1A", "K ?")
    assert "/ticket/" not in desk_helper.get(url("car", rally, 1)).text


def test_the_desk_cannot_put_another_name_on_hands_that_are_on_the_road(
    rally, player, desk_helper, organizer
):
    move_to(rally, Stage.ROAD, by=OLIVE)
    fields = {f"name_{player.people.get().pk}": "Des", "reason": "misheard"}
    assert "only an organizer" in desk_helper.post(url("car_details", rally, 1), fields).text
    assert rally.players.get().name == "Ann"
    organizer.post(url("car_details", rally, 1), fields)
    assert rally.log.get(action="name changed").reason == "misheard"


def test_by_the_finish_a_car_that_was_never_cleared_has_left_too(rally, desk_helper):
    day.car(rally, signed=False, Ann=5)
    move_to(rally, Stage.FINISH, by=OLIVE)
    assert "only an organizer" in desk_helper.post(url("change_hands", rally, "1A"), {"hands": "1"}).text


def test_a_member_who_joins_the_drivers_hands_later_brings_the_members_price(rally, player, organizer):
    change_settings(rally, {"member_first_hand": 100}, by=OLIVE)
    organizer.post(url("add_passenger", rally, 1), {"name": "Bob", "plays": "joint", "member": "on"})
    assert account_of(rally.cars.get()).fees == 200
