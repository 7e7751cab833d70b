import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.phone.handset import Handset
from tests.browser.phone.relay import Relay
from tests.browser.sheet import Sheet


@pytest.fixture
def relay(server):
    with Relay(server) as relay:
        yield relay


@pytest.fixture
def open_pass(relay, visit):
    """`open_pass(monitor)` gives its sheet on a new phone, on plain http, once the list of cars is there."""

    def open_it(holder, script=None, size=PHONE):
        page = visit("about:blank", size)
        if script:
            page.context.add_init_script(script)
        page.goto(relay.plain + holder.held.get_absolute_url())
        expect(page.get_by_label("Car number")).to_be_visible()
        return Sheet(page)

    return open_it


@pytest.fixture
def handset(browser_type, browser_type_launch_args, relay, tmp_path):
    phone = Handset(browser_type, tmp_path / "profile")
    yield phone
    phone.close()
    assert not phone.errors
