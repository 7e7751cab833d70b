"""The same sheet at the finish."""

import pytest
from playwright.sync_api import expect

from rally.changes import changing
from rally.models import Stage
from tests import day
from tests.browser.chromium import LAPTOP
from tests.browser.phone.handset import counting
from tests.browser.sheet import Sheet
from tests.factories import ExtraCardFactory, PassFactory, RallyFactory


@pytest.fixture
def tied(rally):
    """Ann, Bob and Cy each have a 9, and the tie-break has begun."""
    for name in ("Ann", "Bob", "Cy"):
        day.draw(rally, f"{day.car(rally, **{name: 1}).number}A", "4 5")
    with changing(rally) as log:
        rally.stage, rally.tie_break_open, log.changed = Stage.FINISH, True, True
        rally.save()
    return rally


def test_two_dealers_play_out_two_tie_breaks(open_pass, tied, dealer):
    dee = open_pass(dealer)
    don = open_pass(day.Phone(PassFactory(rally=tied, name="Don")))
    expect(don.page.get_by_role("link", name="3A Cy Tie-break 1, for 1st place · 2 cards")).to_be_visible()

    dee.page.get_by_role("link", name="1A Ann").tap()
    dee.tap("K", "8")
    dee.press("Confirm, then 2A")
    expect(dee.heading).to_have_text("Player 2A")
    dee.tap("4", "4")
    dee.confirm()
    expect(don.page.locator(".rows .number")).to_have_text(["3A"])
    don.deal("3A", "2", "3")

    expect(don.page.get_by_text("Tie-break 2, for 1st place")).to_have_count(2)
    don.deal("1A", "A", "2")
    dee.deal("2A", "3", "4")
    expect(don.page.get_by_text("The prizes are settled")).to_be_visible()
    assert day.places(tied) == {"2A": (1, "$20"), "1A": (2, "$10"), "3A": (3, "")}
    don.follow("Recorded")
    expect(don.page.get_by_text("Best in tie-break 2: 7")).to_be_visible()


def test_a_dealer_mends_a_wrong_card_and_a_wrong_player(open_pass, tied, dealer):
    sheet = open_pass(dealer)
    sheet.deal("1A", "K", "8")
    sheet.correct("1A", 1, "7", nth=1)
    sheet.move("1A", "3A")
    expect(sheet.status).to_have_text("All sent")
    assert counting(tied) == {"1A": "4 5", "2A": "4 5", "3A": "4 5 K 7"}
    expect(sheet.page.locator(".rows .number")).to_have_text(["1A", "2A"])


def test_a_dealer_is_warned_until_the_checkpoint_closes(open_pass, rally, monitor, dealer, player):
    day.draw(rally, "1A", "? 5", "? 6")
    monitor.sheet()
    sheet = open_pass(dealer)
    sheet.follow("1A Ann Checkpoint 1 · 2 cards")
    warning = sheet.page.get_by_text("Checkpoint 1 hasn’t closed")
    expect(warning).to_be_visible()
    monitor.post("close", ids=[])
    expect(warning).to_be_hidden()
    sheet.tap("K", "9")
    sheet.confirm()
    sheet.wait_all_sent()
    assert counting(rally) == {"1A": "K 5 9 6"}


def test_a_dealer_draws_an_extra_card_and_redraws_a_repeat(open_pass, olive):
    run = RallyFactory(organizer=olive, name="Poker run", game="poker", extra="add")
    ExtraCardFactory(player=day.car(run, Ann=1).players.get(), hand=1)
    day.draw(run, "1A", "KH KH 2S 3S 4D")
    sheet = open_pass(day.Phone(PassFactory(rally=run, name="Dee")))
    expect(sheet.page.get_by_text("Extra card and redraw · 2 cards")).to_be_visible()
    sheet.deal("1A", "AS", "2S")  # the redraw is a repeat too
    sheet.deal("1A", "QD")
    expect(sheet.status).to_have_text("All sent")
    drawn = run.slots.filter(stop__lt=0).order_by("-stop", "position")
    assert [slot.draw.card for slot in drawn] == ["AS", "2S", "QD"]


def test_an_organizer_lands_on_the_car_and_finds_the_way_back(visit, rally, olive, player):
    came_from = day.url("cars", rally)
    sheet = Sheet(visit(f"{day.url('open_sheet', rally, 0)}?car=1&next={came_from}", LAPTOP, olive))
    expect(sheet.heading).to_have_text("Car 1")
    sheet.page.keyboard.type("45k9\n")
    expect(sheet.page.get_by_text("Car 1 saved")).to_be_visible()
    sheet.wait_all_sent()
    sheet.page.reload()
    sheet.follow("Back to the rally’s pages")
    expect(sheet.page).to_have_url(came_from)
    assert counting(rally) == {"1A": "4 5 K 9"}
