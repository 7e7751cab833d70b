import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rally.help import manual
from tests.browser.chromium import PHONE
from tests.browser.test_accessibility import DOUBLE_THE_TEXT, TOO_WIDE
from tests.day import url

BROKEN_PICTURE = "[...document.images].some((picture) => !picture.naturalWidth)"


def test_help_opens_at_the_pages_part_and_leaves_its_form_as_it_was(visit, rally, olive):
    page = visit(url("sign_in", rally), PHONE, olive)
    page.get_by_label("Driver’s name").fill("Ann Lee")
    with page.expect_popup() as opening:
        page.get_by_role("link", name="Help").click()
    helping = opening.value
    expect(helping.get_by_role("heading", name="Sign-in")).to_be_in_viewport()
    helping.get_by_role("link", name="any slip can be mended").click()
    expect(helping.get_by_role("heading", name="Mending an entry")).to_be_in_viewport()
    helping.get_by_role("link", name="All help").click()
    expect(helping.get_by_role("link", name="Playing in a rally")).to_be_visible()
    expect(page.get_by_label("Driver’s name")).to_have_value("Ann Lee")


def test_every_page_of_the_manual_passes_axe_fits_a_phone_and_shows_its_pictures(visit):
    page, faults = visit("/help/", PHONE), []
    for name in (name for name in manual.files() if name.endswith(".md")):
        page.goto(f"/help/{name}")
        found = Axe().run(page).response["violations"]
        faults += [(name, one["id"]) for one in found if one["impact"] != "minor"]
        checks = [BROKEN_PICTURE, TOO_WIDE, f"{DOUBLE_THE_TEXT}; {TOO_WIDE}"]
        faults += [(name, check) for check in checks if page.evaluate(check)]
    assert faults == []


@pytest.mark.parametrize("paper", ["Letter", "A4"])
@pytest.mark.parametrize(("name", "pages"), [("first-rally.md", 2), ("checklist.md", 1)])
def test_what_is_to_be_taken_along_fits_its_paper(visit, name, pages, paper):
    margins = dict.fromkeys(("top", "right", "bottom", "left"), "15mm")
    printed = visit(f"/help/{name}").pdf(format=paper, margin=margins)
    assert len(re.findall(rb"/Type /Page\b", printed)) == pages
