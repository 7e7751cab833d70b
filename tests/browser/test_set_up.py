"""Setting an event up from its flyer, in a browser."""

from playwright.sync_api import expect

from rally.models import Rally
from tests.browser.chromium import PHONE
from tests.browser.organizer import Organizer
from tests.day import url
from tests.factories import RallyFactory


def test_the_time_zone_suggests_the_country_and_that_the_currency(visit, olive):
    olive = Organizer(visit("/new/", PHONE, olive, timezone_id="America/Toronto"))
    olive.sees("Country and currency: Canada, CAD")
    olive.unfold("Country and currency")
    olive.page.get_by_label("Country").select_option(label="Ireland")
    olive.sees("Country and currency: Ireland, EUR")
    olive.fill("Currency", "xxq")
    olive.fill("Name of the rally", "Hill ride")
    olive.fill("Date", "2027-04-04")
    olive.choose("Kind of event", "Horse ride")
    olive.press("Make the rally")
    olive.sees("XXQ is not a currency code")
    olive.fill("Currency", "gbp")
    olive.press("Make the rally")
    olive.sees("Sign in the first horse")
    assert Rally.objects.values_list("country", "currency", "time_zone").get() == (
        "IE",
        "GBP",
        "America/Toronto",
    )


def test_choosing_stamps_shows_what_a_missed_one_means_and_a_folded_slip_is_shown(visit, olive):
    run = RallyFactory(organizer=olive, game="poker")
    olive = Organizer(visit(url("house_rules", run), PHONE, olive))
    missed = olive.page.get_by_role("group", name="A missed checkpoint")
    expect(missed.get_by_label("Draw at the finish")).to_be_checked()
    olive.choose("What a checkpoint gives", "Stamps")
    expect(missed.get_by_label("The hand is out")).to_be_checked()
    olive.unfold("Some checkpoints")
    olive.fill("Stop 2", "9")
    olive.page.get_by_text("Some checkpoints").click()
    olive.press("Save")
    expect(olive.page.get_by_label("Stop 2", exact=True)).to_be_focused()
    olive.fill("Stop 2", "2")
    olive.press("Save")
    olive.sees("The rules are saved")
    run.refresh_from_db()
    assert (run.cards_per_stop, run.missed) == ([1, 2, 1, 1, 1], "out")


def test_filling_the_empty_row_brings_another_and_enter_sends_nothing_early(visit, rally, olive):
    olive = Organizer(visit(url("prizes", rally), PHONE, olive))
    spare = olive.page.get_by_role("group", name="Another prize")
    expect(spare).to_have_count(1)
    olive.set_prize(None, won_for="Judges’ award", name="Best of Show")
    olive.page.keyboard.press("Enter")
    expect(spare).to_have_count(2)
    olive.set_prize(None, won_for="3rd place", amount="5", sponsor="Hill Motors")
    assert rally.prizes.count() == 2
    olive.press("Save")
    olive.sees("3rd place: $5 from Hill Motors")
    olive.sees("Best of Show: the honour")
