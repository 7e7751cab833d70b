"""What people type into a roster's cells. A value that can't be read raises `BadInput`."""

import re
import unicodedata
from functools import lru_cache

from rally.roster.names import words_of
from rally.words import spoken
from scoring.codes import MAX_CAR_NUMBER
from scoring.errors import BadInput, quoted

DRIVER, PASSENGER, HELPER = "driver", "passenger", "helper"
JOINT = "joint"
DRIVERS = r"drivers?|riders?|pilots?|captains?|skippers?|walkers?"
PASSENGERS = r"(?:passenger|co ?(?:driver|pilot|rider)|navigator|pillion|guest|spouse|partner|companion)s?"

_COUNTS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_COUNT = rf"[0-9]{{1,6}}|{'|'.join(_COUNTS)}"
_PRICE = re.compile(r"\(.*?\)|[-–=:@]?\s*(?:for\s*)?[$£€]\s*[0-9.,]+|[-–=:@]\s*[0-9.,]+\s*[$£€]")
_NOTHING = re.compile(
    r"|n ?a|none|nil|null|no|no one|nobody|tb[acd]|unknown|solo|alone|just me|(no|without) passengers?"
    r"|(driving|riding) (solo|alone)|not (applicable|sure|sure yet|assigned)|unassigned|ref"
)
_ENDED = (
    r"cancell?ed|cancel|refunded|withdr[ae]wn?|declined|void(ed)?|deleted|scratched|no show"
    r"|wait ?(ing )?list(ed)?|not (attending|coming|going)|abandoned|rejected|transferred|dropped( out)?"
    r"|expired|revoked|charge ?back"
)
_CANCELLED = re.compile(rf"{_ENDED}|refund|scratch|\bfailed\b")
_ONLY_CANCELLED = re.compile(
    rf"((order|ticket|entry|booking|fully) )?({_ENDED})( by \w+| and \w+| on)?[ 0-9]*"
)
_NOT_AFTER_ALL = re.compile(
    r"\b(not|no|non|never|partial(ly)?|partly) ?(cancel|refund|void|expire|withdr)\w*"
)
_GOODS = re.compile(
    r"\b(t ?shirt|shirt|tee|polo|hoodie|cap|hat|sticker|decal|patch|pin|badge|mug|plaque|lunch|dinner"
    r"|breakfast|meal|bbq|raffle|merch(andise)?|shipping|postage"
    r"|(booking|service|processing|handling) fee)(e?s)?\b"
)
_ENTRY = re.compile(r"\b(entry|admission|registration|rally|run|car|hands?|member|with|includ\w+|incl)\b")


@lru_cache(maxsize=1000)  # a status or a ticket type is on many rows, and asked about several times
def plain(text: str) -> str:
    return text and " ".join(words_of(text))


def is_nothing(text: str) -> bool:
    """Empty, or what people write instead, such as `n/a`."""
    return not text or bool(_NOTHING.fullmatch(plain(text)))


def is_cancelled(status: str) -> bool:
    return bool(status and _CANCELLED.search(_NOT_AFTER_ALL.sub("", plain(status))))


def says_only_cancelled(text: str) -> bool:
    """Sure enough to be believed under any heading."""
    return 3 < len(text) < 40 and bool(_ONLY_CANCELLED.fullmatch(plain(text)))


def says_refunded(status: str) -> bool:
    return "refund" in _NOT_AFTER_ALL.sub("", plain(status))


def says_unpaid(status: str) -> bool:
    return bool(
        re.search(r"\b(unpaid|not (yet )?paid|pending|awaiting|ow(es|ing|ed)|due|to pay)\b", plain(status))
    )


def says_paid(status: str) -> bool:
    words = plain(status)
    paid = re.search(r"\b(paid|completed?|succe(eded|ssful)|settled)\b", words)
    return bool(paid) and not says_unpaid(status) and not re.search(r"\b(not|part\w*)\b", words)


def is_an_amount(text: str) -> bool:
    """And not a date, or a cheque's number."""
    return bool(re.fullmatch(r"\D{0,5}\d{1,3}([ ,.']?\d{3})?([.,]\d{1,2})?\D{0,12}", text))


def is_goods(ticket: str) -> bool:
    """Sold beside the entries, such as a shirt. `Entry with lunch` is an entry."""
    words = plain(ticket)
    if not (goods := _GOODS.search(words)) or role_in(ticket) in (DRIVER, PASSENGER):
        return False
    return not _ENTRY.search(
        re.sub(r"^(car )?(club |rally |run )*", "", words) if goods.end() == len(words) else words
    )


def is_a_role(text: str) -> bool:
    return bool(re.fullmatch(rf"{DRIVERS}|{PASSENGERS}|d|p", plain(text)))


def is_ticket(text: str) -> bool:
    sold = re.search(r"\b(ticket|admission|entry|registration|hands?|adult|early bird|member)\b", plain(text))
    return bool(sold or role_in(text) or is_goods(text))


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
    raise BadInput(
        f"{quoted(text)} is not a {spoken().car} number. Write 1 to {MAX_CAR_NUMBER}, or leave it empty."
    )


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
