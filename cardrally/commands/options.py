"""What several commands share: the data folder, whole numbers and files to read."""

import argparse
from collections.abc import Callable
from pathlib import Path

from scoring.errors import BadInput
from scoring.spreadsheet import MAX_BYTES
from scoring.tables.encodings import ENCODINGS


def add_data_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", metavar="DIR", type=Path, help="the data folder (default: the user's)")


def add_table_options(parser: argparse.ArgumentParser, name: str) -> None:
    kinds = "a CSV file, or an .xlsx, .xls or .ods workbook"
    parser.add_argument(name, metavar=name.upper(), type=Path, help=kinds)
    encodings = f"of a CSV file that isn't Unicode, such as {', '.join(ENCODINGS)} (default: the first)"
    parser.add_argument("--encoding", metavar="NAME", default="", help=encodings)
    parser.add_argument(
        "--worksheet", metavar="NAME", default="", help="default: the one with the most headings"
    )


def between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text} is not from {least:,} to {most:,}")
        return int(text)

    return number


def read_file(path: Path) -> bytes:
    """The file, or just enough of it to show that it is past the limit."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Can't read {path}: {error.strerror}.") from error
