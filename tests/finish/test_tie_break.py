import pytest

from tests import day
from tests.day import url
from tests.finish.pages import confirm, go_ahead
from tests.markup import said


def test_the_page_says_who_draws_how_many_hands_and_why(tied, organizer):
    assert "Ready to finish?" in organizer.get(url("tie_break", tied)).text
    page = said(go_ahead(organizer, tied))
    assert "For 1st place: 2 players, level on 9" in page
    assert "2 hands, because 2 of theirs made 9" in page
    assert "Cy" not in page


def test_it_moves_on_by_itself_until_the_prizes_are_settled(tied, organizer):
    go_ahead(organizer, tied)
    day.draw(tied, "1A", "3 4", "A A", tie_break=1)
    day.draw(tied, "2A", "K 7", tie_break=1)
    assert "Tie-break 2" in organizer.get(url("tie_break", tied)).text
    day.draw(tied, "1A", "2 2", tie_break=2)
    day.draw(tied, "2A", "2 3", tie_break=2)
    assert "The prizes are settled" in organizer.get(url("tie_break", tied)).text
    assert day.places(tied) == {"2A": (1, "$20"), "1A": (2, "$10"), "3A": (3, "")}


def test_the_computer_deals_a_whole_tie_break_and_a_second_tap_deals_no_more(tied, organizer):
    go_ahead(organizer, tied)
    for _ in range(2):
        organizer.post(url("deal_tie_break", tied, 1))
    assert list(tied.draws.filter(source="dealt").values_list("round", flat=True)) == [1] * 6


def test_a_tie_too_long_for_a_page_lists_those_still_to_draw_and_can_be_searched(rally, organizer):
    for number in range(1, 53):
        day.car(rally, **{f"Driver {number}": 1})
        day.draw(rally, f"{number}A", "4 5")
    go_ahead(organizer, rally)
    for code in ("1A", "2A"):
        day.draw(rally, code, "K 2", tie_break=1)
    page = organizer.get(url("tie_break", rally)).text
    assert (">52A Driver 52<" in page, ">1A Driver 1<" in page) == (True, False)
    assert "1 of 52 are shown" in organizer.get(url("tie_break", rally), {"q": "1"}).text


def test_nothing_is_dealt_before_the_organizer_has_gone_ahead(tied, organizer):
    organizer.post(url("deal_tie_break", tied, 1))
    assert not tied.draws.filter(source="dealt").exists()


def test_drawing_for_a_player_who_has_left_is_logged(tied, organizer):
    go_ahead(organizer, tied)
    organizer.post(url("mark_absent", tied, "2A"))
    assert tied.log.get(action="player has left").detail == "the organizer draws for them"
    assert "you draw for them" in organizer.get(url("tie_break", tied)).text


@pytest.fixture
def doors(field, organizer):
    for goods in ("a hamper", "a cap"):
        organizer.post(url("edit_prize", field), {"kind": "door", "goods": goods})
    go_ahead(organizer, field)
    return field


def test_door_prizes_are_drawn_in_any_order_once_each_and_go_to_different_players(doors, organizer):
    for title in ("Door prize 2", "Door prize 1", "Door prize 1", "Door prize 2"):
        organizer.post(url("draw_lot", doors), {"title": title})
    assert [entry.detail[:12] for entry in doors.log.filter(action="lot drawn")] == [
        "Door prize 1",
        "Door prize 2",
    ]
    assert doors.lot_winners.values("player").distinct().count() == 2


def test_a_lot_from_a_hat_is_typed_in_and_undone_only_with_a_reason(doors, organizer):
    organizer.post(url("lot_from_a_hat", doors) + "?title=Door prize 1", {"winner": "3"})
    undo = url("undo_lot", doors, doors.lot_winners.get(player__code="3A").pk)
    assert "Give a reason" in organizer.post(undo).text
    confirm(organizer, organizer.post(undo, {"reason": "misread the slip"}))
    assert not doors.lot_winners.exists()


def test_a_removed_door_prize_takes_its_lot_with_it(doors, organizer):
    organizer.post(url("draw_lot", doors), {"title": "Door prize 1"})
    confirm(organizer, organizer.post(url("remove_prize", doors, doors.prizes.get(goods="a hamper").pk)))
    assert not doors.lot_winners.exists()


def test_a_lot_for_worst_hand_is_drawn_again_if_a_correction_brings_someone_into_the_tie(field, organizer):
    organizer.post(url("edit_prize", field), {"kind": "worst", "goods": "a spoon"})
    for name, hand in {"Di": "K 3", "Ed": "2 2"}.items():
        day.draw(field, f"{day.car(field, **{name: 1}).number}A", hand)
    go_ahead(organizer, field)
    organizer.post(url("draw_lot", field), {"title": "Worst hand"})
    fields = {"card": "A", "player": "5A", "hand": 1, "reason": "misread"}
    confirm(
        organizer, organizer.post(url("mend_draw", field, field.draws.filter(code="5A").first().pk), fields)
    )
    (lot,) = organizer.get(url("tie_break", field)).context["result"].lots
    assert [one.entry.name for one in lot.candidates] == ["Cy", "Di", "Ed"]
