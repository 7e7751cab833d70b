"""People's names, as different lists spell them."""

import re
import unicodedata

from scoring.visible_text import visible_text

_SUFFIX = re.compile(r"(jr|sr|jnr|snr|ii|iii|iv|esq|md|phd|dds|dvm|rn|cpa|[omc]be)", re.IGNORECASE)
_MARKS = re.compile(r"[\u0300-\u036f'’]")
_WORD = re.compile(r"[^\s!-/:-@\[-`{-~–—]+")  # not \w, which would drop the vowel signs of Indian scripts
_SEVERAL = re.compile(r"\s*;\s*|\s+(?:&|and|\+|/)\s+")


def words_of(text: str) -> list[str]:
    """Without letter case, accents or punctuation."""
    return _WORD.findall(_MARKS.sub("", unicodedata.normalize("NFKD", text.casefold())))


def name_key(name: str) -> str:
    """The same for `José O'Neil` and `ONEIL, Jose`."""
    return " ".join(sorted(words_of(visible_text(name)))) or name


def is_suffix(word: str) -> bool:
    return bool(_SUFFIX.fullmatch(word.replace(".", "")))


def first_name_first(name: str) -> str:
    """`Lee, Ann` is Ann Lee, and `Park, Cy, Jr.` is Cy Park, Jr., which stays as it is."""
    parts = [part.strip() for part in name.split(",")]
    suffixes = [part for part in parts[1:] if is_suffix(part)]
    rest = [part for part in parts if part not in suffixes]
    return ", ".join([f"{rest[1]} {rest[0]}", *suffixes]) if len(rest) == 2 and all(rest) else name


def several_names(text: str) -> list[str]:
    """The passengers in one cell. A comma parts them only between full names."""
    names: list[str] = []
    for part in _SEVERAL.split(text):
        between_commas = [name.strip() for name in part.strip(",").split(",")]
        names += between_commas if all(" " in name for name in between_commas) else [part]
    return [name for name in names if name]
