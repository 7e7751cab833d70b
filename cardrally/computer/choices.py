"""What the owner chose for this computer. It is a file and not a row, so that no backup carries it."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from filelock import FileLock

from cardrally.data_folder import data_folder


@dataclass(frozen=True)
class Choices:
    port: int = 8000
    lost_port: int = 0  # one that phones may know, and that another program took
    lan: bool = False
    address: str = ""  # which of the computer's addresses goes in QR codes
    public_url: str = ""


def stored_choices() -> Choices:
    with _lock():
        return _read()


def choose(**changes: Any) -> None:
    """A server that is running notices, and starts again with them."""
    with _lock():
        draft = data_folder() / "this-computer.unfinished"
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            json.dump(asdict(replace(_read(), **changes)), file, indent=2)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(data_folder() / "this-computer.json")


def set_by_host(name: str) -> bool:
    """Whether an option or a variable decides it. A host's public URL also decides who else is let in."""
    deciding = [name, "public_url"] if name == "lan" else [name]
    return any(os.environ.get(f"CARDRALLY_{one.upper()}") for one in deciding)


def _lock() -> FileLock:
    """Readers take it too, since Windows can't replace a file that is open."""
    return FileLock(data_folder() / "this-computer.lock")


def _read() -> Choices:
    """What can't be understood has its default, which lets nobody in."""
    usual = asdict(Choices())
    with suppress(FileNotFoundError, ValueError, AttributeError):
        found = json.loads((data_folder() / "this-computer.json").read_bytes())
        return Choices(**{name: found[name] for name in usual if type(found.get(name)) is type(usual[name])})
    return Choices()
