"""Every page and sheet of a busy day speaks as its event does."""

import re

import pytest
from django.test import Client

from office.printing.sheets import SHEETS
from rally.setup import change_settings
from tests import day
from tests.browser.pages import every_page
from tests.day import OLIVE, url
from tests.events.club import text_of
from tests.every_url import BusyRally
from tests.factories import PassFactory, RallyFactory

OF_CARS = r"\b(cars?|drivers?|driv(es?|ing|en)|drove|MGB)\b"
# What is about no one rally, and where the way of travelling is chosen.
ELSEWHERE = re.compile(r"^/(?!run/|desk/|r/)|/setup/details/")


def found_in(text, pattern):
    return {
        text[max(one.start() - 30, 0) : one.end() + 20] for one in re.finditer(pattern, text, re.IGNORECASE)
    }


def sheets_of(rally):
    return [url("print_sheet", rally, sheet.key) for sheet in SHEETS]


@pytest.mark.parametrize(("travel", "signers"), [("motorcycles", "everyone"), ("foot", "nobody")])
def test_no_page_has_a_car_in_it(rally, olive, organizer, travel, signers):
    change_settings(rally, {"travel": travel, "signers": signers}, by=OLIVE)
    busy = BusyRally(rally, olive)
    rally.cars.update(description="")
    found, read = {}, 0
    for name, address, staff in every_page(busy):
        for one in sheets_of(rally) if name in ("print_sheet", "result_published") else [address]:
            if not ELSEWHERE.search(one):
                read += 1
                found[name, one] = found_in(text_of((organizer if staff else Client()).get(one)), OF_CARS)
    assert {page: words for page, words in found.items() if words} == {}
    assert read > 100


def test_a_dice_run_has_dice_and_no_cards(olive):
    run = RallyFactory(organizer=olive, game="dice", cards_per_stop=[2, 2], public_leaderboard=True)
    day.car(run, Ann=1, Bob=1, Cy=1)
    day.draw(run, "1A", "1 2 3 4")
    day.draw(run, "1B", "4 3 2 1")
    day.Phone(PassFactory(rally=run, checkpoint=1)).send("1A", 1, "6")
    organizer = day.signed_in(olive)
    with_dice = [url(name, run) for name in ("leaderboard", "results", "big_screen", "review", "rules")]
    with_dice += [url("player", run, "1A"), url("paper_grid", run, 1), day.ticket(run, "1A")]
    with_dice += [url("finish_desk", run) + "?car=1", url("print_sheet", run, "results")]
    others = "home ready tie_break result checkpoints log house_rules "
    others += "front_page route printing upload_sheet set_up"
    pages = {
        one: organizer.get(one)
        for one in (*with_dice, *sheets_of(run), *(url(n, run) for n in others.split()))
    }
    assert [one for one in with_dice if "pc-die" not in pages[one].text] == []
    assert [one for one, page in pages.items() if re.search(r"pc-(plain|[SHDC])\b", page.text)] == []
    found = {one: found_in(text_of(page), r"\bcards?\b(?! Rally)") for one, page in pages.items()}
    assert {page: words for page, words in found.items() if words} == {}


def test_exports_and_routes_stay_as_they_are(rally, organizer):
    day.car(rally, Ann=1)
    change_settings(rally, {"car_fee": 500}, by=OLIVE)
    names = ("roster", "charges", "treasurer", "payments", "check-sheet")
    before = [organizer.get(url("download", rally, name)).content for name in names]
    change_settings(rally, {"travel": "boats", "country": "DE"}, by=OLIVE)
    assert [organizer.get(url("download", rally, name)).content for name in names] == before


def test_the_reading_finds_a_car_where_there_is_one(rally, organizer):
    assert found_in(text_of(organizer.get(url("sign_in", rally))), OF_CARS)


@pytest.mark.parametrize("report", ["treasurer", "newsletter"])
def test_the_reports_write_dates_as_the_country_does(rally, organizer, report):
    change_settings(rally, {"country": "US"}, by=OLIVE)
    text = text_of(organizer.get(url(report, rally)))
    assert re.search(r"[A-Z][a-z]+ \d+, \d{4}", text)
    assert not re.search(r"\d [A-Z][a-z]+ \d{4}|As at ,", text)
