import io
import json
import re
import zipfile
from pathlib import Path

import pytest

from cardrally.cli import main
from scoring.spreadsheet import decode, write_csv
from tests.servers import cardrally
from tests.workbooks import EVERY_KIND, Worksheet, xlsx

SHEETS = Path(__file__).parent / "sheets"
HEAD = "Player,Checkpoint 1,Checkpoint 2"
CLEAN = f"{HEAD}\nZoë,4,5\nZoë,K,10\nBob,A,7\n"
POKER_HEAD = "Player," + ",".join(f"Checkpoint {number}" for number in range(1, 6))


@pytest.fixture
def score(tmp_path, capsys):
    """The JSON for a sheet or, when the command exits with status 2, its message."""

    def run(sheet, *options, rules=None):
        (tmp_path / "sheet").write_bytes(sheet.encode() if isinstance(sheet, str) else sheet)
        if rules is not None:
            (tmp_path / "rules").write_text(rules if isinstance(rules, str) else json.dumps(rules))
            options = (*options, "--rules", str(tmp_path / "rules"))
        try:
            main(["score", str(tmp_path / "sheet"), "--json", *options])
        except SystemExit as exit:
            printed = capsys.readouterr()
            assert (exit.code, printed.out) == (2, "")
            return printed.err
        return json.loads(capsys.readouterr().out)

    return run


def test_there_are_twelve_worked_sheets():
    assert len(list(SHEETS.glob("*.csv"))) == 12


@pytest.mark.parametrize("sheet", sorted(SHEETS.glob("*.csv")), ids=lambda path: path.stem)
def test_a_worked_sheet_gives_its_result(score, sheet):
    scored, expected = score(sheet.read_bytes()), json.loads(sheet.with_suffix(".json").read_text())
    for result in (scored, expected):  # players who share a place may come in any order
        result["standings"].sort(key=lambda one: (one["place"] or 999, one["player"]))
    assert scored == expected


def test_the_command_prints_a_table_and_needs_no_database(tmp_path):
    run = cardrally("score", SHEETS / "tie-half-drawn.csv", CARDRALLY_DATA=str(tmp_path / "data"))
    assert "1=     Ann     4 5 = 9, K 9 = 9  K 3 = 3, ? ?" in run.stdout
    assert run.stdout.endswith("To draw: Ann, 1 hand in tie-break 1.\nThe result is not settled yet.\n")
    assert not (tmp_path / "data").exists()


MESSY = {
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "a mark and semicolons": CLEAN.replace(",", ";").encode("utf-8-sig"),
    "a title and empty rows": f"Sunday rally,,\n\n{CLEAN}".replace("Bob", ",,\n\nBob"),
    "ruled lines": CLEAN.replace("Bob", "---,---,---\nBob") + "=====",
    "a header on each page": CLEAN.replace("Bob", f"{HEAD}\nBob"),
    "spellings": " NAME , cp1 , stop #2 ,Notes\nZoë, four ,5♥️,ok\nzoe\u0308,king of hearts,T\nBob,1,7.0",
    "zero for a ten or a face": f"{HEAD}\nZoë,04,5\nZoë,0,0\nBob,ace,7",
    "hands out of order": "Hand,Checkpoint 2,Player,Checkpoint 1\n2,10,Zoë,K\n1,7,Bob,A\n1,5,Zoë,4",
    "a workbook": xlsx(
        Worksheet("Notes", [["Notes"]]),
        Worksheet("Cards", [[], HEAD.split(","), ["Zoë", 4, 5.0], ["Zoë", "K", 10], ["Bob", 1, 7]]),
    ),
}


@pytest.mark.parametrize("kind", MESSY)
def test_a_sheet_as_people_save_it_scores_like_a_clean_one(score, kind):
    assert score(MESSY[kind])["standings"] == [
        {"place": 1, "player": "Zoë", "hands": [9, 0], "prize": "20.00"},
        {"place": 2, "player": "Bob", "hands": [8], "prize": "10.00"},
    ]


def prizes(scored):
    return {one["player"]: one["prize"] for one in scored["standings"]}


@pytest.mark.parametrize("again", ["Al O’Day", "Ａｌ O'Day", '""""', "ditto"])
def test_one_player_wins_one_prize_however_the_name_is_repeated(score, again):
    scored = score(f"{HEAD}\nAl O'Day,4,4\n{again},4,5\nBob,3,4")
    assert prizes(scored) == {"Al O'Day": "20.00", "Bob": "10.00"}


@pytest.mark.parametrize("label", ["Total", "GRAND TOTAL:", "Bob total"])
def test_a_totals_row_is_left_out_with_a_note(score, label):
    scored = score(f"{HEAD}\nAnn,2,3\nBob,2,2\n{label},4,5")
    assert prizes(scored) == {"Ann": "20.00", "Bob": "10.00"}
    assert scored["left_out"] == [{"row": 4, "message": f'Row 4: "{label}" is a totals row, not a player.'}]
    assert scored["rows"] == {"read": 2, "left_out": 1, "problems": 0, "headings": 1}


@pytest.mark.parametrize("save", EVERY_KIND)
def test_a_hidden_worksheet_is_read_only_when_it_is_asked_for(score, save):
    old = Worksheet("2025", [HEAD.split(","), ["Cy", 4, 5]], hidden=True)
    book = save(old, Worksheet("2026", [HEAD.split(","), ["Ann", 4, 4]]))
    assert (prizes(score(book)), score(book)["worksheet"]) == ({"Ann": "20.00"}, "2026")
    assert prizes(score(book, "--worksheet", "2025")) == {"Cy": "20.00"}
    assert 'no worksheet "2024". It has "2025", "2026".' in score(book, "--worksheet", "2024")


@pytest.mark.parametrize("save", EVERY_KIND)
def test_a_workbook_that_was_cut_short_is_refused(score, save):
    assert re.search("is not a CSV file|is damaged", score(save(Worksheet("A", [HEAD.split(",")]))[:900]))


def test_an_encoding_can_be_given(score):
    sheet = f"{HEAD}\nVěra,4,5".encode("windows-1250")
    assert '"Vìra"' in score(sheet)["notes"][0]["message"]
    assert prizes(score(sheet, "--encoding", "cp1250")) == {"Věra": "20.00"}
    assert '"klingon" is not an encoding' in score(sheet, "--encoding", "klingon")


def test_reading_stops_in_a_long_run_of_empty_rows_and_says_so_if_more_follows(score):
    gap = ",,\n" * 10_001
    assert score(CLEAN + gap) == score(CLEAN)
    assert "Row 5: more than 10,000 empty rows begin here" in score(f"{CLEAN}{gap}Cy,4,5")
    book = xlsx(Worksheet("A", [HEAD.split(","), ["Ann", 4, 5], *[[]] * 10_001, ["Cy", 4, 5]]))
    assert score(book)["notes"][0]["message"].startswith("Row 3: more than 10,000 empty rows begin here")


def test_utf_8_is_never_taken_for_another_encoding():
    text = f"{HEAD}\nИван,4,5\nÜnal,K♥,5\n"
    assert decode(text.encode()) == text


def test_a_code_tells_namesakes_apart(score):
    standings = score(f"Code,{HEAD}\n7,Ann,4,5\n008a,Ann,4,4\n")["standings"]
    assert [(one["code"], one["prize"]) for one in standings] == [("7A", "20.00"), ("8A", "10.00")]


@pytest.mark.parametrize("name", ["=1+1", "@home", "-Bo-", "'=quoted", 'Lee, "Bo"', "'t Hart"])
def test_a_name_stays_text_and_survives_the_round_trip(score, name):
    sheet = write_csv([HEAD.split(","), [name, 4, 5]])
    assert sheet.splitlines()[1].lstrip('"')[0] not in "=+-@"
    assert score(sheet)["standings"][0]["player"] == name


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (f"{HEAD}\n\nAnn,4,11", 'Row 3, Checkpoint 2: "11" is not a card. Write A, 2 to 10, J, Q or K.'),
        (f"{HEAD}\nAnn,4 5,", "Row 2, Checkpoint 1: this holds 2 cards, but the rules give 1"),
        (f"{HEAD}\n,4,5", "Row 2, Player: the name is empty"),
        (f"{HEAD}\nLee, Ann,4,5", 'Row 2, column 4: "5" has no heading'),
        (f'{HEAD},Notes\nAnn,4,4,"late\nBob,4,5,', 'Row 2: a quote (") opens here'),
        (f"{HEAD}\nJo-Ann,4,5\nJo Ann,4,4", 'Row 3, Player: "Jo Ann" and "Jo-Ann" in row 2 differ only in'),
        (f'{HEAD}\n"""",4,5', "Row 2, Player: this ditto mark has no player above it"),
        (f"Ann,4,5\n{HEAD}\nBob,4,4", "Row 1: this hand is above the headings"),
        (f"{HEAD}\nAnn,4,11\nBob,4,4\nCy,X,4", "1 read, 0 left out, 2 with a problem"),
        (f"{HEAD},Hand\nAnn,4,5,1\nann,2,2,1", 'Row 3, Hand: hand 1 of "Ann" is already on row 2'),
        (f"{HEAD},Hand\nAnn,4,5,0", 'Row 2, Hand: "0" is not a number from 1 up'),
        (HEAD + "\nAnn,4,5" * 6, 'Row 7, Hand: "Ann" has a hand 6'),
        (f"{HEAD},Tie-break\nAnn,4,5,\nAnne,2,2,1", 'Row 3, Player: "Anne" has a tie-break hand but none'),
        (f"{HEAD},Tie-break\nAnn,4,5,yes", 'Row 2, Tie-break: "yes" is not a number'),
        (f"Code,{HEAD}\n7A,Ann,4,5\n7A,Bob,4,5", 'Row 3, Code: 7A is already "Ann"'),
        (f"Code,{HEAD}\n7A,Ann,4,5\n,Ann,4,5", 'Row 3, Code: "Ann" has a code on another row'),
        (f"{HEAD},Out\nAnn,4,5,lunch", 'Row 2, Out: "lunch" is not a reason'),
        (f"{HEAD},Extra card\nAnn,4,5,K", "Row 2, Extra card: these rules give no extra card"),
        (f"{HEAD},CP 2\nAnn,4,5,6", '"Checkpoint 2" and "CP 2" are both'),
        ("Player,Checkpoint 1\nAnn,4", "Row 1: there is no Checkpoint 2 column"),
        ("Checkpoint 1,Checkpoint 2\n4,5", "Row 1: there is no Player column"),
        (f"{HEAD},Checkpoint 21\nAnn,4,5,6", "numbered from 1 to 20"),
        (HEAD, "no hands under it"),
        ("Ann,4,5", "No row has the headings"),
        ("", "This file is empty"),
        (b"%PDF-1.4 Player", "not a CSV file"),
        (b"PK\x03\x04 cut short", "not a CSV file"),
        (bytes(range(256)), "not a CSV file"),
    ],
)
def test_a_bad_sheet_exits_with_2_and_names_the_row_the_column_and_the_cause(score, sheet, message):
    assert message in score(sheet)


def test_past_a_limit_a_sheet_is_refused(score):
    assert "larger than 10 MB" in score(b"x" * (10 * 2**20 + 1))
    assert "more than 60,000 rows" in score(HEAD + "\nA" * 60_001)
    assert "Row 10002, Player" in score(HEAD + "".join(f"\nP{number}" for number in range(10_001)))
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("sheet.xml", bytes(101 * 2**20))
    assert "unpacks to more than 100 MB" in score(bomb.getvalue())


def test_a_file_that_is_not_there_is_named(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["score", "no-such-sheet.csv"])
    assert "Can't read no-such-sheet.csv" in capsys.readouterr().err


def test_poker_without_rules_lets_repeats_stand_and_needs_suits(score):
    scored = score(f"{POKER_HEAD}\nAnn,KH,K♥,king of hearts,2c,2 of clubs", "--game", "poker")
    assert scored["standings"][0]["hands"] == ["full house"]
    assert 'Row 2, Checkpoint 1: "K" has no suit' in score(f"{POKER_HEAD}\nAnn,K", "--game", "poker")


def test_a_poker_sheets_columns_say_how_many_cards_each_stop_gives(score):
    scored = score(f"{HEAD}\nAnn,2H 3H 4H,5H 6H\nBob,AS AC,-\n", "--game", "poker")
    assert [one["hands"] for one in scored["standings"]] == [["straight flush"], [None]]
    assert scored["missing"] == [{"player": "Bob", "hand": 1, "checkpoint": 1}]


def test_a_rules_file_needs_only_what_differs_from_the_games_defaults(score):
    rules = {
        "currency": "EUR",
        "pot": "10.01",
        "prizes": [{"share": 50, "amount": 1}, {"place": 2, "goods": "Wax"}],
    }
    first, second = score(CLEAN, rules=rules)["standings"]
    assert (first["prize"], second["prize"], second["goods"]) == ("6.00", None, ["Wax"])


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("{", "is not JSON"),
        ([], "should be a JSON object"),
        ({"format": 2}, "newer Card Rally"),
        ({"game": "snap"}, 'game: "snap" is not one of baccarat, poker'),
        ({"tie": "split"}, '"tie" is not a setting'),
        ({"cards_per_stop": [1] * 21}, "1 to 20 checkpoints"),
        ({"cards_per_stop": [1]}, "Row 1, Checkpoint 2: these rules have no such checkpoint"),
        ({"currency": "dollars"}, "not a currency code"),
        ({"pot": "NaN"}, "not an amount"),
        ({"prizes": [{"amount": "1.005"}]}, 'prize 1, amount: "1.005" is not an amount of USD'),
        ({"prizes": [{"amount": -1}]}, "not an amount"),
        ({"prizes": [{"goods": ["a cup"]}]}, "goods: .* is not text"),
        ({"prizes": [{"share": 60}, {"share": 41}]}, "more than the whole pot"),
        ({"prizes": [{"goods": "a cup", "name": "Best"}]}, "only a prize of the kind judged has one"),
        ({"game": "poker", "extra_cards": 6}, "extra_cards: .* from 1 to 5"),
    ],
)
def test_a_bad_rules_file_names_the_setting_and_the_cause(score, rules, message):
    assert re.search(message, score(CLEAN, rules=rules))


def test_the_game_and_the_rules_file_must_agree(score):
    assert "is for baccarat, not poker" in score(CLEAN, "--game", "poker", rules={})
