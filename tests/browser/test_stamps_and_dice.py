"""A stamp event and a dice run, each with a phone that has no signal."""

from playwright.sync_api import expect

from tests import day
from tests.browser.chromium import PHONE
from tests.browser.organizer import Organizer
from tests.browser.sheet import Sheet
from tests.day import places, url
from tests.factories import PassFactory, RallyFactory


def sheet_for(visit, rally, checkpoint=None):
    held = PassFactory(rally=rally, name=f"Helper {checkpoint}", checkpoint=checkpoint)
    sheet = Sheet(visit(held.get_absolute_url(), PHONE))
    sheet.to_list()
    return sheet


def test_stamps_on_the_water_and_cards_at_the_finish(visit, olive):
    run = RallyFactory(
        organizer=olive, game="poker", travel="boats", collects="stamps", missed="out", cards_per_stop=[2, 3]
    )
    for hands in ({"Ann": 2, "Al": 1}, {"Bob": 1}, {"Cy": 2}):
        day.car(run, **hands)
    near, far = sheet_for(visit, run, 1), sheet_for(visit, run, 2)
    ticket = visit(day.ticket(run, "2A"), PHONE)
    far.page.context.set_offline(True)
    for boat in (1, 2, 3):
        near.stamp(boat)
    near.close_checkpoint()
    expect(ticket.get_by_role("img", name="stamp", exact=True).first).to_be_visible()

    far.stamp(1, but="1A hand 2")
    far.stamp(2)
    far.move(2, 3)  # which has a hand more
    far.move(3, 2)
    expect(far.status).to_contain_text("saved on this phone")
    far.close_checkpoint(wait=False)

    dee = sheet_for(visit, run)
    dee.open(2)
    expect(dee.page.locator(".advice")).to_contain_text("Nothing is counted for 2A hand 1 at checkpoint 2")
    expect(dee.page.locator("button.slot")).to_have_count(2)
    far.page.context.set_offline(False)
    expect(dee.page.locator("button.slot")).to_have_count(5)
    dee.tap("AS", "AH", "AD", "2C", "3C")
    dee.confirm()
    dee.deal("1A", "KS", "KH", "2D", "4C", "9C", "AS", "AH")
    dee.deal("1B", "QS", "JH", "2D", "4C", "9C")

    # Cy shows a paper stamp for one hand.
    desk = Organizer(visit(url("finish_desk", run) + "?car=3", user=olive))
    desk.page.get_by_text("Count a stamp").click()
    desk.press("Checkpoint 2 for 3A hand 1")
    expect(dee.page.locator('.rows a[href="#/car/3A"]')).to_contain_text("7 cards")
    dee.deal("3A", "5S", "5H", "2D", "4C", "9C", "AS", "AH")
    dee.wait_all_sent()
    desk.follow("Ready to finish?")
    desk.sees("6 cards are missing")
    desk.press("We have waited long enough")
    desk.follow("Check and publish the result")
    desk.press("Publish the result")
    expect(ticket.get_by_role("main")).to_contain_text("You came 1st")
    assert places(run) == {"2A": (1, "$20"), "1A": (2, "$10"), "3A": (3, ""), "1B": (4, "")}
    assert not run.draws.filter(state="held").exists()


def test_a_dice_run_with_a_roll_off(visit, olive):
    run = RallyFactory(
        organizer=olive, game="dice", travel="motorcycles", cards_per_stop=[5, 5], country="US"
    )
    for name in ("Ann", "Bob", "Cy"):
        day.car(run, **{name: 1})
    first, second = sheet_for(visit, run, 1), sheet_for(visit, run, 2)
    second.page.context.set_offline(True)
    for bike, rolls in enumerate([("66666", "11111"), ("34343", "44433"), ("12121", "23456")], start=1):
        first.record(bike, *rolls[0])
        second.record(bike, *rolls[1])
    expect(second.status).to_contain_text("15 dice saved on this phone")
    second.open(3)
    expect(second.page.locator(".keypad [data-key]")).to_have_count(6)
    expect(second.page.locator(".advice")).to_contain_text("Already rolled here. Tap a die to correct it.")
    second.page.context.set_offline(False)
    for sheet in (first, second):
        sheet.close_checkpoint()

    desk = Organizer(visit(url("ready", run), user=olive))
    desk.press("Start the tie-break")
    desk.sees("For 1st place: 2 players, level on 35")
    dee = sheet_for(visit, run)
    dee.deal("1A", *"11112")
    dee.deal("2A", *"11113")
    desk.follow("Check and publish the result")
    desk.press("Publish the result")
    ticket = visit(day.ticket(run, "2A"), PHONE)
    expect(ticket.get_by_role("main")).to_contain_text("You came 1st")
    expect(ticket.locator(".own-hand .pc-die")).to_have_count(15)
    assert places(run) == {"2A": (1, "$20"), "1A": (2, "$10"), "3A": (3, "")}
