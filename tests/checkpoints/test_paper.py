import pytest

from checkpoints.drafts import Recorder
from checkpoints.models import Source
from checkpoints.paper import read_line, read_upload
from checkpoints.recording import record_draws
from scoring.errors import BadInput
from scoring.sheet_walk import Sheet
from tests import day
from tests.checkpoints.cards import card, counting, send
from tests.factories import RallyFactory


@pytest.fixture(autouse=True)
def others(rally, player):
    day.car(rally, **{"Zoë Núñez": 3, "Bob": 1})
    day.car(rally, Bob=1)


def record(rally, drafts):
    return [answer.status for answer in record_draws(rally, drafts, Recorder(day.OLIVE, Source.PAPER))]


@pytest.mark.parametrize("line", ["2a k 9 3", "\t002  K,9;3 \n", "2A king nine 03"])
def test_a_line_fills_a_players_hands_in_order(rally, line):
    record(rally, read_line(rally, 2, line))
    assert counting(rally, 2) == {"2A 1": "K", "2A 2": "9", "2A 3": "3"}


def test_a_dash_skips_a_hand(rally):
    record(rally, read_line(rally, 1, "2a - 9"))
    assert counting(rally) == {"2A 2": "9"}


def test_several_cards_at_a_stop_fill_one_hand_before_the_next(olive):
    rally = RallyFactory(organizer=olive, name="Poker run", game="poker", cards_per_stop=[2, 3])
    day.car(rally, Ann=2)
    drafts = read_line(rally, 1, "1a kh 10s 2c")
    assert [(one.hand, one.position, one.card) for one in drafts] == [
        (1, 1, "KH"),
        (1, 2, "10S"),
        (2, 1, "2C"),
    ]


def test_a_line_sent_twice_counts_once(rally):
    for _ in range(2):
        record(rally, read_line(rally, 1, "1a k"))
    assert [draw.state for draw in rally.draws.all()] == ["counted", "duplicate"]


def test_paper_and_a_phone_that_gets_through_later_agree(rally, monitor):
    record(rally, read_line(rally, 1, "1a k 9"))
    assert send(monitor, card("1A", 1, "K"), card("1A", 2, "6")) == ["duplicate", "held slot_taken"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "not a player’s code"),
        ("Ann k", '"Ann" is not a player’s code'),
        ("9a k", "There is no player 9A"),
        ("1a", "Type the cards"),
        ("1a - -", "Type the cards"),
        ("1a k 9 3", "That is 3 cards, but 1A Ann draws 2 here"),
        ("1a k 11", '"11" is not a card'),
    ],
)
def test_a_bad_line_says_why(rally, line, cause):
    with pytest.raises(BadInput, match=cause):
        read_line(rally, 1, line)


@pytest.mark.parametrize(
    "sheet",
    [
        b"Code,Hand,Checkpoint 2\n2A,2,9\n2A,1,K\n1A,1,\n",
        b"Player,Checkpoint 2\nzoe nunez,K\nZOE NUNEZ,9\n",
        b"Player,CP 2\n2,K\n002a,9\n",
        "Sunday;;\r\n\r\nplayer;code;checkpoint 2\r\nZoë Núñez;2;k\r\n;;\r\nZoë Núñez;2;9\r\n".encode(
            "cp1252"
        ),
    ],
)
def test_an_upload_finds_players_by_code_or_name_and_needs_only_one_checkpoint(rally, sheet):
    assert record(rally, read_upload(rally, Sheet.open(sheet))) == ["counted"] * 2
    assert counting(rally, 2) == {"2A 1": "K", "2A 2": "9"}


def test_uploading_a_longer_sheet_adds_only_what_is_new_and_holds_what_differs(rally):
    record(rally, read_upload(rally, Sheet.open(b"Code,Checkpoint 1\n1A,K\n1A,9\n")))
    longer = read_upload(rally, Sheet.open(b"Code,Checkpoint 1\n1A,K\n1A,8\n2A,5\n40A,5\n"))
    assert record(rally, longer) == ["counted", "held", "counted", "held"]
    assert rally.draws.count() == 5


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Player,Checkpoint 1\nBob,K", 'Row 2, Player: "Bob" could be 2B or 3A'),
        ("Player,Checkpoint 1\nEve,K", 'Row 2, Player: nobody called "Eve"'),
        ("Code,Player,Checkpoint 1\n2A,Ann,K", 'Row 2, Code: "Ann" is 1A, not 2A'),
        ("Code,Checkpoint 1\nseven,K", "Row 2, Code: .* is not a player’s code"),
        ("Code,Checkpoint 3\n1A,K", "Row 1, Checkpoint 3: this rally has no such checkpoint"),
        ("Code,Hand,Checkpoint 1\n1A,1,K\n1,1,Q", "Row 3, Hand: hand 1 of 1A is already on row 2"),
        ("Code,Hand,Checkpoint 1\n1A,6,K", "Row 2, Hand: 1A has a hand 6"),
        ("Code,Checkpoint 1\n1A,K\n1A,11", 'Row 3, Checkpoint 1: "11" is not a card'),
        ("Code,Checkpoint 1,Tie-break\n1A,K,1", "Row 2, Tie-break: .* tie-break page"),
        ("Code,Checkpoint 1,Extra card\n1A,K,Q", "Row 2, Extra card: .* finish desk"),
        ("Code,Checkpoint 1\n1A,", "no cards"),
    ],
)
def test_a_bad_upload_names_the_row_the_column_and_the_cause(rally, sheet, cause):
    with pytest.raises(BadInput, match=cause):
        read_upload(rally, Sheet.open(sheet.encode()))
