"""What people type into a roster's cells. A value that can't be read raises `BadInput`."""

import re
import unicodedata
from functools import lru_cache

from rally.roster.names import words_of
from scoring.codes import MAX_CAR_NUMBER
from scoring.errors import BadInput, quoted

DRIVER, PASSENGER, HELPER = "driver", "passenger", "helper"
JOINT = "joint"
DRIVERS = r"drivers?|riders?|pilots?"
PASSENGERS = r"(?:passenger|co ?(?:driver|pilot|rider)|navigator|pillion|guest|spouse|partner|companion)s?"

_COUNTS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_COUNT = rf"[0-9]{{1,6}}|{'|'.join(_COUNTS)}"
_PRICE = re.compile(r"\(.*?\)|[-–=:@]?\s*(?:for\s*)?[$£€]\s*[0-9.,]+|[-–=:@]\s*[0-9.,]+\s*[$£€]")
_NOTHING = re.compile(
    r"|n ?a|none|nil|null|no|no one|nobody|tb[acd]|unknown|solo|alone|just me|(no|without) passengers?"
    r"|(driving|riding) (solo|alone)|not (applicable|sure|sure yet|assigned)|unassigned|ref"
)
_CANCELLED = re.compile(
    r"cancel|^(?!.*(partial|not)).*refund|withdr[ae]w|declined|void|deleted|scratch|no show|wait ?(ing )?list"
    r"|not (attending|coming|going)|abandoned|rejected|transferred|dropped"
)
_TOTAL = re.compile(
    r"((grand |sub ?)?totals?|sum)"
    r"( (of|number|no|hands?|players|people|entries|cars|attendees|tickets|paid|due|\d+))*"
)


def plain(text: str) -> str:
    return text and " ".join(words_of(text))


def is_nothing(text: str) -> bool:
    """Empty, or what people write instead, such as `n/a`."""
    return not text or bool(_NOTHING.fullmatch(plain(text)))


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(plain(text)))


def is_cancelled(status: str) -> bool:
    return bool(_CANCELLED.search(plain(status)))


def yes_or_no(text: str) -> bool | None:
    if not text:
        return None
    words = plain(text)
    if re.match(r"(no|n|not|non|false|0|nonmember|sorry)\b", words):
        return False
    return True if re.match(r"(yes|y|true|1|x|member|attending|going)\b|[✓✔]", words) else None


@lru_cache(maxsize=100)  # a file has a few roles, and many rows
def role_in(text: str) -> str:
    words = re.sub(r"\bguests?\b", "", plain(text))  # a club's guest may well drive
    if re.search(rf"(?<!co )(?<!non )\b({DRIVERS})\b|^d$", words):
        return DRIVER
    if re.search(rf"\b({PASSENGERS}|non driver)\b|^(p|pax|nav)$", words):
        return PASSENGER
    return HELPER if re.search(r"\b(volunteer|marshal|spectator|donation)s?\b", words) else ""


def car_number(text: str) -> int | None:
    match = re.fullmatch(r"(?:car|no\.?)?\s*#?\s*0*([0-9]{1,9})(?:[.,]0{1,2})?\.?", _as_typed(text))
    if match and 1 <= int(match[1]) <= MAX_CAR_NUMBER:
        return int(match[1])
    if is_nothing(text):
        return None
    raise BadInput(f"{quoted(text)} is not a car number. Write 1 to {MAX_CAR_NUMBER}, or leave it empty.")


def is_joint(text: str) -> bool:
    return bool(re.match(r"joint|shar(e|ing)|with (the )?driver", text, re.IGNORECASE))


def count_in(text: str) -> int | None:
    """`3`, `3.0`, `three` and `3 hands ($5)` are all 3. An empty cell is None."""
    if not text:
        return None
    bare = _PRICE.sub("", _as_typed(text)).strip()
    if match := re.fullmatch(
        rf"(?:just )?({_COUNT})(?:[.,]0{{1,2}})?(?:\s*(?:extra )?hands?)?(?: please)?\.?", bare
    ):
        return _number(match[1])
    if bare in ("-", "–", "—", "none", "nil", "no", "n/a", "no hands", "not playing"):
        return 0
    raise BadInput(f"{quoted(text)} is not a number of hands. Write a whole number, such as 2.")


def hands_on_ticket(ticket: str) -> tuple[int, bool]:
    """How many hands a ticket type such as `Driver, 3 hands` buys, and whether they are extra ones."""
    match = re.search(
        rf"\b(?:({_COUNT}) )?(extra |additional |further |add on )?(?:poker |baccarat )?hands?\b",
        plain(ticket),
    )
    return (_number(match[1] or "1"), bool(match[2])) if match else (0, False)


def _as_typed(text: str) -> str:
    """With ordinary digits, and without the apostrophe that makes a number text in a spreadsheet."""
    return unicodedata.normalize("NFKC", text).lower().removeprefix("'")


def _number(word: str) -> int:
    return _COUNTS.index(word) if word in _COUNTS else int(word)
