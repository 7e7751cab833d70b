from dataclasses import replace

import pytest

from scoring.choices import Wins
from scoring.errors import BadInput
from scoring.games import DICE_RUN
from scoring.report import as_json
from scoring.result import score
from scoring.rules import Prize, PrizeKind, preset
from scoring.rules_file import read_rules, write_rules
from scoring.sheet_reader import read_sheet

HEADER = "Player,Checkpoint 1,Checkpoint 2,Tie-break\n"


def scored(rows, **changes):
    entries, rules = read_sheet(
        (HEADER + rows).encode(), replace(preset(DICE_RUN), **changes), fit_rules=True
    )
    return as_json(score(entries, rules))


def places(result):
    return [(one["place"], one["player"], one["hands"]) for one in result["standings"]]


def test_the_highest_total_wins_or_the_lowest_if_the_club_says_so():
    rows = "Ann,1 2 3,1 1 1\nBob,3 5 6,6 6 6\nCy,4 4 4,2 2 2\nCy,6 6 5,1 1 1\n"
    assert places(scored(rows)) == [(1, "Bob", [32]), (2, "Cy", [18, 20]), (3, "Ann", [9])]
    assert places(scored(rows, wins=Wins.LOW)) == [(1, "Ann", [9]), (2, "Cy", [18, 20]), (3, "Bob", [32])]


@pytest.mark.parametrize(("wins", "worst"), [(Wins.HIGH, "Ann"), (Wins.LOW, "Cy")])
def test_the_worst_hand_is_at_the_other_end(wins, worst):
    result = scored("Ann,1,1\nBob,3,3\nCy,6,6\n", wins=wins, prizes=(Prize(PrizeKind.WORST, amount=500),))
    assert [one["player"] for one in result["standings"] if one["prize"]] == [worst]


def test_a_roll_off_has_the_last_checkpoints_dice_and_one_roll_for_each_tied_hand():
    road = "Ann,6,3 3 3\nAnn,5,4 3 3\nBob,3,4 4 4\n"
    assert scored(road)["to_draw"] == [
        {"player": "Ann", "tie_break": 1, "hands": 2},
        {"player": "Bob", "tie_break": 1, "hands": 1},
    ]
    rolled = road + "Ann,,1 1 1,1\nAnn,2 2 2,,1\nBob,2,2 3,1\n"
    assert [one["player"] for one in scored(rolled)["standings"]] == ["Bob", "Ann"]
    low = scored(rolled, wins=Wins.LOW)
    assert (low["settled"], low["standings"][0]["player"]) == (True, "Ann")


def test_a_hand_that_lacks_a_die_is_not_ranked():
    result = scored("Ann,6 6,6\nBob,1 1,1 1\nCy,6 6,-\n")
    assert places(result) == [(1, "Bob", [4]), (None, "Ann", [None]), (None, "Cy", [None])]
    assert result["missing"] == [{"player": "Ann", "hand": 1, "checkpoint": 2}]


def test_a_hand_may_hold_140_dice():
    header = "Player," + ",".join(f"Checkpoint {n}" for n in range(1, 21))
    sheet = f"{header}\nAnn," + ",".join(["6 6 6 6 6 6 6"] * 20)
    assert as_json(score(*read_sheet(sheet.encode(), preset(DICE_RUN), fit_rules=True)))["standings"][0][
        "hands"
    ] == [840]


@pytest.mark.parametrize("cell", ["3 5 6", '"3, 5, 6"', "three FIVE six", "⚂ ⚄ ⚅", "3.0  5 6"])
def test_dice_as_people_write_them(cell):
    assert places(scored(f"Ann,{cell},1\n")) == [(1, "Ann", [15])]


@pytest.mark.parametrize(("cell", "named"), [("3 7 6", "7"), ("0", "0"), ("K", "K"), ("14", "14")])
def test_what_is_not_on_a_die_is_named_with_its_row(cell, named):
    with pytest.raises(BadInput, match=f'Row 3, Checkpoint 2: "{named}" is not on a die. Write 1 to 6'):
        scored(f"Ann,1,1\nBob,1,{cell}\n")


def test_the_rules_file_keeps_the_direction():
    rules = replace(preset(DICE_RUN), wins=Wins.LOW)
    assert read_rules(write_rules(rules).encode()) == rules
    assert read_rules(b'{"game": "dice"}').wins == Wins.HIGH


@pytest.mark.parametrize(
    ("game", "name", "choice"),
    [
        ("dice", "missed", "short"),
        ("dice", "ties", "high_card"),
        ("dice", "extra", "add"),
        ("dice", "repeats", "redraw"),
        ("dice", "five_of_a_kind", "below_royal_flush"),
        ("poker", "wins", "low"),
        ("baccarat", "wins", "low"),
    ],
)
def test_a_rule_that_the_game_doesnt_have_is_refused(game, name, choice):
    with pytest.raises(BadInput, match=f'{name}: "{choice}" is not a rule of a {game}'):
        read_rules(f'{{"game": "{game}", "{name}": "{choice}"}}'.encode())
