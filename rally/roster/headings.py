"""What a column's heading suggests. One that is merely similar suggests nothing, so it isn't stored."""

import re
import unicodedata

from rally.roster.cells import DRIVERS, PASSENGERS, plain
from rally.roster.meanings import OF_A_PERSON, SEATS, Meaning, Part

# What this program writes. A file with these headings is read to the letter.
OWN_HEADINGS = ["Car", "Name", "Role", "Hands", "Member", "Phone", "Email", "Vehicle", "Status", "Code"]

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<=\?).+")
_PART_OF_A_NAME = re.compile(rf"(first|last)( name)?|({DRIVERS}|{PASSENGERS})( [1-8])?")
_FILLER = re.compile(
    r"\b(please|enter|what|whats|is|are|the|your|you|a|an|of|full|optional|required|if any|primary|main"
    r"|preferred|best|attendees?|participants?|entrants?|registrants?|players?|persons?|who)\b"
)
_SOMEONE_ELSES = re.compile(r"\b(emergency|kin|ice|guardian|insurer|insurance|organi[sz]er)\b")
_BUYERS = re.compile(r"\b(buyers?|purchasers?|billing|customers?|booker)\b")
_ORDINALS = {"second": "2", "2nd": "2", "two": "2", "third": "3", "3rd": "3", "1st": "1", "one": "1"}

# Each pattern is matched against the whole heading, without filler words or "driver's". Earlier ones win.
_PATTERNS = [
    (
        Part.NAME,
        r"(members? |contact )?names?|(first|last)( name)?( and)? (first|last) name",
    ),
    (Part.NAME, r"|(name )?(last first|first last)|surname (first name|forename)|name and surname"),
    (
        Part.FIRST,
        r"(members? )?(first( name)?|given names?|forenames?|christian name|f ?name|firstname|name first)",
    ),
    (Part.LAST, r"(members? )?(last( name)?|surname|family name|l ?name|lastname|name last)"),
    (Part.EXTRA, r"(?!.*(price|cost|fees?|paid)\b).*\b(extra|additional|further) (poker )?hands?\b.*"),
    (Part.HANDS, r"(?!.*\b(price|cost|fees?|paid|drive|winning)\b)(?!total).*\bhands\b.*"),
    (
        Part.HANDS,
        r"total( number)? hands|hand( count| qty| quantity)?|(number |no )?(poker )?(entries|cards|plays)",
    ),
    (Part.EMAIL, r".*\be ?mail\b.*"),
    (Part.PHONE, r".*\b(mobile|cell|cellphone|mob)\b.*"),
    (Part.PHONE, r".*\b(phone|telephone|tel)\b.*|contact (number|no)"),
    (Part.MEMBER, r"(club )?member(ship)?( y n| yes no)?"),
    (Part.NAME, r"members?"),
    (Part.NUMBER, r"(car|vehicle|bike|rally|race|start|door|competition|bib) (number|no|nr|num|id)"),
    (Part.NUMBER, r"car|vehicle|bike|entry( number| no)?|bib"),
    (Part.NUMBER, r"no|number|nr|num"),
    (
        Part.VEHICLE,
        r"((car|vehicle|bike|details|year|make|model|marque|colou?r|and)( |$))+(description|type)?",
    ),
    (Part.VEHICLE, r"(which )?(car|vehicle|bike) (will )?(be )?(driving|bringing|riding)"),
    (Part.ROLE, r"role|seat|position"),
    (Part.ROLE, r"(ticket|registration|entry|item|product)( type| name| class)?|type|category"),
    (Part.QUANTITY, r"(ticket )?(quantity|qty)"),
    (Part.ORDER, r"(order|booking|confirmation|transaction)( number| no| id| ref| reference| code)?"),
    (Part.ORDER, r"(team|crew|party|group|household)( name| number| id)?"),
    (Part.STATUS, r"((order|ticket|registration|entry|payment|booking) )?status"),
    (Part.COMING, r"(will |can )?(be )?(attend(ing)?|coming|going|rsvp)( rally| event)?"),
    (Part.CANCELLED, r"cancell?ed|withdrawn|refunded|void(ed)?|scratched"),
]
_COMPILED = [(part, re.compile(pattern)) for part, pattern in _PATTERNS]


def suggestions(heading: str) -> list[tuple[int, Meaning]]:
    """What a heading may mean, each with a rank. If two columns may mean the same, the lower rank wins."""
    words = _words(heading[:300])
    if not words or _SOMEONE_ELSES.search(plain(heading[:300])):
        return []
    if re.fullmatch(rf"(are you (a |the )?)?({DRIVERS})( or)?( a)? ({PASSENGERS})", words):
        return [(0, Meaning(Part.ROLE))]
    seat, said, words = _whose(words)
    rank = 0 if said else 200 if _BUYERS.search(words) else 100
    rest = " ".join(_FILLER.sub("", _BUYERS.sub("", words)).split())
    if not (rest or said or re.search("attendee|participant|entrant|registrant|player|person", words)):
        return []
    found = [
        (rank + order, Meaning(part, seat if part in OF_A_PERSON else 0))
        for order, (part, pattern) in enumerate(_COMPILED)
        if pattern.fullmatch(rest) and (part in OF_A_PERSON or not seat)
    ]
    if said and not (rest or seat):
        found.append((300, Meaning(Part.ROLE)))  # "Driver?", with a yes or a no under it
    return found if seat < SEATS else []


def says_last_name_first(heading: str) -> bool:
    return bool(re.search(r"\b(last|surname)\b.*\b(first|forename)\b", plain(heading)))


def _words(heading: str) -> str:
    """`Passenger's name (leave blank if alone)` is `passengers name`, but `Name (first)` keeps its aside."""
    spaced = re.sub(
        r"(?<=[a-z])(?=[A-Z0-9])|(?<=[0-9])(?=[A-Z])", " ", unicodedata.normalize("NFKC", heading)
    )
    kept = _ASIDE.sub(lambda aside: aside[0] if _PART_OF_A_NAME.fullmatch(plain(aside[0])) else "", spaced)
    words = plain(re.sub(r"#(?!\s*[0-9])", " number ", re.sub(r"(?<=[0-9])['’]s\b", "", kept)))
    return " ".join(_ORDINALS.get(word, word) for word in words.split())


def _whose(words: str) -> tuple[int, bool, str]:
    """The seat, whether the heading said so, and the heading's other words."""
    for who, before in ((PASSENGERS, 0), (f"{DRIVERS}|players?|persons?|participants?", 1)):
        if match := re.search(rf"(?:\b([1-9]) )?\b(?:{who})\b(?: ([1-9])\b)?", words):
            rest = f"{words[: match.start()]} {words[match.end() :]}".strip()
            number = match[1] or match[2]
            if not number and (last := re.fullmatch(r"(.*) ([1-9])", rest)):
                rest, number = last[1], last[2]
            if not number and before and not re.fullmatch(DRIVERS, match[0]):
                break
            return int(number or 1) - before, True, rest
    if match := re.fullmatch(r"(.*\b(?:name|hands)) ([1-9])", words):
        return int(match[2]) - 1, True, match[1]
    return 0, False, words
