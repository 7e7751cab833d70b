"""Bytes into text. Nothing tells the old encodings apart, so it is for the reader to say which it is."""

import codecs
from typing import NamedTuple

from scoring.errors import BadInput, quoted

WESTERN = "windows-1252"
ENCODINGS = {
    WESTERN: "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (MS-DOS)",
    "windows-1250": "Central European",
    "windows-1257": "Baltic",
    "windows-1254": "Turkish",
    "windows-1253": "Greek",
    "windows-1251": "Cyrillic",
}


class Decoded(NamedTuple):
    text: str
    encoding: str  # empty for Unicode


def to_text(data: bytes, encoding: str = "") -> Decoded:
    """Unicode if it is that. Otherwise in `encoding`, and Latin-1 has a letter for any byte that it lacks."""
    from bs4.dammit import UnicodeDammit  # memory that a server needs only once it is sent a file

    found = UnicodeDammit(data, user_encodings=["utf-8", _known(encoding or WESTERN), "latin-1"])
    used = found.original_encoding or ""
    return Decoded(found.unicode_markup or "", "" if used.startswith("utf") else used)


def same_encoding(one: str, other: str) -> bool:
    return codecs.lookup(one).name == codecs.lookup(other).name


def _known(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise BadInput(
            f"{quoted(encoding)} is not an encoding. Choose from {', '.join(ENCODINGS)}."
        ) from None
    return encoding
