import json
from dataclasses import replace

import pytest

from scoring.choices import FiveOfAKind
from scoring.errors import BadInput
from scoring.hands import Entry, Hand, play
from scoring.report import as_json
from scoring.result import score
from scoring.rules import EXTRA, Extra, Prize, PrizeKind, Repeats, Rules, Ties
from scoring.rules_file import read_rules, write_rules
from scoring.sheet_reader import read_sheet
from scoring.sheet_writer import sheet_rows
from tests.scoring.scored import Scored, cells, entry, poker_rules

BIG_HANDS = {"five": "9S 9S 9H 9D 9C", "royal": "AS KS QS JS 10S", "straight": "2H 3H 4H 5H 6H"}


@pytest.mark.parametrize(
    ("choice", "order"),
    [
        (FiveOfAKind.BEST, "five royal straight four"),
        (FiveOfAKind.BELOW_ROYAL_FLUSH, "royal five straight four"),
        (FiveOfAKind.BELOW_STRAIGHT_FLUSH, "royal straight five four"),
    ],
)
def test_where_five_of_a_kind_ranks(choice, order):
    result = Scored(
        poker_rules(repeats=Repeats.STAND, five_of_a_kind=choice), **BIG_HANDS, four="AS AH AD AC KS"
    )
    assert list(result.places) == order.split()
    names = {one.entry.name: one.best.spelled_out for one in result.result.standings}
    assert names == {
        "five": "five of a kind, nines",
        "royal": "royal flush",
        "straight": "straight flush, six high",
        "four": "four of a kind, aces",
    }


def test_a_long_hand_with_both_plays_the_one_that_the_club_ranks_higher():
    hand, rules = Hand(1, cells("2H 3H 4H 5H 6H 6S 6D 6C 6S")), poker_rules(repeats=Repeats.STAND)
    assert play(hand, rules).name == "five of a kind"
    assert (
        play(hand, replace(rules, five_of_a_kind=FiveOfAKind.BELOW_STRAIGHT_FLUSH)).name == "straight flush"
    )


def swapping(text, *swaps, redraws=""):
    hand = Hand(1, cells(text), cells(redraws))
    for card, place in swaps:
        hand.buy(*cells(card), place)
    return play(hand, poker_rules(extra=Extra.SWAP, extra_cards=3))


def test_each_swap_takes_the_place_of_the_card_given_up_even_a_bought_one():
    played = swapping("2C 3D AS AH KS", ("4D", 1), ("AD", 2), ("AC", 1))
    assert (played.cells, played.set_aside) == (cells("AC AD AS AH KS"), cells("2C 3D 4D"))


def test_a_later_swap_that_repeats_a_card_is_redrawn_but_one_given_up_may_return():
    played = swapping("2C 3D AS AH KS", ("AD", 1), ("AD", 2), redraws="2C")
    assert (played.cells, played.owed) == (cells("AD 2C AS AH KS"), [])


def test_a_second_card_that_is_paid_for_is_owed():
    played = swapping("2C 3D AS AH KS", ("AD", 1), ("?", 2))
    assert (played.owed, played.name, [played.giving_up]) == ([(EXTRA, 2)], "three of a kind", cells("3D"))


HEADER = "Player," + ",".join(f"Checkpoint {n}" for n in range(1, 6)) + ",Extra card,Swapped card\n"


@pytest.mark.parametrize("given_up", ["1 2", "2C 3D", '"two of clubs, 2"'])
def test_several_swaps_share_their_cell_in_order(given_up):
    sheet = f"{HEADER}Ann,2C,3D,AS,AH,KS,AD AC,{given_up}\n".encode()
    entries, rules = read_sheet(sheet, poker_rules(), fit_rules=True)
    assert as_json(score(entries, rules))["standings"][0]["hands"] == ["four of a kind"]
    assert sheet_rows(entries, rules)[1][-2:] == ["AD AC", "1 2"]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("AD AC 5H,1 2 5", "Row 2, Extra card: this holds 3 cards, but the rules allow 2"),
        (",2C", "Row 2, Extra card: a card was swapped away, but none took its place"),
        ("AD AC,1", "Row 2, Swapped card: write the 2 cards that were given up"),
        ("AD AC,2C 2C", "Row 2, Swapped card: write the card that was given up"),
    ],
)
def test_swaps_that_dont_add_up(row, problem):
    with pytest.raises(BadInput, match=problem):
        read_sheet(
            f"{HEADER}Ann,2C,3D,AS,AH,KS,{row}\n".encode(), poker_rules(extra=Extra.SWAP, extra_cards=2)
        )


SPLIT = Rules(
    ties=Ties.SPLIT, prizes=(Prize(place=1, amount=2001, goods="a cup"), Prize(place=2, goods="wine"))
)


def test_level_players_split_the_cash_and_draw_for_the_goods():
    level = {"ann": "4 5", "bob": "K 9", "cy": "A 8"}
    before = Scored(SPLIT, **level, di="K 8")
    assert before.lots == {"1st place": [*level], "2nd place": [*level]}
    after = Scored(
        SPLIT, entry("ann", "4 5", lots={"2nd place"}), entry("bob", "K 9", lots={"1st place"}), cy="A 8"
    )
    assert after.prizes == {"ann": "$6.67 and wine", "bob": "$6.67 and a cup", "cy": "$6.67"}
    assert after.result.settled


def test_the_last_goods_go_to_the_last_level_player_without_a_lot():
    result = Scored(SPLIT, entry("ann", "4 5", lots=frozenset({"1st place"})), bob="K 9")
    assert (result.prizes, result.lots) == ({"ann": "$10.01 and a cup", "bob": "$10 and wine"}, {})


SHOW = Prize(PrizeKind.JUDGED, 1, goods="a trophy", name="Best + Loudest")
GIVEN = Rules(prizes=(Prize(amount=2000), SHOW, Prize(PrizeKind.DOOR, 1, goods="wine")))


def test_an_award_that_isnt_given_leaves_the_result_unsettled():
    result = Scored(replace(GIVEN, prizes=(SHOW,)), ann="4 5", bob="2 2").result
    assert (result.settled, as_json(result)["to_judge"]) == (False, ["Best + Loudest"])


def test_what_is_given_outright_stands_while_cards_are_missing_and_when_its_winner_is_late():
    late = entry("ann", "4 5", out="late", awarded=frozenset({"Award 1", "Door prize 1"}))
    assert Scored(GIVEN, late, bob="2 ?").prizes == {"ann": "a trophy and wine"}
    settled = Scored(GIVEN, late, bob="2 2", cy="A A")
    assert (settled.prizes, settled.lots) == ({"bob": "$20", "ann": "a trophy and wine"}, {})


def test_awards_survive_the_check_sheet_and_the_rules_file():
    entries = [Entry("Ann", [Hand(1, cells("4 5"))], awarded=frozenset({"Award 1", "Door prize 1"}))]
    sheet = "\n".join(",".join(map(str, row)) for row in sheet_rows(entries, GIVEN))
    again = read_sheet(sheet.encode(), read_rules(write_rules(GIVEN).encode()))
    assert as_json(score(*again)) == as_json(score(entries, GIVEN))
    assert as_json(score(*again))["standings"][0]["goods"] == ["a trophy", "wine"]


def test_a_rules_file_has_the_newer_settings_only_where_they_are_used():
    newer = {"extra_cards": 3, "five_of_a_kind": FiveOfAKind.BELOW_ROYAL_FLUSH}
    assert not json.loads(write_rules(poker_rules())).keys() & {*newer, "wins"}
    assert read_rules(write_rules(poker_rules(**newer)).encode()) == poker_rules(**newer)
