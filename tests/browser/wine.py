"""A Windows computer, played by Wine, and worked through one command prompt."""

import os
import shlex
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.browser.phone.handset import until
from tests.servers import environment

USER = "Hélène O'Neil"
PATIENCE = 300  # seconds


class Windows:
    def __init__(self, prompt, prefix):
        self._prompt = prompt
        self.drive = prefix / "drive_c"
        self.home = self.drive / "users" / USER

    def type(self, line):
        """Gives its exit status. Wine's prompt loses a line that is typed before the last is done."""
        done = self.drive / "done.txt"
        done.unlink(missing_ok=True)
        (self.drive / "step.bat").write_text(f"{line}\n>C:\\done.txt echo %errorlevel%\n", newline="\r\n")
        self._prompt.stdin.write(b"call C:\\step.bat\r\n")
        return int(self.wait_for(done))

    def wait_for(self, file, seconds=PATIENCE):
        def written():
            assert self._prompt.poll() is None, "Wine has ended."
            return file.exists() and file.read_text().strip()

        return until(written, seconds)

    def double_click(self, file):
        """Gives the link that the browser is then asked to open."""
        link = self.drive / "link.txt"
        link.unlink(missing_ok=True)
        assert self.type(f'start "" "{file}"') == 0
        return self.wait_for(link)


@contextmanager
def screen():
    """A shortcut's program needs its window."""
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def windows(scratch, **variables):
    """WINE is the command that runs Wine. If that chooses its own prefix, WINEPREFIX must say where it is."""
    prefix = Path(os.environ.get("WINEPREFIX", scratch))
    assert not (prefix / "drive_c/users" / USER).exists(), f"{prefix} has been used. Give a new WINEPREFIX."
    env = environment(WINEPREFIX=str(prefix), USER=USER, LC_ALL="C.UTF-8", **variables)
    env |= {"WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}  # no downloads, nothing in our menus
    for ours in ("CARDRALLY_DATA", "PYTHONDONTWRITEBYTECODE"):
        env.pop(ours, None)
    command = [*shlex.split(os.environ.get("WINE", "wine")), "cmd"]
    with (
        screen() as display,
        subprocess.Popen(command, stdin=subprocess.PIPE, env=env | {"DISPLAY": display}, bufsize=0) as prompt,
    ):
        computer = Windows(prompt, prefix)
        try:
            prompt.stdin.write(b"echo ready>C:\\ready.txt\r\n")
            computer.wait_for(computer.drive / "ready.txt", 3 * PATIENCE)  # a new prefix is slow
            # Its only browser notes the link, for Chromium to open.
            (computer.drive / "browser.bat").write_bytes(b"@echo %~1>C:\\link.txt\r\n")
            browser = r"C:\windows\system32\cmd.exe /c C:\browser.bat %%1"
            assert computer.type(rf'reg add HKCR\http\shell\open\command /ve /d "{browser}" /f') == 0
            yield computer
        finally:
            if prompt.poll() is None:
                prompt.stdin.write(b"wineboot --kill\r\n")  # all that runs in this prefix
