"""What every page is held to."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rally.models import Role
from tests.browser.chromium import PHONE
from tests.browser.pages import every_page
from tests.every_url import BusyRally
from tests.factories import PassFactory

# A phone's browser widens its window to fit whatever sticks out, so the window's width won't do.
TOO_WIDE = "document.documentElement.scrollWidth > 360"
DOUBLE_THE_TEXT = "document.documentElement.style.fontSize = '200%'"
MOVING = """[...document.querySelectorAll('*')].some((element) => {
    const style = getComputedStyle(element);
    return style.animationName !== 'none' || parseFloat(style.transitionDuration) > 0;
})"""


def test_no_page_has_a_serious_finding_scrolls_sideways_or_moves_when_asked_not_to(visit, rally, olive):
    browsers = {
        staff: visit("/", PHONE, olive if staff else None, reduced_motion="reduce") for staff in (False, True)
    }
    faults, seen = [], 0
    for label, address, staff in every_page(BusyRally(rally, olive)):
        page = browsers[staff]
        page.goto(address)
        seen += 1
        for found in Axe().run(page).response["violations"]:
            if found["impact"] in ("serious", "critical"):
                faults.append((label, found["id"], found["nodes"][0]["html"][:100]))
        checks = {"moves": MOVING, "too wide": TOO_WIDE, "too wide at 200%": f"{DOUBLE_THE_TEXT}; {TOO_WIDE}"}
        faults += [(label, fault) for fault, check in checks.items() if page.evaluate(check)]
    assert faults == []
    assert seen > 80
    # The control: a page that does stick out is noticed.
    assert page.evaluate(f"document.querySelector('main').style.minWidth = '400px'; {TOO_WIDE}")


def test_the_desk_works_by_keyboard_alone(visit, rally):
    page = visit(PassFactory(rally=rally, name="Des", role=Role.DESK).get_absolute_url())
    keys = page.keyboard

    def tab_to(label):
        for _ in range(20):
            keys.press("Tab")
            if page.get_by_label(label).first.evaluate("field => field === document.activeElement"):
                return
        raise AssertionError(f"Tab never reached {label}")

    for driver in ("Ann Lee", "Bob Roy"):
        expect(page.get_by_label("Driver’s name")).to_be_focused()
        keys.type(driver)
        for key in ("Tab", "ArrowRight", "ArrowRight"):
            keys.press(key)
        tab_to("signed on paper")
        keys.press("Space")
        tab_to("Cash handed over")
        keys.type("20")
        expect(page.get_by_role("status")).to_contain_text("Change: $15")
        keys.press("Enter")
        expect(page.get_by_role("link", name="Next car")).to_be_focused()
        keys.press("Enter")
    assert [(car.players.get().hands, car.lacks) for car in rally.cars.all()] == [(3, []), (3, [])]
