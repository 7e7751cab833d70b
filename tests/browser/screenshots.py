"""The manual's pictures, of a made-up rally. `bin/screenshots` runs this; the test suite doesn't."""

from io import BytesIO

from django.templatetags.static import static
from PIL import Image
from playwright.sync_api import expect

from checkpoints.standings import compute_standings
from finish.readiness import readiness
from finish.settling import go_ahead
from rally.models import Stage
from rally.setup import change_checkpoint, change_settings
from rally.stages import move_to
from tests import day
from tests.browser.chromium import LAPTOP, PHONE
from tests.browser.organizer import Organizer
from tests.browser.sheet import Sheet
from tests.day import OLIVE, url
from tests.factories import PassFactory
from tests.servers import ROOT

CARS = [
    {"Ann Lee": ["7 8", "K 9", "4 5"]},
    {"Bob Roy": ["A 8", "Q 3"], "Bea Roy": ["6 2"]},
    {"Cy Park": ["3 3", "10 7", "J 2", "5 ?"]},
    {"Hélène Ito": ["2 7"]},
    {"Gus Bell": ["9 9", "4 K"]},
    {"Ivy Dunn": ["6 3", "8 8"]},
    {"Sam Okafor": ["5 ?", "Q ?", "2 ?"]},
]
SHARP_PHONE = PHONE | {"device_scale_factor": 2}


def save(page, name):
    page.screenshot(path=ROOT / f"docs/images/{name}.png", animations="disabled")


def test_take_the_pictures(visit, rally, olive):
    change_settings(rally, {"finish_address": "The Old Mill Inn", "organizer_phone": "555-0100"}, by=OLIVE)
    for checkpoint, place in zip(rally.checkpoints.all(), ("Cider mill", "Old bridge"), strict=True):
        change_checkpoint(checkpoint, {"place": place}, by=OLIVE)
    for people in CARS:
        car = day.car(rally, **{name: len(hands) for name, hands in people.items()})
        for player in car.players.all():
            day.draw(rally, player.code, *people[player.name])
    move_to(rally, Stage.ROAD, by=OLIVE)
    day.Phone(PassFactory(rally=rally, name="Mona", checkpoint=1)).post("close", ids=[])

    sheet = Sheet(visit(PassFactory(rally=rally, name="Max", checkpoint=2).get_absolute_url(), SHARP_PHONE))
    sheet.wait_all_sent()
    sheet.open(7)
    sheet.tap("4", "K")
    save(sheet.page, "check-sheet")
    save(visit(day.ticket(rally, "1A"), SHARP_PHONE), "ticket")
    save(visit(url("home", rally), SHARP_PHONE, olive), "home")
    save(visit(url("leaderboard", rally), LAPTOP, olive), "leaderboard")

    desk = Organizer(visit(url("sign_in", rally), {"viewport": {"width": 1280, "height": 1120}}, olive))
    desk.fill("Driver’s name", "Rosa Quinn")
    desk.choose("Driver’s hands", "3")
    desk.fill("Passenger’s name", "Vic Quinn")
    desk.choose("Passenger’s hands", "1")
    desk.fill("Cash handed over", "10")
    desk.page.get_by_label("signed on paper").check()
    desk.sees("Change: $2")
    save(desk.page, "sign-in")

    seen = readiness(rally, compute_standings(rally)).fingerprint
    go_ahead(rally, seen=seen, reason="We have waited long enough", by=OLIVE)
    for code, hands in {"1A": ["K 6", "2 3"], "2A": ["5 3"], "4A": ["9 4"]}.items():
        day.draw(rally, code, *hands, tie_break=1)
    screen = visit(url("big_screen", rally), {"viewport": {"width": 1280, "height": 720}}, olive)
    expect(screen.get_by_text("8 to beat")).to_be_visible()
    save(screen, "big-screen")


def test_draw_the_icon_for_windows(visit):
    page = visit(static("base/icon.svg"), {"viewport": {"width": 256, "height": 256}})
    Image.open(BytesIO(page.screenshot(omit_background=True, caret="initial"))).save(
        ROOT / "windows/cardrally.ico"
    )
