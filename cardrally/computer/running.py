"""The servers that run on this data folder. Each holds a lock, which the system frees however it ends."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from cardrally.data_folder import data_folder
from scoring.errors import BadInput


@dataclass(frozen=True)
class Run:
    lock_file: Path

    @property
    def port(self) -> int | None:
        """None until it is about to listen."""
        with suppress(FileNotFoundError, ValueError):
            return int(self.lock_file.with_suffix(".port").read_text())
        return None

    def tell_port(self, port: int) -> None:
        with _writing():
            self.lock_file.with_suffix(".port").write_text(str(port))

    @property
    def asked_to_stop(self) -> bool:
        return self.lock_file.with_suffix(".stop").exists()

    def ask_to_stop(self) -> None:
        self.lock_file.with_suffix(".stop").touch()


def runs() -> list[Run]:
    with _one_at_a_time():
        return _alive()


@contextmanager
def new_run(*, only: bool) -> Iterator[Run | None]:
    """With `only`, None if there is one already. A host may run several on one folder."""
    with _writing():
        run = Run(_folder() / f"{secrets.token_hex(8)}.lock")
        lock = FileLock(run.lock_file)
        with _one_at_a_time():
            if not (_alive() and only):
                lock.acquire()
    try:
        yield run if lock.is_locked else None
    finally:
        lock.release()


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place = error.filename or "the data folder"
        raise BadInput(f"Can't write to {place}: {error.strerror}. Choose another --data.") from error


def _alive() -> list[Run]:
    """Also clears away what the others left."""
    locks = [file for file in sorted(_folder().glob("*.lock")) if _is_held(file)]
    for file in _folder().iterdir():
        if file.with_suffix(".lock") not in locks:
            with suppress(OSError):  # on Windows, while another process reads it
                file.unlink()
    return [Run(file) for file in locks]


def _is_held(file: Path) -> bool:
    try:
        with FileLock(file, blocking=False):
            return False
    except Timeout:
        return True


def _one_at_a_time() -> FileLock:
    return FileLock(data_folder() / "running.lock")


def _folder() -> Path:
    folder = data_folder() / "running"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder
