"""An edit form that is sent from an old page changes only what was edited there, or stops and says why."""

from datetime import time
from html import unescape

import pytest

from rally import amendments
from rally.entries import NewPerson
from rally.forms.editing import RECORD, EditForm
from rally.route.course import Course
from rally.setup import change_settings
from tests import day
from tests.day import OLIVE
from tests.forms import scenes
from tests.forms.every_form import CONFIRM, PRESSES
from tests.forms.sending import changed_since, stored
from tests.forms.stale import EDITS


def name_of(edit):
    return f"{edit.route} {edit.box}"


each_edit = pytest.mark.parametrize("edit", EDITS, ids=name_of)
BRIDGE, MILL = "44.15000, -72.00000", "44.05000, -72.00000"


def look(visitor, name, on=""):
    return visitor.find(name, visitor.open(on or PRESSES[name].on or name.partition(":")[0]))


def overtaken(visitor, edit):
    """A page from before someone else's edit, and the name of the box that they edited."""
    if edit.scene:
        edit.scene(visitor.busy)
    old = look(visitor, edit.button, edit.on)
    box = next(one.name for one in old.form.controls if (one.name or "").startswith(edit.box))
    old.press(visitor.owner, **{box: edit.theirs}, **edit.always)
    return old, box


def check_that_both_edits_are_kept(visitor, edit):
    old, box = overtaken(visitor, edit)
    before = stored()
    assert old.press(visitor.owner, **edit.always).status_code == 302
    assert changed_since(before) == set(), "An untouched form changed something."
    if edit.another:
        assert old.press(visitor.owner, **edit.another, **edit.always).status_code == 302
    now, wanted = look(visitor, edit.button, edit.on), {box: edit.theirs, **edit.another}
    assert {name: now.shows(name) for name in wanted} == {name: [text] for name, text in wanted.items()}


@each_edit
def test_what_was_not_edited_stays_as_it_now_is(visitor, edit):
    check_that_both_edits_are_kept(visitor, edit)


@each_edit
def test_without_the_mechanism_the_old_page_is_seen_to_undo_the_edit(visitor, edit, monkeypatch):
    monkeypatch.setattr(EditForm, "_catch_up", lambda form: None)
    with pytest.raises(AssertionError, match="An untouched form changed something"):
        check_that_both_edits_are_kept(visitor, edit)


@pytest.mark.parametrize("edit", [edit for edit in EDITS if edit.mine], ids=name_of)
def test_two_edits_of_one_thing_stop_the_second_until_it_is_sent_again(visitor, edit):
    old, box = overtaken(visitor, edit)
    before, typed = stored(), {box: edit.mine, **edit.another}
    page = old.press(visitor.owner, **typed, **edit.always)
    assert changed_since(before) == set()
    assert (edit.said or edit.theirs) in page.context["form"].errors[box][0]
    assert page.context["form"].errors[box][0] in unescape(page.text)

    assert visitor.find(edit.button, page).press(visitor.owner).status_code == 302
    now = look(visitor, edit.button, edit.on)
    assert {name: now.shows(name) for name in typed} == {name: [text] for name, text in typed.items()}

    old.press(visitor.owner, **{box: edit.theirs, RECORD: []}, **edit.always)  # as a program would post
    assert look(visitor, edit.button, edit.on).shows(box) == [edit.theirs]


def change(visitor, **settings):
    change_settings(visitor.busy.rally, settings, by=OLIVE)


def now(visitor, *names):
    visitor.busy.rally.refresh_from_db()
    return [getattr(visitor.busy.rally, name) for name in names]


def test_a_tick_is_neither_lost_nor_brought_back_by_an_old_page(visitor):
    change(visitor, short_names=True)
    old = look(visitor, "details: Save")
    change(visitor, short_names=False, public_leaderboard=True)
    old.press(visitor.owner, club="Hill Club")
    assert now(visitor, "short_names", "public_leaderboard", "club") == [False, True, "Hill Club"]


def test_a_page_that_came_back_with_a_slip_still_knows_what_was_edited(visitor):
    old = look(visitor, "details: Save")
    change(visitor, place="The green")
    again = visitor.find("details: Save", old.press(visitor.owner, club="Hill Club", start_time="soon"))
    assert again.shows("place") == ["The green"]
    change(visitor, place="The square")
    again.press(visitor.owner, start_time="09:30")
    assert now(visitor, "place", "club", "start_time") == ["The square", "Hill Club", time(9, 30)]


def test_a_third_edit_stops_the_form_again(visitor):
    old = look(visitor, "details: Save")
    change(visitor, club="Hill Club")
    again = visitor.find("details: Save", old.press(visitor.owner, club="Dale Club"))
    change(visitor, club="Moor Club")
    assert "It is now “Moor Club”" in again.press(visitor.owner).text
    assert now(visitor, "club") == ["Moor Club"]


@pytest.mark.parametrize(
    ("meanwhile", "kept"), [({"goods": "A cup"}, (1200, "A cup")), ({"amount": 2500}, (2500, ""))]
)
def test_the_page_that_asks_for_confirmation_can_be_old_too(visitor, meanwhile, kept):
    scenes.published(visitor.busy)
    first = visitor.busy.rally.prizes.first()
    form = look(visitor, "edit_prize: Save", f"/run/{{}}/prizes/{first.pk}/")
    asked = visitor.find(CONFIRM, form.press(visitor.owner, amount="12"))
    scenes.change_first_prize(visitor.busy, **meanwhile)
    page = asked.press(visitor.owner)
    if "goods" in meanwhile:  # the prize differs from the one that was confirmed
        visitor.find(CONFIRM, page).press(visitor.owner)
    else:
        assert "It is now $25." in page.text
    first.refresh_from_db()
    assert (first.amount, first.goods) == kept


def test_a_price_that_was_typed_for_another_currency_is_stopped(visitor):
    scenes.a_new_poker_run(visitor.busy)
    old = look(visitor, "prices: Save", "/run/new/setup/prices/")
    old.press(visitor.owner, currency="EUR")
    assert "It is now €3." in old.press(visitor.owner, first_hand="4").text


def test_a_rule_that_the_first_card_has_since_fixed_is_not_said_to_be_saved(visitor):
    run = scenes.a_new_poker_run(visitor.busy)
    old = look(visitor, "house_rules: Save", "/run/new/setup/rules/")
    day.car(run, Ann=1)
    day.draw(run, "1A", "2H ? ? ? ?")
    assert "This can no longer change. It is now “None”." in old.press(visitor.owner, extra="add").text
    assert old.press(visitor.owner, max_hands="2").status_code == 302


def test_a_passenger_who_was_added_meanwhile_keeps_their_name(visitor):
    old, car = look(visitor, "car_details: Save"), visitor.busy.rally.cars.get(number=1)
    amendments.add_passenger(car, NewPerson("Zed", 0), by=OLIVE)
    assert old.press(visitor.owner, description="Red MGB").status_code == 302
    assert car.people.last().name == "Zed"


def test_a_card_that_was_corrected_meanwhile_is_not_corrected_from_the_old_page(visitor):
    old, client, typed = visitor.come_to("mend_draw: Save")
    old.press(client, **typed)
    before = stored()
    page = old.press(client, card="3", reason="Misread")
    assert (bool(page.context["form"].non_field_errors()), changed_since(before)) == (True, set())


def places(visitor):
    return [str(stop.point or "") for stop in Course(visitor.busy.rally).checkpoints]


def test_each_of_two_people_ticks_a_waypoint(visitor):
    old = look(visitor, "place_stops: Save the places")
    old.press(visitor.owner, ticked=MILL)
    old.press(visitor.owner, ticked=BRIDGE)
    assert places(visitor) == [MILL, BRIDGE]


def test_an_old_page_does_not_tick_again_what_was_unticked(visitor):
    look(visitor, "place_stops: Save the places").press(visitor.owner, ticked=[MILL, BRIDGE])
    old = look(visitor, "place_stops: Save the places")
    old.press(visitor.owner, ticked=BRIDGE)
    old.press(visitor.owner, **{"pin-start": "44, -72"})
    assert places(visitor) == ["", BRIDGE]


def test_two_waypoints_for_one_checkpoint_leave_it_at_the_one_that_was_insisted_on(visitor):
    old = look(visitor, "place_stops: Save the places")
    old.press(visitor.owner, ticked=MILL, **{"pin-1": MILL})
    page = old.press(visitor.owner, ticked=BRIDGE, **{"pin-1": BRIDGE})
    assert (places(visitor), "It is now “Cider mill”" in page.text) == ([MILL, ""], True)
    visitor.find("place_stops: Save the places", page).press(visitor.owner)
    assert places(visitor) == [BRIDGE, ""]


def test_the_suggested_spare_numbers_do_not_give_back_those_kept_meanwhile(visitor):
    old = look(visitor, "printing: Keep that many spare")
    assert old.shows("wanted") == ["20"]
    old.press(visitor.owner, wanted="30")
    assert "It is now “30”" in old.press(visitor.owner).text
    assert visitor.busy.rally.spare_numbers.count() == 30


def test_a_door_prize_whose_number_was_taken_meanwhile_is_still_added_once(visitor):
    old, client, typed = visitor.come_to("edit_prize: Save (a door prize)")
    scenes.a_door_prize(visitor.busy)
    for _ in range(2):
        old.press(client, **typed)
    doors = visitor.busy.rally.prizes.filter(kind="door")
    assert list(doors.values_list("place", "goods")) == [(1, "A hamper"), (2, "Wine")]


def test_an_extra_card_is_sold_only_for_the_price_that_was_shown(visitor):
    run = scenes.a_poker_run(visitor.busy)
    old = look(visitor, "sell_extra_card: Sell the card")
    change_settings(run, {"extra_card_fee": 500}, by=OLIVE)
    before = stored()
    page = old.press(visitor.owner, swapped="5")
    assert ("now costs $5, not the $2" in page.text, changed_since(before)) == (True, set())
    visitor.find("sell_extra_card: Sell the card", page).press(visitor.owner)
    assert run.payments.latest("pk").amount == 500


def test_a_prize_is_paid_only_as_the_button_said(visitor):
    old, client, _ = visitor.come_to("pay_prize: Pay * in cash")
    assert old.name == "pay_prize: Pay $20 in cash"
    scenes.change_first_prize(visitor.busy, amount=5000)
    before = stored()
    page = client.get(old.press(client).url)
    assert ("has changed since that page was shown" in page.text, changed_since(before)) == (True, set())


def test_a_new_rally_is_made_once_even_if_it_has_been_set_up_since_and_another_if_the_form_is_edited(visitor):
    old, client, typed = visitor.come_to("new_rally: Make the rally")
    made = old.press(client, **typed).url
    look(visitor, "details: Save", f"{made}setup/details/").press(client, club="Hill Club")
    assert old.press(client, **typed).url == made
    assert old.press(client, **{**typed, "name": "Summer Run"}).url != made
