"""Two organizers have the same page open."""

from playwright.sync_api import expect

from rally.setup import change_settings
from tests.browser import chromium
from tests.day import OLIVE, url
from tests.factories import MemberFactory


def save(page, typed):
    for label, text in typed.items():
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name="Save").click()


def test_two_people_on_details_lose_nothing_and_are_told_of_a_clash(visit, rally, olive):
    change_settings(rally, {"waiver": "I drive at my own risk.\nMy car is insured."}, by=OLIVE)
    laptop = visit(url("details", rally), user=olive)
    phone = visit(url("details", rally), chromium.PHONE, MemberFactory(rally=rally).user)

    save(
        laptop, {"Club": "Hill Club", "Where it starts": "The green", "What drivers sign": "At my own risk."}
    )
    expect(laptop.get_by_text("The details are saved.")).to_be_visible()
    save(phone, {"Club": "Dale Club", "Where it finishes": "The Old Mill Inn"})
    expect(phone.get_by_text("This was changed meanwhile. It is now “Hill Club”.")).to_be_visible()
    expect(phone.get_by_text("This was changed meanwhile")).to_have_count(1)
    expect(phone.get_by_label("Club")).to_have_value("Dale Club")
    expect(phone.get_by_label("Where it starts")).to_have_value("The green")

    save(phone, {})
    expect(phone.get_by_text("The details are saved.")).to_be_visible()
    rally.refresh_from_db()
    assert (rally.club, rally.place, rally.finish_address) == ("Dale Club", "The green", "The Old Mill Inn")
    assert rally.waiver == "At my own risk."
