"""Typed or pasted text, without the characters that show nothing."""

import re
import unicodedata

_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs by category, but drawn as a space
# Persian, Indian and Mongolian words are shaped by these, and emoji and flags are joined by them.
_SHAPERS = re.compile("[\u180e\u200c\u200d\U000e0020-\U000e007f]")


def visible_text(text: str) -> str:
    """One line with single spaces, and no direction marks. It is empty if nothing would show."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    words = text.translate(dict.fromkeys(map(ord, _BLANKS), " ")).split()
    return unicodedata.normalize("NFC", " ".join(filter(None, map(_word, words))))


def _word(word: str) -> str:
    if word.isprintable():
        kept = word
    else:
        kept = ""
        for sign in word:
            hidden = unicodedata.category(sign) in ("Cc", "Cf")
            if not hidden or (_SHAPERS.match(sign) and not kept[-1:].isascii()):
                kept += sign
    return kept if any(unicodedata.category(sign) not in ("Cf", "Mn") for sign in kept) else ""
