"""People's names, as different lists spell them."""

import re
import unicodedata

from scoring.visible_text import visible_text

_SUFFIX = re.compile(r"(jr|sr|jnr|snr|ii|iii|iv|esq|md|phd|dds|dvm|rn|cpa|[omc]be)", re.IGNORECASE)
_MARKS = re.compile(r"[\u0300-\u036f'’]")
_WORD = re.compile(r"[^\s!-/:-@\[-`{-~–—]+")  # not \w, which would drop the vowel signs of Indian scripts
_SEVERAL = re.compile(r"\s*;\s*|\s+(?:&|and|\+|/)\s+")
_PARTICLE = re.compile(r"van|von|de[rnl]?|della|di|da|dos|du|l[ae]|[ea]l|bin|te[nr]|y|und|and|of")
_NOT_IN_A_NAME = re.compile(
    r"(?i)[0-9:@!?=]|\b(entries|entry|entrants|cheques?|checks|payable|reserves|list|notes?|please|class|updated"
    r"|club|rally|drive|drivers|passengers|cars|members|guests|street|road|run|tour|roster|sheet|export|report)\b"
)
_SHORTEST_PHONE, _COMPARED = 7, 9  # digits; the last nine are the same with or without a country code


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


def whole_name(whole: str, first: str, last: str, middle: str, suffix: str) -> str:
    """From the cells that hold it. Every part counts, and none is written twice."""
    if not (whole or first or last):
        return ""

    def lacks(name: str, part: str) -> bool:
        return bool(part) and not set(words_of(part)) <= set(words_of(name))

    if whole and not lacks(whole, first) and not lacks(whole, last):
        name = whole
    elif last:  # "Name" beside "Surname" is a first name
        name = " ".join(filter(None, (first or whole, middle, last)))
    else:  # and beside "First name" a surname
        name = " ".join(filter(None, (first, middle, whole)))
    return f"{name} {suffix}" if lacks(name, suffix) else name


def looks_like_a_name(text: str) -> bool:
    words = text.split()
    return 0 < len(words) <= 5 and any(map(str.isalpha, text)) and not looks_like_a_remark(text)


def looks_like_a_remark(text: str) -> bool:
    """Such as `Late entries`."""
    first, *others = text.split() or [""]
    sentence = first[:1].isupper() and any(
        word.islower() and not _PARTICLE.fullmatch(word) for word in others
    )
    return sentence or len(others) > 5 or bool(_NOT_IN_A_NAME.search(text))


def phone_key(phone: str) -> str:
    """The same however a number is spaced. Empty for what is too short to be one."""
    digits = re.sub(r"\D", "", phone)[-_COMPARED:]
    return digits if len(digits) >= _SHORTEST_PHONE else ""
