import pytest

from rally.changes import Refused
from rally.models import Pass
from rally.passes import duty_of, set_revoked
from rally.places import add_place, put_place_back, remove_place
from rally.route.course import Course
from rally.route.marking import mark_stops
from rally.route.places import Point
from rally.setup import change_settings
from rally.sites import sites_of
from tests.day import OLIVE, url
from tests.factories import PassFactory
from tests.zones import names, pass_at, zone


@pytest.fixture
def shops(rally):
    sites = zone(rally, 1, "Bakery", "Florist", "Books")
    mark_stops(rally, {"1": Point(1, 1), "1.2": Point(2, 2), "1.3": Point(3, 3)}, [], by=OLIVE)
    return sites


def posters_and_pins(rally):
    return {stop.place: (stop.site.place.poster_token, stop.point) for stop in Course(rally).checkpoints}


@pytest.mark.parametrize("which", [0, 1, 2])
def test_the_others_keep_their_posters_and_pins_and_a_removed_place_comes_back_with_its_own(
    rally, shops, which
):
    before, gone = posters_and_pins(rally), shops[which].place
    for _ in range(2):
        remove_place(rally, gone.poster_token, by=OLIVE)
    assert posters_and_pins(rally) == {name: kept for name, kept in before.items() if name != gone.place}
    for _ in range(2):
        put_place_back(rally, gone.poster_token, by=OLIVE)
    assert posters_and_pins(rally) == before
    assert rally.log.filter(action__in=["place removed", "place put back"]).count() == 2


def test_a_new_place_does_not_get_a_removed_ones_pin(rally, shops):
    remove_place(rally, shops[2].place.poster_token, by=OLIVE)
    add_place(shops[0].checkpoint, "Toys", by=OLIVE)
    assert posters_and_pins(rally)["Toys"][1] is None


@pytest.mark.parametrize("which", [0, 1])
def test_a_place_stays_until_its_pass_is_revoked(rally, shops, which):
    held, token = pass_at(shops[which]), shops[which].place.poster_token
    with pytest.raises(Refused, match=f"Mona has a pass for {shops[which].place.place}. Revoke it"):
        remove_place(rally, token, by=OLIVE)
    set_revoked(held, True, by=OLIVE)
    remove_place(rally, token, by=OLIVE)
    assert list(names(rally)) == ["1a", "1b", "2"]


def test_a_pass_follows_its_place_when_that_becomes_the_first(rally, shops):
    held = pass_at(shops[1])
    remove_place(rally, shops[0].place.poster_token, by=OLIVE)
    assert duty_of(Pass.objects.get(pk=held.pk)) == "Monitor at checkpoint 1: Florist"


def test_a_checkpoint_has_from_one_place_to_ten(rally):
    with pytest.raises(Refused, match="Checkpoint 1 needs a place"):
        remove_place(rally, sites_of(rally)[0].place.poster_token, by=OLIVE)
    with pytest.raises(Refused, match="has 10 places, the most"):
        zone(rally, 1, *"ABCDEFGHIJK")
    assert names(rally)["1j"] == "J"


def test_a_pass_is_offered_for_each_place_with_a_monitor(organizer, rally):
    zone(rally, 1, "Bakery", "Florist", "Books", posters=["Bakery"])
    jobs = organizer.get(url("new_pass", rally)).context["form"].jobs
    assert [label.removeprefix("Monitor at checkpoint ") for _, label in jobs[:3]] == [
        "1: Florist",
        "1: Books",
        "2",
    ]
    page = organizer.post(url("new_pass", rally), {"name": "Mona", "job": "1.3"}, follow=True)
    assert "monitor at checkpoint 1, Books" in page.text
    assert (rally.passes.get().checkpoint, rally.passes.get().place.place) == (1, "Books")


def test_a_pass_cannot_be_for_a_place_that_has_gone(rally, shops):
    remove_place(rally, shops[1].place.poster_token, by=OLIVE)
    with pytest.raises(Refused, match="no longer has Florist"):
        pass_at(shops[1])


@pytest.mark.parametrize(
    ("setting", "cause"),
    [({"collects": "tokens"}, "desk counts"), ({"finish_is_checkpoint": True}, "is the finish")],
)
def test_no_pass_is_offered_or_made_where_nobody_stands(organizer, rally, setting, cause):
    change_settings(rally, setting, by=OLIVE)
    for page in "new_pass", "invite":
        assert "checkpoint 2" not in organizer.get(url(page, rally)).text
    with pytest.raises(Refused, match=cause):
        PassFactory(rally=rally, checkpoint=2)
