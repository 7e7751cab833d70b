"""What people write where a name belongs, and is no name."""

import re

_TOTAL = re.compile(
    r"((grand |sub ?|overall |running )?totals?|sum|summe|gesamt|totaal|totale|averages?|count|number of)"
    r"( (of|all|number|no|hands?|cards|points|players|people|entries|entrants|cars|drivers|passengers"
    r"|attendees|tickets|paid|due|fees|money|takings|collected|so far|\d+))*( (for|per) .*)?"
    r"|(\d+ )?(hands|cards|players|people|entries|cars) (in )?total|\d+ (hands|players|people|entries|cars)"
)
_DITTO = re.compile(
    r"""[-–— ]*(["“”„″〃＂]+|['‘’,]{2}|[\^↑]+|//)[-–— "]*|\(?(ditto\.?|do\.|idem|same|(same )?as above)\)?""",
    re.IGNORECASE,
)


def is_total(text: str) -> bool:
    """It must be the whole cell, since Ann Sum is a person."""
    return len(text) < 60 and bool(_TOTAL.fullmatch(" ".join(re.findall(r"\w+", text.casefold()))))


def is_ditto(text: str) -> bool:
    return 0 < len(text) < 20 and bool(_DITTO.fullmatch(text))
