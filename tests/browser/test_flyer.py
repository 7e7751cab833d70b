"""The flyer in a browser. `test_printing` has it on paper."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rally.flyer.sponsors import save_sponsor
from rally.models import Flyer
from rally.registration.registering import set_registration
from rally.web.ticket_links import ticket_path
from tests.browser.chromium import PHONE, TV
from tests.browser.test_accessibility import DOUBLE_THE_TEXT, TOO_WIDE
from tests.day import OLIVE, url
from tests.rally.flyer import samples

# axe can't judge text on a gradient, so each gives way to the colour that is declared behind it.
FLATTEN = "for (const one of document.querySelectorAll('*')) one.style.backgroundImage = 'none'"


def too_faint(page):
    page.evaluate(FLATTEN)
    found = Axe().run(page, options={"runOnly": ["color-contrast"]}).response
    assert found["passes"]
    return [node["html"][:80] for one in found["violations"] for node in one["nodes"]]


@pytest.mark.parametrize("colour", ["#ffffff", "#ffff00", "#777777", "#ff0000", "#000000"])
def test_the_worst_colours_keep_the_contrast(visit, rally, olive, tied, colour):
    samples.fill(rally, colour)
    set_registration(rally, by=OLIVE, open=True)
    page = visit("/healthz", user=olive)
    names = ("register", "rules", "big_screen", "front_page")
    for address in (ticket_path(rally, "1A"), *(url(name, rally) for name in names)):
        page.goto(address)
        assert page.evaluate("getComputedStyle(document.body).getPropertyValue('--banner')").strip() == colour
        assert too_faint(page) == [], address
    # The control: a faint heading on the banner is noticed.
    page.evaluate("document.querySelector('h1').style.opacity = 0.1")
    assert too_faint(page)


def test_too_much_of_everything_fits_a_phone_with_large_text(visit, rally, olive, player):
    samples.overfill(rally)
    page = visit("/healthz", PHONE, olive)
    for address in (url("front_page", rally), url("edit_flyer", rally), ticket_path(rally, "1A")):
        page.goto(address)
        assert not page.evaluate(f"{DOUBLE_THE_TEXT}; {TOO_WIDE}"), address


def test_a_colour_is_tried_at_once_and_a_huge_picture_is_kept_back(visit, rally, olive):
    page = visit(url("edit_flyer", rally), user=olive)
    page.get_by_label("About the day").fill("Come along")
    for swatch, masthead in (("Navy", "rgb(20, 52, 107)"), ("Racing green", "rgb(18, 64, 47)")) * 2:
        page.get_by_role("button", name=swatch).click()
        expect(page.locator(".masthead")).to_have_css("background-color", masthead)
    page.get_by_role("button", name="Red").click()
    huge = {"name": "huge.jpg", "mimeType": "image/jpeg", "buffer": bytes(11 * 1024**2)}
    page.get_by_label("A photograph").set_input_files(huge)
    expect(page.get_by_text("larger than 10 MB")).to_be_visible()
    page.get_by_role("button", name="Save the flyer").click()
    expect(page.get_by_text("The flyer is saved")).to_be_visible()
    assert (Flyer.of(rally).description, Flyer.of(rally).colour) == ("Come along", "#c1121f")


def test_sponsors_take_turns_on_the_big_screen(visit, rally, olive):
    names = [f"Shop {number}" for number in range(7)]
    for name in names:
        save_sponsor(rally, name, by=OLIVE)
    page = visit("/healthz", TV, olive)
    page.clock.install()
    page.goto(url("big_screen", rally))
    shown = page.locator(".sponsors li:visible")
    expect(shown).to_have_text(names[::2])
    page.clock.fast_forward(8000)
    expect(shown).to_have_text(names[1::2])
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
