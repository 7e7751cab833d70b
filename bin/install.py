"""Installs Card Rally into the .venv whose Python runs this, unless that is done already.

bin/setup and "Start on Windows.bat" both end here. It takes the extras, such as: test,check
"""

import hashlib
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def install(extras: str = "") -> None:
    # The stamp lets a laptop with no internet start without asking a package index.
    files = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    wanted = hashlib.sha256(repr([str(ROOT), sysconfig.get_python_version(), files]).encode()).hexdigest()
    stamps = [ROOT / f".venv/installed-{name}" for name in (extras or "app", "app")]
    if stamps[0].exists() and stamps[0].read_text() == wanted:
        return
    print("Installing into .venv. This needs the internet, and takes a few minutes, once.", file=sys.stderr)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = ["--constraint", "constraints.txt", "--editable", f".[{extras}]" if extras else "."]
    if subprocess.run([*pip, *project], cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("Card Rally couldn't be installed. Check that this computer is online, and try again.")
    for stamp in stamps:
        stamp.write_text(wanted)


if __name__ == "__main__":
    install(*sys.argv[1:])
