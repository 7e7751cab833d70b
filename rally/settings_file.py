"""Settings that stay on one computer. They are a file and not a row, so that no backup carries them."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from filelock import FileLock

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")


@dataclass(frozen=True)
class SettingsFile(Generic[T]):
    """Only its owner can read it, and it is replaced whole or not at all."""

    path: Path
    usual: T

    def read(self) -> T:
        if not self.path.exists():  # as is usual, and many pages ask
            return self.usual
        with self._lock():
            return self._read()

    def change(self, **changes: Any) -> None:
        with self._lock():
            draft = self.path.with_suffix(".unfinished")
            draft.touch(mode=0o600)
            with draft.open("w", encoding="utf-8") as file:
                json.dump(asdict(replace(self._read(), **changes)), file, indent=2)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)

    def _lock(self) -> FileLock:
        """Readers take it too, since Windows can't replace a file that is open."""
        return FileLock(self.path.with_suffix(".lock"))

    def _read(self) -> T:
        """What can't be understood has its usual value."""
        with suppress(FileNotFoundError, ValueError, AttributeError):
            found, usual = json.loads(self.path.read_bytes()), asdict(self.usual)
            understood = {name: found[name] for name in usual if type(found.get(name)) is type(usual[name])}
            return replace(self.usual, **understood)
        return self.usual
