from datetime import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rally.places import add_place
from rally.setup import change_checkpoint
from tests import day
from tests.browser.chromium import PHONE
from tests.browser.test_accessibility import DOUBLE_THE_TEXT, MOVING, TOO_WIDE
from tests.factories import OLIVE, RallyFactory
from tests.finish.pages import publish


@pytest.fixture
def run(server, olive):
    run = RallyFactory(organizer=olive, game="poker", finish_address="The Swan")
    for stop in run.checkpoints.all():
        values = {"place": f"Roadhouse {stop.number}", "address": "1 High Street", "closes_at": time(15)}
        change_checkpoint(stop, values, by=OLIVE)
    add_place(stop, "Bakery", "2 High Street", by=OLIVE)
    day.car(run, Ann=1, Bob=1)
    day.draw(run, "1A", "? QH ? ? ?")
    return run


def check_is_accessible(ticket):
    assert [found["id"] for found in Axe().run(ticket).response["violations"]] == []
    assert not ticket.evaluate(MOVING)
    assert not ticket.evaluate(f"{DOUBLE_THE_TEXT}; {TOO_WIDE}")


def test_open_folds_stay_open_as_the_ticket_moves_on(visit, run):
    ticket = visit(day.ticket(run, "1A"), PHONE, reduced_motion="reduce")
    ticket.get_by_text("Been there already?").click()
    ticket.get_by_text("Where each card came from").click()
    day.draw(run, "1A", "? ? QS ? ?")
    expect(ticket.get_by_role("heading", name="Roadhouse 4")).to_be_visible()
    expect(ticket.get_by_text("Drawn at checkpoint 3")).to_be_visible()
    expect(ticket.get_by_role("link", name="Navigate to Bakery")).to_be_visible()
    check_is_accessible(ticket)
    ticket.get_by_role("link", name="1B Bob").click()
    expect(ticket.get_by_role("heading", name="Roadhouse 1")).to_be_visible()


def test_the_winners_moment_moves_unless_asked_not_to(visit, run, organizer):
    day.draw(run, "1A", "QS ? 2C 5D 9H")
    day.draw(run, "1B", "JS JH 2C 5D 9H")
    publish(organizer, run)
    assert visit(day.ticket(run, "1A"), PHONE).evaluate(MOVING)
    still = visit(day.ticket(run, "1A"), PHONE, reduced_motion="reduce")
    expect(still.get_by_role("status").get_by_text("A pair of queens")).to_be_in_viewport()
    check_is_accessible(still)


def test_seven_dice_lie_in_one_row_on_a_small_phone(visit, olive):
    run = RallyFactory(organizer=olive, game="dice", cards_per_stop=[7])
    day.car(run, Ann=1)
    day.draw(run, "1A", "1 2 3 4 5 6 6")
    dice = visit(day.ticket(run, "1A"), PHONE).locator(".own-hand .pc-die").all()
    assert len(dice) == 7 and len({die.bounding_box()["y"] for die in dice}) == 1
