"""What the words of a heading say: whose the column is, and what of theirs it may hold."""

import re
import unicodedata
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache

from rally.roster.cells import DRIVERS, PASSENGERS, plain
from rally.roster.meanings import OF_A_PERSON, SEATS, Part

# What this program writes. A file with these headings is read to the letter.
OWN_HEADINGS = {
    "Car": Part.NUMBER,
    "Name": Part.NAME,
    "Role": Part.ROLE,
    "Hands": Part.HANDS,
    "Member": Part.MEMBER,
    "Phone": Part.PHONE,
    "Email": Part.EMAIL,
    "Vehicle": Part.VEHICLE,
    "Status": Part.STATUS,
    "Code": None,
}


class Whose(IntEnum):
    """Of two columns that hold the same, the earlier of these wins."""

    ATTENDS = 0
    UNSAID = 1
    BUYS = 2
    STRANGER = 3  # never read


@dataclass(frozen=True)
class Heading:
    whose: Whose = Whose.UNSAID
    seat: int | None = None  # if its words say
    count: int = 0  # the 2 of "Hands 2"
    stem: str = ""  # its words without that
    parts: dict[Part, int] = field(default_factory=dict)  # each with a rank. The lower, the surer
    besides: str = ""  # in a name's heading, the words that aren't about names: "badge"


UNSURE = 50  # from this rank on, the cells must bear the heading out

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<=\?).+")
_ATTENDS = (
    r"attendees?|participants?|entrants?|registrants?|players?|persons?|competitors?|delegates?|holders?"
)
_BUYS = (
    r"buyers?|purchasers?|billing|customers?|bookers?|payers?|cardholder|invoice|(booked|ordered|bought) by"
)
_KEPT_ASIDE = re.compile(
    rf"(first|last|middle|given|family)( name)?|({DRIVERS}|{PASSENGERS}|{_ATTENDS}|{_BUYS})( [1-8])?|[1-8]"
)
_FILLER = re.compile(
    r"\b(please|enter|what|whats|is|are|the|your|you|a|an|of|full|optional|required|if any|primary|main|best"
    rf"|who|{_ATTENDS}|{_BUYS})\b"
)
_STRANGERS = re.compile(r"\b(emergency|kin|ice|guardian|insurer|insurance|organi[sz]er|referred|referrer)\b")
_ORDINALS = {"second": "2", "2nd": "2", "two": "2", "third": "3", "3rd": "3", "1st": "1", "one": "1"}
_HOST = re.compile(
    rf"(name of )?({PASSENGERS} (of|for|to)|hosts?|invited by|driven by)( name| whom)?|.*\bwhose car\b.*"
    r"|.*\b(rid(ing|es?)|travel\w*|driving|sharing|going|car) with\b.*"
)

_NAME_WORDS = {
    Part.FIRST: {"first", "given", "forename", "forenames", "christian", "f", "fname", "firstname"},
    Part.LAST: {"last", "surname", "family", "l", "lname", "lastname"},
    Part.MIDDLE: {"middle", "initial", "initials", "mi"},
    Part.SUFFIX: {"suffix"},
}
_ANY_NAME = {"name", "names", "fullname", "and", "member", "members"}
_ON_THE_ORDER = {"order", "booking", "contact", "account", "address", "shipping", "lead"}
_HAS_A_NAME_TOO = re.compile(  # what a name can belong to, besides a person
    r"\b(event|club|team|crew|party|group|household|company|business|organi[sz]ation|product|item|option|user"
    r"|file|venue|street|town|city|car|vehicle|bike|boat|sled|horse|model|dog|pet|chapter|region|class|sponsor|bank|type|form"
    r"|campaign|discount|session|rally|route|prefix|title|nick|screen)\b"
)

_NOT_MONEY = (
    r"(?!.*\b(status|method|type|mode|date|time|at|on|by|via|how|id|ref|reference|number|no|tax|vat)\b)"
)
_NOT_OF_THE_ENTRY = (
    r"member(ship)?|licen[cs]e|mail|email|marital|waiver|subscription|newsletter|shirt|dues|mot"
)
_PERSONAL = re.compile(
    r"\b(birth\w*|dob|born|age|gender|sex|title|prefix|salutation|plate|(?<!ip )address|street|town|city"
    r"|postcode|zip|licen[cs]e|club|member(ship)?)\b"
)
_ID = r"(number|no|id|ref|reference|code)"

# Each is matched against all of a heading's words but the fillers and those that say whose it is.
_SURE = [
    (Part.EXTRA, r"(?!.*(price|cost|fees?|paid)\b).*\b(extra|additional|further) (poker )?hands?\b.*"),
    (Part.HANDS, r"(?!.*\b(price|cost|fees?|paid|drive|winning)\b)(?!total).*\bhands\b.*"),
    (
        Part.HANDS,
        r"total( number)? hands|hand( count| qty| quantity)?|(number |no )?(poker )?(entries|cards|plays)",
    ),
    (Part.EMAIL, r".*\be ?mail\b.*"),
    (Part.PHONE, r".*\b(mobile|cell|cellphone|mob)\b.*"),
    (Part.PHONE, r".*\b(phone|telephone|tel)\b.*|contact (number|no)"),
    (Part.SIZE, r".*\b(t?shirt|tee|hoodie|jersey)s?\b.*\bsize|.*\bsize\b.*\b(t?shirt|tee)\b.*|size|t ?shirt"),
    (Part.MEMBER, r"(club )?member(ship)?( y n| yes no)?"),
    (
        Part.NUMBER,
        r"(car|vehicle|bike|boat|sled|horse|rally|race|start|door|competition|bib) (number|no|nr|num|id)",
    ),
    (
        Part.VEHICLE,
        r"((car|vehicle|bike|boat|sled|horse|details|year|make|model|marque|colou?r|and)( "
        r"|$))+(description|type)?",
    ),
    (Part.VEHICLE, r"(boat|sled|horse)( s)? name"),
    (Part.VEHICLE, r"(which )?(car|vehicle|bike|boat|sled|horse) (will )?(be )?(driving|bringing|riding)"),
    (Part.VEHICLE, r"(?=.*\b(car|vehicle|bike|boat|sled|horse)\b).*\b(make|model|description)\b.*"),
    (Part.ROLE, r"role|seat|position"),
    (Part.ROLE, r"(ticket|registration|entry|item|product)( type| name| class)?|type|category"),
    (Part.QUANTITY, r"(ticket |item )?(quantity|qty)|(number )?tickets"),
    (Part.ORDER, rf"(order|booking|confirmation|reservation|purchase)( {_ID})?"),
    (Part.ORDER, rf"(team|crew|party|group|household)( name| {_ID})?|transaction( {_ID})?"),
    (Part.CANCELLED, r"(\w+ )?(cancell?(ed|ation)|withdrawn|void(ed)?|scratched)( status| at| on| date)?"),
    (Part.REFUND, r"(amount |total )?refund(ed|s)?( amount| total)?"),
    (Part.CANCELLED, r"(order |ticket )?(refunded|expired)"),
    (Part.STATUS, rf"(?!.*\b({_NOT_OF_THE_ENTRY})\b).*\bstatus|(payment|order) state"),
    (Part.COMING, r"(will |can )?(be )?(attend(ing)?|coming|going|rsvp)( rally| event)?"),
    (
        Part.PAID,
        r"((order|total|amount|sum|payment) )*(paid|received)( amount| total)?|(total )?payment amount",
    ),
    (Part.PAID, rf"{_NOT_MONEY}(?!.*\b({_NOT_OF_THE_ENTRY}|to be|not)\b).*\b(paid|payments?)\b.*"),
    (
        Part.HAS_PAID,
        r"(has |have |fees? |entry |entry fee )?(paid|payment)( y n| yes no| received| in full)?",
    ),
    (Part.PRICE, r"((order|ticket|item|line|entry|gross|total) )*(price|total|amount|cost)( due)?"),
    (Part.PRICE, r"(entry |total )?fees?|gross"),
]
_UNSURE = [
    (Part.NUMBER, r"car|vehicle|bike|boat|sled|horse|entry( number| no)?|bib"),
    (Part.NUMBER, r"no|number|nr|num"),
    (Part.ORDER, rf"registration {_ID}"),
]
_RULES = [
    (start + n, part, re.compile(pattern))
    for start, rules in ((1, _SURE), (UNSURE, _UNSURE))
    for n, (part, pattern) in enumerate(rules)
]


def read_heading(text: str) -> Heading:
    return _read(text[:300])


@lru_cache(maxsize=1000)
def _read(text: str) -> Heading:
    words = _words(text)
    if _STRANGERS.search(plain(text)):
        return Heading(Whose.STRANGER, stem=words)
    if re.fullmatch(rf"(are you (a |the )?)?({DRIVERS})( or)?( a)? ({PASSENGERS})", words):
        return Heading(stem=words, parts={Part.ROLE: 0})
    if _HOST.fullmatch(words):
        return Heading(stem=words, parts={Part.HOST: 0})
    seat, rest = _seat(words)
    if not words or (seat or 0) >= SEATS:
        return Heading()
    counted = re.fullmatch(r"(.+) ([1-8])", rest)
    count, stem, rest = (int(counted[2]), words[:-2], counted[1]) if counted else (0, words, rest)
    attends = seat is not None or bool(re.search(rf"\b({_ATTENDS})\b", rest))
    buys = bool(re.search(rf"\b({_BUYS})\b", rest))
    names_nobody = not (attends or buys or re.match(r"who\b", rest))
    rest = " ".join(_FILLER.sub("", rest).split())
    parts, besides = _of_a_name(rest.split()) if rest or not names_nobody else ({}, set())
    for rank, part, pattern in _RULES:
        if pattern.fullmatch(rest) and (part in OF_A_PERSON or not seat):
            parts.setdefault(part, rank)
    if buys or re.search(r"\b(attendee|registrant)", words):  # their number is the ticket site's
        parts.pop(Part.NUMBER, None)
    if seat == 0 and not rest:
        parts[Part.ROLE] = UNSURE  # "Driver?", with a yes or a no under it
    attends = attends or (rest.startswith("ticket ") and Part.ROLE not in parts)
    buys = buys or bool(besides & _ON_THE_ORDER or re.match(r"order (e ?mail|phone)", rest))
    whose = Whose.ATTENDS if attends else Whose.BUYS if buys else Whose.UNSAID
    return Heading(whose, seat, count, stem, parts, " ".join(sorted(besides)))


def says_last_name_first(heading: str) -> bool:
    return bool(re.search(r"\b(last|surname)\b.*\b(first|forename)\b", plain(heading)))


def tells_namesakes_apart(heading: str) -> bool:
    """Such as a date of birth, which is compared and never stored."""
    return bool(_PERSONAL.search(_words(heading[:300])))


def is_about_something_else(heading: str) -> bool:
    """So that a lapsed membership cancels no entry."""
    return bool(re.search(rf"\b({_NOT_OF_THE_ENTRY})\b", _words(heading[:300])))


def is_only_whose(text: str) -> bool:
    """Such as "Passenger details", written over the headings Name and Phone."""
    who = rf"{DRIVERS}|{PASSENGERS}|{_ATTENDS}|{_BUYS}|emergency contact"
    return bool(re.fullmatch(rf"({who})( [1-8])?( details| info| information)?", _words(text[:300])))


def _of_a_name(words: list[str]) -> tuple[dict[Part, int], set[str]]:
    """Which part of a name these words speak of, in any order, and what else they say."""
    said = [part for part, its_words in _NAME_WORDS.items() if its_words.intersection(words)]
    besides = set(words).difference(_ANY_NAME, *_NAME_WORDS.values())
    if besides == {"ticket"} and not {"name"} & set(words):  # "Ticket holder", but not "Ticket"
        return {said[0] if said else Part.NAME: UNSURE}, set()
    if besides and (
        not {"name", "names", "surname"} & set(words) or _HAS_A_NAME_TOO.search(" ".join(besides))
    ):
        return {}, set()
    part = said[0] if len(said) == 1 else Part.NAME
    if said == [Part.LAST] and "and" in words:  # "Name and surname"
        part = Part.NAME
    sure = besides <= _ON_THE_ORDER | {"registration"} or (besides == {"ticket"} and said)
    return {part: 0 if sure else UNSURE}, besides


def _words(heading: str) -> str:
    """`Passenger's name (leave blank if alone)` is `passengers name`, but `Name (first)` keeps its aside."""
    spaced = re.sub(
        r"(?<=[a-z])(?=[A-Z0-9])|(?<=[0-9])(?=[A-Z])", " ", unicodedata.normalize("NFKC", heading)
    )
    kept = _ASIDE.sub(lambda aside: aside[0] if _KEPT_ASIDE.fullmatch(plain(aside[0])) else "", spaced)
    words = plain(re.sub(r"#(?!\s*[0-9])", " number ", re.sub(r"(?<=[0-9])['’]s\b", "", kept)))
    return " ".join(_ORDINALS.get(word, word) for word in words.split())


def _seat(words: str) -> tuple[int | None, str]:
    """The seat, if the heading gives one, and its other words."""
    for who, before in ((PASSENGERS, 0), (f"{DRIVERS}|{_ATTENDS}", 1)):
        if match := re.search(rf"(?:\b([1-9]) )?\b(?:{who})\b(?: ([1-9])\b)?", words):
            rest = f"{words[: match.start()]} {words[match.end() :]}".strip()
            number = match[1] or match[2]
            if not number and (last := re.fullmatch(r"(.*) ([1-9])", rest)):
                rest, number = last[1], last[2]
            if number or not before or re.fullmatch(DRIVERS, match[0]):
                return int(number or 1) - before, rest
    return None, words
