"""Every form acts once when it is sent twice, and none can be added without coming here."""

import pytest
from django.http import HttpResponse
from django.urls import path

from cardrally import urls
from rally.forms.editing import RECORD
from rally.models import Stage
from rally.stages import move_to
from rally.views import money
from tests.day import OLIVE, Phone, url
from tests.every_url import WHO_MAY, url_patterns
from tests.factories import DrawFactory, PassFactory
from tests.forms import scenes
from tests.forms.every_form import ONLY_READ, PRESSES, WITHOUT_A_PAGE
from tests.forms.sending import changed_since, changes_of_two_presses, stored
from tests.forms.stale import EDITS
from tests.forms.visitor import TAP_ROUTES, known_buttons_on


@pytest.mark.parametrize("name", PRESSES)
def test_a_form_sent_twice_acts_once(visitor, name):
    button, client, typed = visitor.come_to(name)
    if button.shows(RECORD):
        assert button.route in {edit.route for edit in EDITS}, "Add it to tests/forms/stale.py."
    elif not PRESSES[name].suggests:
        boxes = [
            one for one in button.form.controls if one.kind in ("text", "textarea", "number", "date", "time")
        ]
        assert not any(one.value for one in boxes), "A form that shows stored values is an EditForm."
    first, second = changes_of_two_presses(button, client, typed)
    assert (bool(first), second) == (PRESSES[name].stores, set())


@pytest.mark.parametrize("name", WITHOUT_A_PAGE.split())
def test_a_request_that_no_page_makes_acts_once_too(visitor, monkeypatch, name):
    busy, owner, draw = visitor.busy, visitor.owner, DrawFactory(player="3A")
    prize = busy.rally.prizes.first()
    if name == "api_tokens":
        ride = scenes.a_token_ride(busy)
        move_to(ride, Stage.ROAD, by=OLIVE)
        monkeypatch.setattr(busy, "rally", ride)
        monkeypatch.setattr(busy, "dealer", Phone(PassFactory(rally=ride)))
    send = {
        "api_back": lambda: busy.dealer.post("back", car=1, back=True),
        "api_tokens": lambda: busy.dealer.post(
            "tokens", car=1, counts=[{"player": "1A", "hand": 1, "tokens": 1}]
        ),
        "check_in": lambda: owner.post(url(name, busy.rally, 4)),
        "api_draws": lambda: busy.monitor.post("draws", draws=[draw]),
        "api_close": lambda: busy.monitor.post("close", ids=[]),
        "open_sheet": lambda: owner.get(url(name, busy.rally, 1)),
        "remove_prize": lambda: owner.post(url(name, busy.rally, prize.pk)),
        "remove_gpx": lambda: owner.post(url(name, busy.rally)),
    }[name]
    versions = []
    for _ in range(3):
        busy.rally.refresh_from_db()
        versions.append(busy.rally.version)
        send()
    assert versions[0] < versions[1] == versions[2]


def unknown_routes():
    pressed = {name.partition(":")[0] for name in PRESSES}
    known = {*pressed, *TAP_ROUTES, *ONLY_READ.split(), *WITHOUT_A_PAGE.split()}
    return {pattern.name for pattern in url_patterns()} - known


def test_every_route_is_known():
    assert unknown_routes() == set()


def test_the_routes_that_only_read_store_nothing(visitor):
    before = stored()
    for name, address in visitor.addresses:
        if name in ONLY_READ.split() and name != "download_backup":  # it can't see into this transaction
            visitor.owner.post(address)
    assert changed_since(before) == set()


def open_every_page(visitor, by):
    for name, address in visitor.addresses:
        if name != "download_backup" and (by == "owner" or "public" in WHO_MAY[name]):
            known_buttons_on(visitor.clients[by].get(address))


@pytest.mark.parametrize(("by", "published"), [("owner", False), ("owner", True), ("stranger", False)])
def test_every_button_on_every_page_is_known(visitor, by, published):
    if published:
        scenes.published(visitor.busy)
    open_every_page(visitor, by)


def test_a_new_route_is_noticed(monkeypatch, settings):
    monkeypatch.setattr(
        urls, "urlpatterns", [*urls.urlpatterns, path("raffle/", HttpResponse, name="raffle")]
    )
    settings.ROOT_URLCONF = urls.__name__  # setting it empties Django's cache of the routes
    assert unknown_routes() == {"raffle"}


def test_a_new_form_on_an_old_page_is_noticed(visitor, monkeypatch):
    form = '<form method="post"><button>Empty the box</button></form>'
    monkeypatch.setattr(money, "render", lambda *_: HttpResponse(form))
    visitor.addresses = [(name, address) for name, address in visitor.addresses if name == "money"]
    with pytest.raises(AssertionError, match="money: Empty the box"):
        open_every_page(visitor, "owner")


@pytest.mark.parametrize("name", ["invite: Make the link", "try_demo: Try a demo rally"])
def test_without_its_key_a_form_is_seen_to_act_twice(visitor, name):
    button, client, typed = visitor.come_to(name)
    assert all(changes_of_two_presses(button, client, {**typed, "once": ""}))
