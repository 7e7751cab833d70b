import pytest
from playwright.sync_api import expect

from checkpoints.dealing import deal_at_finish
from rally.entries import add_cars
from tests import day
from tests.browser.chromium import TV
from tests.day import url
from tests.every_url import BusyRally
from tests.factories import OLIVE, NewCarFactory
from tests.finish.pages import go_ahead, publish

# Notes each thing as it is turned over.
WATCH = """window.turned = [];
new MutationObserver((changes) => changes.forEach(({ target, oldValue }) => {
    if (oldValue?.includes('unseen') && target.matches('.turning')) turned.push(target.dataset.reveal);
})).observe(document.body, { subtree: true, attributeFilter: ['class'], attributeOldValue: true });"""


def test_it_turns_the_tie_break_over_card_by_card_then_the_winners_from_last_to_first(visit, rally, olive):
    busy = BusyRally(rally, olive)
    screen = visit(url("big_screen", rally), TV, olive)
    screen.evaluate(WATCH)
    expect(screen.get_by_role("heading", name="0 of 3 cars back")).to_be_visible()
    busy.start_the_tie_break()
    expect(screen.get_by_text("8 to beat")).to_be_visible()
    busy.publish()
    expect(screen.get_by_role("heading", name="The winners")).to_be_visible()
    expect(screen.locator(".winners").get_by_text("Bob Roy")).to_be_visible()
    expect(screen.locator(".winners").get_by_text("Ann Lee")).to_be_visible()
    turned = screen.evaluate("turned")
    assert [one.split()[-1] for one in turned[:6]] == ["4", "4", "K", "2", "K", "7"]
    assert [one[:12] for one in turned[6:]] == ["2nd place 2A", "1st place 1A"]


def test_paused_it_gives_each_winner_of_a_long_list_the_screen_at_a_press(visit, rally, olive, organizer):
    for place in range(1, 7):
        rally.prizes.get_or_create(place=place, defaults={"amount": 500})
        day.car(rally, **{f"Driver {place}": 1})
        day.draw(rally, f"{place}A", f"K {10 - place}")
    screen = visit(url("big_screen", rally), TV, olive)
    screen.get_by_role("button", name="Pause").click()
    publish(organizer, rally)
    screen.locator(".winners").wait_for(state="attached")
    for _ in range(3):  # to the scene, to the last prize, to the one before
        screen.keyboard.press("ArrowRight")
    expect(screen.locator(".spotlight")).to_contain_text("Driver 5")
    expect(screen.locator("#live").get_by_text("Driver 4")).to_be_hidden()


def test_a_tie_of_thirty_fits_on_the_screen(visit, rally, olive, organizer):
    for number in range(1, 31):
        day.car(rally, **{f"Driver number {number}": 1})
        day.draw(rally, f"{number}A", "4 5")
    go_ahead(organizer, rally)
    screen = visit(url("big_screen", rally), TV, olive)
    expect(screen.get_by_text("Driver number 30")).to_be_in_viewport(ratio=1)
    assert screen.evaluate("document.documentElement.scrollHeight") == 1080


# The codes that show, and whether all is on the screen in type of a fortieth of its height or more.
ON_SHOW = """() => {
    const seats = [...document.querySelectorAll(".seats .who")].filter((one) => one.offsetParent);
    const large = seats.every((one) => parseFloat(getComputedStyle(one).fontSize) >= innerHeight / 40);
    const { scrollWidth, scrollHeight } = document.documentElement;
    const fits = scrollWidth <= innerWidth && scrollHeight <= innerHeight;
    return [seats.map((one) => one.firstElementChild.textContent), large && fits];
}"""


@pytest.mark.parametrize("size", [TV, {"viewport": {"width": 1280, "height": 720}}], ids=["1080", "720"])
def test_a_tie_of_120_turns_pages_while_the_cards_come(visit, rally, olive, organizer, size):
    codes = [f"{number}A" for number in range(1, 121)]
    name = "Bartholomew Featherstonehaugh-Cholmondeley"
    add_cars(rally, [NewCarFactory(hands={name: 1}) for _ in codes], by=OLIVE)
    for code in codes:
        day.draw(rally, code, "4 5")
    go_ahead(organizer, rally)
    screen = visit("/healthz", size, olive)
    screen.clock.install(time=0)
    screen.clock.pause_at(10)
    screen.goto(url("big_screen", rally))
    pages = int(screen.locator(".page-of").inner_text().split()[-1])
    shown = []
    for number in range(1, pages + 1):
        day.draw(rally, codes[-number], f"K {number + 1}", tie_break=1)
        screen.evaluate("htmx.trigger('#live', 'ask')")
        expect(screen.get_by_text(f"{number + 1} to beat")).to_be_attached()
        expect(screen.locator(".page-of")).to_have_text(f"Page {number} of {pages}")
        these, readable = screen.evaluate(ON_SHOW)
        assert readable
        shown += these
        screen.clock.run_for(8100)
    assert shown == codes
    expect(screen.locator(".page-of")).to_have_text(f"Page 1 of {pages}")

    deal_at_finish(rally, by=OLIVE, tie_break=1)
    screen.evaluate("htmx.trigger('#live', 'ask')")
    expect(screen.locator("[data-scene='tie-break 1']:not([data-waiting])")).to_be_attached()
    screen.clock.run_for(90_000)
    expect(screen.locator("[data-scene='tie-break 1'] .unseen")).to_have_count(0)
