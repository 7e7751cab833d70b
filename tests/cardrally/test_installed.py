"""A rally by the command alone, away from the checkout. CI sets CARDRALLY_COMMAND to an installed wheel's."""

import json
import os
import re
import subprocess
from html import unescape
from uuid import uuid4

from tests.cardrally.visitor import Visitor
from tests.installs import send_draws
from tests.servers import COMMAND, ROOT, Server, environment

INSTALLED = os.environ.get("CARDRALLY_COMMAND")


def test_demo_serve_export_score_backup_and_restore(empty_install, tmp_path):
    install = empty_install
    command, env = (
        ([INSTALLED], install.env) if INSTALLED else (COMMAND, install.env | {"PYTHONPATH": str(ROOT)})
    )

    def run(*arguments):
        done = subprocess.run(
            [*command, *arguments], cwd=tmp_path, env=environment(**env), capture_output=True
        )
        assert (done.returncode, done.stderr) == (0, b"")
        return done.stdout

    demo = json.loads(run("demo", "--players", "3", "--json"))
    with Server(command=command, cwd=tmp_path, **env) as server:
        # Every card is a king but for a 9 and an 8 in the first hands of the first two players.
        lucky = {(1, demo["players"][0]["code"], 1): "9", (2, demo["players"][1]["code"], 1): "8"}
        for one in demo["passes"]:
            draws = [
                {"id": str(uuid4()), "player": code, "hand": hand, "card": card}
                for player in demo["players"]
                for code, hand in ((player["code"], n + 1) for n in range(player["hands"]))
                for card in [lucky.get((one["checkpoint"], code, hand), "K")]
            ]
            send_draws(server.url, one["token"], draws)

        organizer, seen = Visitor(server.url).log_in(demo), set()
        starts = ["/", "/run/demo/", "/desk/demo/", "/r/demo/", f"/pass/{demo['passes'][0]['token']}/"]
        for start in starts:
            page = organizer.get(start)
            assert page.status == 200, start
            seen |= set(re.findall(r'(?:href|src)="(/[^"#]*)', page.text))
        assert sum(path.startswith("/static/") for path in seen) > 10
        assert [path for path in seen if organizer.get(unescape(path)).status >= 400] == []

    (tmp_path / "sheet.csv").write_bytes(sheet := run("export", "demo"))
    (tmp_path / "rules.json").write_bytes(run("export", "demo", "--rules"))
    result = json.loads(run("score", "sheet.csv", "--rules", "rules.json", "--json"))
    assert result["settled"]
    assert [(row["code"], row["prize"]) for row in result["standings"]] == [
        (player["code"], prize)
        for player, prize in zip(demo["players"], ["20.00", "10.00", None], strict=True)
    ]
    run("backup", "club.sqlite3")
    run("restore", "club.sqlite3", "--replace")
    assert run("export", "demo") == sheet
