"""Whether one name may be another, respelt."""

import re
from difflib import SequenceMatcher

from rally.roster.names import is_suffix, words_of


def are_alike(one: str, other: str) -> bool:
    """Jon Smyth and John Smith are, and so are Ann and Ann Lee. Ann Lee and Dan Lee are not."""
    fewer, more = sorted((words_of(one), words_of(other)), key=len)
    marks = [{word for word in words if is_suffix(word) or word.isdigit()} for words in (fewer, more)]
    if not fewer or (all(marks) and marks[0] != marks[1]):
        return False
    if "".join(words_of(one)) == "".join(words_of(other)):
        return True
    for word in fewer:
        if not (like := [candidate for candidate in more if _are_alike(word, candidate)]):
            return False
        more.remove(word if word in like else like[0])
    return True


def ways_to_find(name: str) -> set[str]:
    """Two names that are alike have one of these in common, as a rule."""
    words = words_of(name)
    return {*words, " ".join(sorted(map(_outline, words))), "".join(words)}


def _are_alike(one: str, other: str) -> bool:
    if one.startswith(other) or other.startswith(one):
        return True
    return SequenceMatcher(None, one, other).ratio() >= 0.75 or (
        len(one) > 3 and _outline(one) == _outline(other)
    )


def _outline(word: str) -> str:
    """Its first letter and its consonants, each once. What a wrong encoding garbled isn't among them."""
    return re.sub(r"(.)\1+", r"\1", word[:1] + re.sub(r"[^b-df-gj-np-tv-xz0-9]", "", word[1:]))
