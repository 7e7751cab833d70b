"""The files to double-click in a copy of the source."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.servers import ROOT


@pytest.fixture
def copy(tmp_path):
    folder = tmp_path / "Hélène’s rally (1)"
    shutil.copytree(ROOT / "bin", folder / "bin")
    for file in [*ROOT.glob("*.command"), ROOT / "pyproject.toml", ROOT / "constraints.txt"]:
        shutil.copy(file, folder)
    return folder


def double_click(file, **env):
    return subprocess.run([file], cwd="/", env=os.environ | env, capture_output=True, text=True)


def test_each_file_has_its_own_systems_line_endings():
    for file in ROOT.glob("*.bat"):
        assert file.read_bytes().isascii()
        assert file.read_bytes().count(b"\n") == file.read_bytes().count(b"\r\n") > 0
    assert [b"\r" in file.read_bytes() for file in ROOT.glob("*.command")] == [False, False]


def test_without_python_it_says_where_to_get_it(copy, tmp_path):
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    done = double_click(copy / "Start on Mac.command", PATH=str(tmp_path))
    assert done.returncode == 1
    assert "Python 3.11 or later, from https://www.python.org/" in done.stderr


def test_it_installs_until_that_has_worked_and_then_only_opens(copy):
    """pip and Card Rally are stand-ins here, which say how they were called."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", copy / ".venv"], check=True)
    packages = next(copy.glob(".venv/lib/*/site-packages"))
    (packages / "cardrally.py").write_text("import sys; print(*sys.argv[1:])")
    offline = double_click(copy / "Start on Mac.command")
    assert (offline.returncode, offline.stdout) == (1, "")
    assert "Check that this computer is online" in offline.stderr

    (packages / "pip.py").write_text("import sys; print(*sys.argv[1:])")
    first = double_click(copy / "Start on Mac.command")
    assert "--constraint constraints.txt --editable ." in first.stderr
    assert first.stdout == "open\n"
    again = double_click(copy / "Forgotten password on Mac.command")
    assert (again.stdout, again.stderr) == ("open --reset-password\n", "")

    (copy / "constraints.txt").write_text("")
    assert "--editable" in double_click(copy / "Start on Mac.command").stderr
