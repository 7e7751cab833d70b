import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.conf import settings
from playwright.sync_api import expect

from rally.route.course import Course
from rally.route.editing import upload_gpx
from rally.route.marking import mark_stops
from tests.browser.chromium import PHONE
from tests.day import OLIVE, url
from tests.factories import RallyFactory
from tests.rally.route.files import DRIVE, SECOND_DRIVE, plain_picture
from tests.servers import Server, url_of_test_database


def test_the_organizer_ticks_one_checkpoint_and_clicks_another_and_players_see_both_without_tiles(
    server, visit, olive, rally
):
    page = visit(url("edit_route", rally), user=olive)
    file = DRIVE.replace(b"Cider mill", b"&lt;b&gt;Mill")
    page.get_by_label("Route file").set_input_files({"name": "a.gpx", "mimeType": "text/xml", "buffer": file})
    page.get_by_role("button", name="Save the route").click()
    page.get_by_label("<b>Mill").check()
    expect(page.get_by_role("radio", name="Checkpoint 2")).to_be_checked()
    page.locator("#map").click()
    expect(page.locator("#map .pin")).to_have_text(["S", "2", "F"])
    page.get_by_role("button", name="Save the places").click()
    expect(page.get_by_text("The places are saved")).to_be_visible()
    assert Course(rally).stops[2].point == pytest.approx((44.1, -72), abs=0.002)

    phone = visit(url("route", rally), PHONE)
    expect(phone.locator(".sketch text")).to_have_text(["S", "1", "2", "F"])
    expect(phone.locator(".sketch image[href]")).to_have_count(0)
    phone.get_by_text("Larger map").click()
    expect(phone.locator("#map path.road")).to_be_attached()
    phone.get_by_title("Checkpoint 1").click()
    expect(phone.locator(".leaflet-popup")).to_have_text("Checkpoint 1: <b>Mill")


def test_nothing_typed_or_ticked_is_lost_and_each_tick_goes_where_it_was_meant(server, visit, olive, rally):
    def save():
        page.get_by_role("button", name="Save the places").click()
        expect(page.get_by_text("The places are saved")).to_be_visible()
        return [stop.place for stop in Course(rally).stops[1:-1]]

    upload_gpx(rally, DRIVE, by=OLIVE)
    page = visit(url("edit_route", rally), user=olive)
    page.get_by_label("Directions").press_sequentially("Left")
    page.once("dialog", lambda question: question.dismiss())
    page.get_by_text("Larger map").click()
    page.get_by_text("Mark the checkpoints").click()
    expect(page.get_by_role("radio", name="Checkpoint 1")).to_be_checked()
    assert Course(rally).steps == ["Left"]
    page.get_by_role("checkbox", name="Old bridge").check()
    page.get_by_role("checkbox", name="Cider mill").check()
    assert save() == ["Cider mill", "Old bridge"]

    page.goto(url("place_stops", rally))
    page.get_by_role("radio", name="Checkpoint 2").check()
    page.get_by_role("checkbox", name="My house").check()
    expect(page.get_by_role("checkbox", name="Old bridge")).not_to_be_checked()
    assert save() == ["Cider mill", "My house"]

    upload_gpx(rally, SECOND_DRIVE, by=OLIVE)
    page.goto(url("place_stops", rally))
    page.get_by_role("checkbox", name="Ford").check()
    page.get_by_role("button", name="Save the places").click()
    expect(page.get_by_text("Which checkpoint is Ford for?")).to_be_visible()
    page.get_by_role("radio", name="Checkpoint 2").check()
    assert save() == ["Cider mill", "Ford"]


@pytest.fixture
def tile_server():
    """Stands in for the real one, and notes whom each request says it is for."""
    referrers = []

    class Tiles(BaseHTTPRequestHandler):
        def do_GET(self):
            referrers.append(self.headers["Referer"])
            self.send_response(200)
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(plain_picture())

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Tiles) as tiles:
        threading.Thread(target=tiles.serve_forever).start()
        yield f"http://127.0.0.1:{tiles.server_port}/{{z}}/{{x}}/{{y}}.png", referrers
        tiles.shutdown()


def test_the_tile_server_is_told_the_origin_and_never_the_path(server, visit, rally, tile_server):
    address, referrers = tile_server
    upload_gpx(rally, DRIVE, by=OLIVE)
    mark_stops(rally, {}, Course(rally).waypoints[:1], by=OLIVE)
    same = {"DATABASE_URL": url_of_test_database(), "CARDRALLY_SECRET_KEY": settings.SECRET_KEY}
    with Server(CARDRALLY_TILE_URL=address, **same) as tiled:
        page = visit(tiled.url + url("route", rally))
        expect(page.locator(".sketch image:not([href])")).to_have_count(0)
        assert referrers
        page.get_by_text("Larger map").click()
        expect(page.locator(".leaflet-tile-loaded").first).to_be_visible()
        page.close()
    assert set(referrers) == {f"{tiled.url}/"}


def test_a_shop_walk_is_typed_from_the_keyboard_and_a_new_shop_gets_its_pin(server, visit, olive):
    walk = RallyFactory(organizer=olive, game="poker", travel="foot")
    page = visit(url("place_stops", walk), user=olive)
    page.get_by_label("Posters everywhere").check()
    for number, zone in enumerate(page.locator(".zone").all(), start=1):
        zone.get_by_label("Name").first.fill(f"Bakery {number}")
        zone.get_by_text("Add another place").click()
        expect(zone.get_by_label("Name").nth(1)).to_be_focused()
        for shop in "Florist", "Books":
            page.keyboard.type(f"{shop} {number}\n{number} Main St\n\n")
    page.get_by_role("radio", name="Checkpoint 5c: Books 5").check()
    page.locator("#map").click()
    page.get_by_role("button", name="Save the places").click()
    expect(page.get_by_text("The places are saved")).to_be_visible()
    assert [stop.site.has_poster for stop in Course(walk).checkpoints] == [True] * 15
    assert [(pin.title, pin.address) for pin in Course(walk).pins] == [
        ("Checkpoint 5c: Books 5", "5 Main St")
    ]
