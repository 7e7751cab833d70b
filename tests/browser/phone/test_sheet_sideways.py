"""The check sheet on a phone that is held sideways."""

from playwright.sync_api import expect

from tests import day
from tests.browser.chromium import PHONE
from tests.factories import PassFactory, RallyFactory


def test_the_poker_keypad_the_slot_and_confirm_are_all_in_sight(open_pass, olive):
    rally = RallyFactory(organizer=olive, game="poker", max_hands=5, cards_per_stop=[2, 3])
    day.car(rally, Ann=1, Bob=2)
    sheet = open_pass(
        day.Phone(PassFactory(rally=rally, name="Mona", checkpoint=1)),
        size=PHONE | {"viewport": {"width": 740, "height": 320}},
    )
    page = sheet.page

    def all_in_sight(*parts):
        for part in (".bar", ".keypad", ".foot", *parts):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollHeight") == 320

    sheet.open(1)
    for card in ("KH", "2S", "3D", "4C", "5H", "6S"):
        all_in_sight(".slot[aria-current]")
        sheet.tap(card)
    sheet.tap("7D")
    all_in_sight(".advice .notice")
    sheet.confirm()
    sheet.open_card("1A", 1)
    all_in_sight(".change")
