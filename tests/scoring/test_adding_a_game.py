import json
import re

from cardrally.cli import main
from scoring.games import GAMES
from tests import day
from tests.factories import RallyFactory
from tests.servers import ROOT


def test_the_game_in_the_manual_scores_a_sheet_and_runs_a_rally(olive, monkeypatch, tmp_path, capsys):
    page = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    (code, _), (sheet,) = (re.findall(rf"```{kind}\n(.*?)```", page, re.DOTALL) for kind in ("python", "csv"))
    exec(code, example := {})
    monkeypatch.setitem(GAMES, "pontoon", example["PONTOON"])

    (tmp_path / "sheet.csv").write_text(sheet)
    main(["score", str(tmp_path / "sheet.csv"), "--game", "pontoon", "--json"])
    standings = json.loads(capsys.readouterr().out)["standings"]
    assert [(one["player"], *one["hands"]) for one in standings] == [("Bob", 21), ("Ann", 19), ("Cy", "bust")]

    rally = RallyFactory(organizer=olive, game="pontoon")
    day.car(rally, Ann=1, Bob=1)
    day.draw(rally, "1A", "K Q 2")
    day.draw(rally, "1B", "2 2 2")
    assert day.places(rally) == {"1B": (1, "$20"), "1A": (2, "$10")}
