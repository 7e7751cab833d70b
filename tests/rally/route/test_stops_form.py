from datetime import time
from html import unescape

import gpxpy
import pytest

from rally.places import remove_place
from rally.route.course import Course
from rally.setup import change_checkpoint, change_settings
from rally.sites import sites_of
from tests.day import OLIVE, url
from tests.forms.sending import buttons_on, changed_since, stored
from tests.zones import names, pass_at, zone


@pytest.fixture
def look(organizer, rally):
    """Opens the page. What it gives presses Save there, with these boxes changed."""

    def opened():
        page = organizer.get(url("place_stops", rally))
        save = next(one for one in buttons_on(page) if one.route == "place_stops")
        return lambda typed: save.press(organizer, **typed)

    return opened


SHOPS = {
    "place-1": "Bakery",
    "address-1": "1 Main St",
    "closes_at-1": "15:00",
    "place-1.new1": "Florist",
    "address-1.new1": "2 Main St",
    "unmanned-1.new1": "on",
    "pin-1.new1": "51.1, -114.1",
    "place-1.new2": "Books",
    "place-2": "Mill",
}


def test_a_zone_is_typed_in_one_go_and_saved_once(look, rally):
    save = look()
    assert save(SHOPS).status_code == 302
    before = stored()
    assert (save(SHOPS).status_code, changed_since(before)) == (302, set())
    assert names(rally) == {"1a": "Bakery", "1b": "Florist", "1c": "Books", "2": "Mill"}
    assert [site.has_poster for site in sites_of(rally)] == [False, True, False, False]
    assert rally.checkpoints.first().closes_at == time(15)
    assert [(pin.sign, pin.point) for pin in Course(rally).pins] == [("1b", (51.1, -114.1))]


def test_players_see_each_place_on_the_route_and_in_the_gpx_file(look, client, rally):
    look()(SHOPS)
    page = client.get(url("route", rally)).text
    assert all(text in page for text in ["visit any one", "Bakery", "1 Main St", "Florist", "Books"])
    [waypoint] = gpxpy.parse(client.get(url("route_gpx", rally)).text).waypoints
    assert (waypoint.name, waypoint.description) == ("Checkpoint 1b: Florist", "2 Main St")


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"place-1.new1": ""}, "Name this place"),
        ({"place-1": ""}, "Name this place"),
        ({"opens_at-1": "16:00"}, "It must close after it opens"),
        ({"pin-1.new1": "north"}, "is not a place"),
    ],
)
def test_a_slip_saves_nothing_and_keeps_what_was_typed(look, rally, slip, cause):
    page = look()(SHOPS | slip).text
    assert all(text in page for text in [cause, "Nothing is saved yet", 'value="2 Main St"'])
    assert names(rally) == {"1": "", "2": ""}


def test_a_refused_removal_saves_nothing_else(look, rally):
    florist = zone(rally, 1, "Bakery", "Florist")[1]
    pass_at(florist)
    page = look()({"place-2": "Mill", f"remove-{florist.place.poster_token}": "on"})
    assert "Mona has a pass for Florist" in page.text
    assert names(rally) == {"1a": "Bakery", "1b": "Florist", "2": ""}


def test_removing_the_first_place_twice_spares_the_second_and_can_be_undone(look, organizer, rally):
    token = zone(rally, 1, "Bakery", "Florist", "Books", posters=["Bakery"])[0].place.poster_token
    save = look()
    for _ in range(2):
        save({f"remove-{token}": "on"})
    assert names(rally) == {"1a": "Florist", "1b": "Books", "2": ""}
    assert "Take its poster down" in organizer.get(url("place_stops", rally)).text
    look()({f"restore-{token}": "on"})
    assert names(rally)["1c"] == "Bakery"


@pytest.mark.parametrize(("which", "box"), [(0, "address-1"), (1, "address-1.2")])
def test_an_edit_of_a_place_that_has_gone_is_not_given_to_another(look, rally, which, box):
    gone = zone(rally, 1, "Bakery", "Florist")[which]
    save = look()
    remove_place(rally, gone.place.poster_token, by=OLIVE)
    assert "You typed “9 High St” for a place that has since been" in unescape(save({box: "9 High St"}).text)
    assert rally.checkpoints.first().address == ""


def test_two_people_each_add_a_place(look, rally):
    zone(rally, 1, "Bakery")
    mine, theirs = look(), look()
    theirs({"place-1.new1": "Florist", "unmanned-2": "on"})
    mine({"place-1.new1": "Books"})
    assert list(names(rally).values()) == ["Bakery", "Florist", "Books", ""]
    assert rally.checkpoints.last().unmanned


def test_a_poster_can_be_unticked_but_a_post_of_pins_alone_leaves_it(look, organizer, rally):
    values = {"place": "Mill", "unmanned": True, "opens_at": time(9)}
    change_checkpoint(rally.checkpoints.first(), values, by=OLIVE)
    assert organizer.post(url("place_stops", rally), {"pin-1": "1, 1"}).status_code == 302
    assert rally.checkpoints.filter(**values).exists()
    look()({"unmanned-1": []})
    assert not rally.checkpoints.first().unmanned


def test_tokens_need_no_poster_and_the_finish_no_row(client, organizer, rally):
    change_settings(rally, {"collects": "tokens", "finish_is_checkpoint": True}, by=OLIVE)
    boxes = organizer.get(url("place_stops", rally)).context["form"].fields
    assert {"place-1", "pin-1", "unmanned-1", "place-2", "pin-2"} & set(boxes) == {"place-1", "pin-1"}
    assert "It is also checkpoint 2" in client.get(url("route", rally)).text


def test_twenty_zones_of_ten_places_are_not_too_many_boxes_for_one_post(look, rally):
    change_settings(rally, {"game": "poker", "cards_per_stop": [1] * 20}, by=OLIVE)
    for checkpoint in rally.checkpoints.all():
        for number in range(2, 11):
            checkpoint.other_places.create(number=number, place=f"Shop {number}", unmanned=True)
    rally.checkpoints.update(place="Shop 1", unmanned=True)
    assert look()({"place-20.10": "Toys"}).status_code == 302
    assert names(rally)["20j"] == "Toys"
