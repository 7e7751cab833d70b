import pytest

from tests import day
from tests.browser.phone.firefox import PATH, firefox
from tests.browser.phone.handset import counting, until

pytestmark = [
    pytest.mark.browser,
    pytest.mark.slow,
    pytest.mark.skipif(not PATH, reason="It needs Firefox: `apt install firefox-esr`, or set FIREFOX."),
]


@pytest.mark.parametrize("origin", ["plain", "secure"])
def test_cards_recorded_with_no_signal_outlast_a_restart_and_go_once(relay, rally, monitor, origin, tmp_path):
    day.car(rally, Ann=2)
    day.car(rally, Bob=1)
    url = getattr(relay, origin) + monitor.held.get_absolute_url()
    with firefox(url, relay, tmp_path) as sheet:
        sheet.shows("#status", "All sent")
        assert sheet.run("isSecureContext") == (origin == "secure")
        if origin == "secure":
            until(lambda: sheet.run("Boolean(navigator.serviceWorker.controller)"))
        relay.signal = "none"
        sheet.record(1, "K", "9")
        sheet.shows("#status", "2 cards saved on this phone, waiting for signal")

    with firefox(url, relay, tmp_path) as sheet:
        sheet.record(2, "A")
        sheet.shows("#status", "3 cards saved on this phone, waiting for signal")
        assert counting(rally) == {}
        relay.signal = "good"
        sheet.shows("#status", "All sent")
    assert counting(rally) == {"1A": "K 9", "2A": "A"}
    assert rally.draws.count() == 3
