import re

from rally.models import Rally
from rally.roster.names import first_name_first, is_suffix

_TITLE = re.compile(r"(mr|mrs|ms|miss|mx|dr|prof|rev|sir|dame)\.?", re.IGNORECASE)
_ASIDE = re.compile(r"\(.*?\)")
_LETTER = re.compile(r"[^\W\d_]")


def public_name(name: str, rally: Rally) -> str:
    """`Ann L.`, if the rally keeps surnames off its public pages."""
    if not rally.short_names:
        return name
    return " & ".join(_short(person) for person in name.split(" & "))


def _short(name: str) -> str:
    in_order = first_name_first(_ASIDE.sub("", name)).partition(",")[0]
    words = [word for word in in_order.split() if _LETTER.search(word)] or name.split()[:1]
    while len(words) > 2 and is_suffix(words[-1]):
        words.pop()
    while len(words) > 2 and _TITLE.fullmatch(words[0]):
        del words[0]
    return f"{words[0]} {_LETTER.findall(words[-1])[0]}." if len(words) > 1 else "".join(words)
