"""Whether a phone has opened the test page at the server's present address, since the server started."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from cardrally.data_folder import data_folder
from rally.web.addresses import server_address


def note_phone() -> None:
    _file().touch(mode=0o600)
    _file().write_text(server_address())


def phone_seen_at() -> datetime | None:
    with suppress(FileNotFoundError):
        if _file().read_text() == server_address():
            return datetime.fromtimestamp(_file().stat().st_mtime, UTC)
    return None


def forget_phone() -> None:
    """The network and the firewall may be others than last time."""
    _file().unlink(missing_ok=True)


def _file() -> Path:
    return data_folder() / "phone-seen"
