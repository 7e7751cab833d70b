import json
import subprocess
import sys

from tests.rally.roster.lists import FILES
from tests.servers import ROOT, cardrally


def test_the_command_prints_people_and_problems():
    done = cardrally("roster", FILES / "online-form.csv", "--json")
    assert json.loads(done.stdout) == {
        "people": [
            {"name": "Ann Lee", "car": None, "driver": True, "hands": 3},
            {"name": "Bob Lee", "car": None, "driver": False, "hands": 0},
            {"name": "Hal Ito", "car": None, "driver": True, "hands": 2},
        ],
        "problems": [
            {"row": 4, "message": "Row 4, Hands: Ida Roy can’t have 7 hands. A player has 5 at most."}
        ],
    }


def test_the_list_says_what_was_left_out():
    listed = cardrally("roster", FILES / "ticket-site.csv").stdout
    assert "Order Date: not stored" in listed
    assert 'Row 5: Ida Roy is marked "Not Attending".' in listed


def test_a_file_that_is_no_roster_exits_with_2(tmp_path):
    (tmp_path / "fruit.csv").write_text("Fruit,Price\nApple,3")
    done = cardrally("roster", tmp_path / "fruit.csv")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("Row 1: no column is known to hold the names")


def test_the_command_needs_no_django():
    check = "import sys, cardrally.commands.roster; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0
