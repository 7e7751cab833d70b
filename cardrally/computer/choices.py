"""What the owner chose for this computer."""

import os
from dataclasses import dataclass
from typing import Any

from cardrally.data_folder import data_folder
from rally.settings_file import SettingsFile


@dataclass(frozen=True)
class Choices:
    """The defaults let nobody in."""

    port: int = 8000
    lost_port: int = 0  # one that phones may know, and that another program took
    lan: bool = False
    address: str = ""  # which of the computer's addresses goes in QR codes
    public_url: str = ""


def stored_choices() -> Choices:
    return _file().read()


def choose(**changes: Any) -> None:
    """A server that is running notices, and starts again with them."""
    _file().change(**changes)


def set_by_host(name: str) -> bool:
    """Whether an option or a variable decides it. A host's public URL also decides who else is let in."""
    deciding = [name, "public_url"] if name == "lan" else [name]
    return any(os.environ.get(f"CARDRALLY_{one.upper()}") for one in deciding)


def _file() -> SettingsFile[Choices]:
    return SettingsFile(data_folder() / "this-computer.json", Choices())
