from uuid import uuid4

import pytest

from checkpoints.devices import close_device, note_contact
from checkpoints.models import Draw, Slot
from checkpoints.progress import checkpoint_states
from rally.passes import set_revoked
from rally.places import remove_place
from rally.setup import change_checkpoint, change_settings
from tests import day
from tests.day import OLIVE, url
from tests.factories import RallyFactory
from tests.zones import pass_at, zone


def first(rally):
    return checkpoint_states(rally)[0]


def test_a_zone_closes_when_every_place_with_a_monitor_has(organizer, rally):
    bakery, florist, _ = zone(rally, 1, "Bakery", "Florist", "Books", posters=["Books"])
    close_device(pass_at(bakery), "phone", [])
    assert (first(rally).closed, first(rally).unstaffed_places) == (False, [florist])
    assert "No phone has been heard from at Florist." in organizer.get(url("checkpoints", rally)).text
    note_contact(held := pass_at(florist, "Max"), "phone", "")
    assert (first(rally).closed, first(rally).unstaffed_places) == (False, [])
    assert "Max’s phone at Florist" in organizer.get(url("checkpoints", rally)).text
    close_device(held, "phone", [])
    assert first(rally).closed


def test_the_organizer_vouches_for_a_place_on_paper_but_not_for_an_open_phone(rally):
    bakery, _ = zone(rally, 1, "Bakery", "Florist")
    note_contact(held := pass_at(bakery), "phone", "")
    change_checkpoint(bakery.checkpoint, {"closed": True}, by=OLIVE)
    assert not first(rally).closed
    close_device(held, "phone", [])
    assert first(rally).closed


def test_a_removed_places_phone_does_not_vouch_for_the_first(rally):
    _, florist, _ = zone(rally, 1, "Bakery", "Florist", "Books", posters=["Books"])
    close_device(held := pass_at(florist), "phone", [])
    set_revoked(held, True, by=OLIVE)
    remove_place(rally, florist.place.poster_token, by=OLIVE)
    assert not first(rally).closed


@pytest.mark.parametrize(
    ("setting", "closed"),
    [({"collects": "tokens"}, [True, True]), ({"finish_is_checkpoint": True}, [False, True])],
)
def test_where_nobody_stands_nothing_is_waited_for(organizer, rally, setting, closed):
    change_settings(rally, setting, by=OLIVE)
    states = checkpoint_states(rally)
    assert [state.closed for state in states] == [not state.unstaffed_places for state in states] == closed
    page = organizer.get(url("checkpoints", rally)).text
    assert page.count("Make a monitor’s pass") == page.count("No phone has been heard") == closed.count(False)


def test_the_road_counts_stamps_and_the_finish_cards(olive):
    run = RallyFactory(
        organizer=olive, game="poker", cards_per_stop=[3, 2], collects="stamps", finish_is_checkpoint=True
    )
    ann = day.car(run, Ann=2).players.get()
    for stop, position in (1, 0), (1, 1), (1, 2), (1, 3), (2, 1), (2, 2):
        key = {"rally": run, "round": 0, "hand": 1, "stop": stop, "position": position}
        draw = Draw.objects.create(uuid=uuid4(), card="KH" if position else "stamp", **key)
        Slot.objects.create(player=ann, draw=draw, **key)
    progress = [(state.drawn, state.expected, state.counts) for state in checkpoint_states(run)]
    assert progress == [(1, 2, "stamps"), (2, 4, "cards")]
