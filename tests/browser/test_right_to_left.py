"""A Hebrew or Arabic name must not pull the code or number beside it out of place."""

from playwright.sync_api import expect

from rally.setup import change_settings
from tests import day
from tests.day import OLIVE, url
from tests.factories import CarFactory

DAVID, LAYLA = "דוד כהן", "ليلى حداد"

# Digits that are drawn to the left of a right-to-left letter just before them, on the same line.
_DISPLACED = """() => {
  const found = [], texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  let letter = null;
  while (texts.nextNode()) {
    const text = texts.currentNode;
    for (const { 0: sign, index } of text.data.matchAll(/[\\p{L}0-9]/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + 1);
      const box = range.getBoundingClientRect();
      if (letter && /[0-9]/.test(sign) && Math.abs(box.top - letter.top) < 9 && box.left < letter.left)
        found.push(text.data);
      letter = box.width && /[\\u0590-\\u06ff]/.test(sign) ? box : null;
    }
  }
  return found;
}"""


def test_codes_and_numbers_stay_whole_on_pages_and_paper(visit, rally, olive):
    change_settings(rally, {"name": "ראלי האביב"}, by=OLIVE)
    CarFactory(rally=rally, number=7, hands={DAVID: 2, LAYLA: 1}, description="סובארו")
    day.draw(rally, "7A", "4 5", "K 2")
    page, displaced = visit("/healthz", user=olive), {}
    for address in [url(name, rally) for name in ("leaderboard", "cars", "log")] + [
        url("print_sheet", rally, "all")
    ]:
        page.goto(address)
        assert DAVID in page.get_by_role("main").inner_text()
        displaced[address] = page.evaluate(_DISPLACED)
    assert not any(displaced.values()), displaced


def test_a_name_that_arrives_on_a_live_page_is_kept_apart_too(visit, rally, olive):
    page = visit(url("leaderboard", rally), user=olive)
    day.car(rally, number=7, **{DAVID: 1})
    day.draw(rally, "7A", "4 5")
    expect(page.get_by_role("link", name=DAVID)).to_be_visible()
    assert not page.evaluate(_DISPLACED)
