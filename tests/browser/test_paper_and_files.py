"""A typist who never looks up, and a file that is mended and chosen again."""

import pytest
from playwright.sync_api import expect

from tests import day
from tests.day import url


@pytest.fixture
def page(visit, rally, olive):
    day.car(rally, Ann=2)
    day.car(rally, Bob=1)
    return visit(url("paper_grid", rally, 1), user=olive)


def stored(rally):
    return list(rally.draws.order_by("code", "hand").values_list("code", "card", "state"))


def test_a_refused_line_waits_apart_while_the_next_ones_are_saved(page, rally):
    expect(page.get_by_label("A player’s code")).to_be_focused()
    page.keyboard.type("1a k 11\n")
    expect(page.locator("#refused")).to_contain_text("is not a card")
    page.keyboard.type("2a 5\n1a - 9\n")
    expect(page.locator("#typed li")).to_have_count(2)
    assert stored(rally) == [("1A", "9", "counted"), ("2A", "5", "counted")]

    refused = page.locator("#refused").get_by_role("textbox")
    expect(refused).to_have_value("1a k 11")
    refused.fill("1a k")
    page.keyboard.press("Enter")
    expect(page.locator("#typed li")).to_have_count(3)
    expect(page.locator("#refused li")).to_have_count(0)
    expect(page.get_by_label("A player’s code")).to_be_focused()
    assert rally.slots.count() == 3


def test_a_refused_line_goes_once_it_is_typed_anew(page):
    page.keyboard.type("1a k 11\n2a x\n001 k 9\n")
    expect(page.locator("#typed li")).to_have_count(1)
    expect(page.locator("#refused").get_by_role("textbox")).to_have_value("2a x")


def test_a_line_whose_answer_was_lost_is_sent_again_and_stored_once(page, rally):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/paper/line/", lose_the_answer, times=1)
    page.keyboard.type("1a k 9\n2a 5\n")
    expect(page.locator("#typed li")).to_have_count(2)
    assert stored(rally) == [("1A", "K", "counted"), ("1A", "9", "counted"), ("2A", "5", "counted")]


def test_a_line_typed_after_being_logged_out_is_kept(page, rally):
    page.context.clear_cookies(name="sessionid")
    page.keyboard.type("2a 5\n")
    expect(page.locator("#refused").get_by_role("textbox")).to_have_value("2a 5")
    assert not stored(rally)


@pytest.mark.parametrize(
    ("address", "wrong", "refusal", "mended", "button", "done"),
    [
        (
            "import_roster",
            "Name,Hands\nCy,9",
            "can’t have 9",
            "Name,Hands\nCy,2",
            "Import them",
            "1 person added",
        ),
        (
            "upload_sheet",
            "Player,Checkpoint 1\nAnn,11",
            "not a card",
            "Player,Checkpoint 1\nAnn,K",
            "Take the cards in",
            "The cards are in",
        ),
    ],
    ids=["roster", "check sheet"],
)
def test_a_mended_file_can_be_chosen_again_and_is_taken_as_previewed(
    visit, rally, olive, player, tmp_path, address, wrong, refusal, mended, button, done
):
    page, file = visit(url(address, rally), user=olive), tmp_path / "list.csv"
    for text, shown in ((wrong, refusal), (mended, button)):
        file.write_text(text)
        page.locator("[type=file]").set_input_files(file)
        expect(page.locator("#preview")).to_contain_text(shown)
    file.unlink()
    page.get_by_role("button", name=button).click()
    expect(page.get_by_role("main")).to_contain_text(done)
