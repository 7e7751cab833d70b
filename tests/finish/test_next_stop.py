from datetime import time

import pytest

from finish.returns import mark_back, mark_not_coming_back
from rally.places import add_place
from rally.route.marking import mark_stops
from rally.route.places import Point
from rally.setup import change_checkpoint, change_settings
from tests import day
from tests.checkpoints.cards import card, phone, send
from tests.factories import OLIVE, RallyFactory
from tests.finish.pages import go_ahead
from tests.open_pages import OpenPage

NAMES = ["Mill", "Dock", "Barn", "Pier", "Farm"]


def run_with(olive, **settings):
    run = RallyFactory(organizer=olive, game="poker", finish_address="The Swan", **settings)
    for checkpoint, name in zip(run.checkpoints.all(), NAMES, strict=True):
        change_checkpoint(checkpoint, {"place": name, "address": f"1 {name} Lane"}, by=OLIVE)
    day.car(run, Ann=2)
    return run


@pytest.fixture
def run(olive):
    return run_with(olive)


@pytest.fixture
def ticket(run):
    return OpenPage(day.ticket(run, "1A"))


def way(ticket):
    """Its heading, the other stops that show, and those that are folded away."""
    ticket.check_is_current()
    if not (panel := ticket.part.select_one(".way")):
        return None
    goals = (panel.select(f"{within} .goal > span") for within in (":scope > .legs", "details"))
    return panel.h2.text, *(" ".join(one.contents[0].strip() for one in these) for these in goals)


@pytest.mark.parametrize(
    ("hand", "shown"),
    [
        ("? ? ? ? ?", ("Mill", "", "Dock Barn Pier Farm The Swan")),
        ("2H 3H ? ? ?", ("Barn", "", "Pier Farm The Swan")),
        ("2H ? 3H ? ?", ("Pier", "Dock", "Farm The Swan")),
        ("2H 3H 4H ? 9S", ("The Swan", "Pier", "")),
        ("2H 3H 4H 5H 9S", ("The Swan", "", "")),
        ("? ? ? ? 9S", ("Your stops", "Mill Dock Barn Pier The Swan", "")),
    ],
)
def test_it_follows_the_cards_and_makes_no_guess_when_they_come_in_no_order(run, ticket, hand, shown):
    day.draw(run, "1A", hand)
    assert way(ticket) == shown


def test_a_stop_has_its_hours_and_leads_to_its_pin_or_else_its_address(run, ticket):
    def link():
        ticket.check_is_current()
        return [one["href"] for one in ticket.part.select(".way .actions a")]

    assert link()[0] == "https://www.google.com/maps/dir/?api=1&destination=1+Mill+Lane"
    change_checkpoint(run.checkpoints.first(), {"address": "", "closes_at": time(14)}, by=OLIVE)
    assert link() == [] and "Open until 14:00" in ticket.text
    mark_stops(run, moved={"1": Point(51.5, -1.25)}, ticked=[], by=OLIVE)
    assert link()[1] == "https://maps.apple.com/?daddr=51.50000%2C+-1.25000"


def test_an_open_ticket_hears_of_a_zone_a_closed_checkpoint_and_the_cut_off(run, ticket):
    add_place(run.checkpoints.first(), "Bakery", by=OLIVE)
    assert way(ticket)[:2] == ("Any one of these", "Mill Bakery")
    change_checkpoint(run.checkpoints.first(), {"closed": True}, by=OLIVE)
    assert way(ticket)[:2] == ("Dock", "")
    change_settings(run, {"cut_off": time(16)}, by=OLIVE)
    ticket.check_is_current()
    assert "Be there by 16:00" in ticket.part.select_one(".way").text


def test_a_stop_with_no_name_goes_by_its_number(rally, player):
    assert way(OpenPage(day.ticket(rally, "1A"))) == ("Checkpoint 1", "", "")


def test_a_stamp_moves_it_on_and_the_finish_is_listed_once(olive):
    run = run_with(olive, collects="stamps", finish_is_checkpoint=True)
    ticket = OpenPage(day.ticket(run, "1A"))
    send(phone(run), card("1A", 1, "stamp"), card("1A", 2, "stamp"))
    assert way(ticket) == ("Dock", "", "Barn Pier The Swan")
    assert len(ticket.part.select(".stamps")) == 1 and "Hands 1 and 2" in ticket.text


def test_with_tokens_it_lists_every_stop(olive):
    ticket = OpenPage(day.ticket(run_with(olive, collects="tokens"), "1A"))
    assert way(ticket) == ("Your stops", "Mill Dock Barn Pier Farm The Swan", "")


def test_it_sends_nobody_on_who_is_back_or_gone_home(run, ticket):
    mark_not_coming_back(run.cars.get(), by=OLIVE)
    assert way(ticket) is None
    mark_back(run.cars.get(), by=OLIVE)
    assert way(ticket) is None and "cards that aren’t in yet" in ticket.text
    day.draw(run, "1A", *["2H 3H 4H 5H 9S"] * 2)
    assert way(ticket) is None and "All your cards are in" in ticket.text


def test_nor_once_the_organizer_has_gone_ahead(run, ticket, organizer):
    go_ahead(organizer, run)
    assert way(ticket) is None


def test_a_stop_whose_monitor_has_closed_is_no_longer_the_next(run, ticket):
    assert way(ticket)[0] == "Mill"
    phone(run, 1).post("close", ids=[])
    assert way(ticket)[:2] == ("Dock", "Mill") and "Its monitor has closed it" in ticket.text


def test_a_car_that_is_still_out_keeps_the_way_to_the_finish_through_the_tie_break(run, ticket, organizer):
    go_ahead(organizer, run)
    ticket.check_is_current()
    assert "The Swan" in ticket.text and "The prizes are being decided" in ticket.text
