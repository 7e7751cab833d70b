"""A monitor looks for a car by a name."""

from playwright.sync_api import expect

from tests import day


def test_a_name_is_found_without_its_accents_and_in_either_order(open_pass, rally, monitor):
    for name in ("Søren Dahl", "Renée Köhl", "Cy Park"):
        day.car(rally, **{name: 1})
    page = open_pass(monitor).page
    for typed, found in (("soren", "Søren Dahl"), ("kohl, renee", "Renée Köhl")):
        page.get_by_label("Car number").fill(typed)
        expect(page.locator(".rows .name")).to_have_text([found])
