"""One player's name, as it is typed on several rows."""

import unicodedata

_APOSTROPHES = "’‘`´ʼʻ′"
_AS_TYPED = str.maketrans(
    dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("“”„", '"')
)


def as_typed(name: str) -> str:
    """The same however a keyboard or a spreadsheet shaped it: its case, width, apostrophes and dashes."""
    return unicodedata.normalize("NFKC", name.translate(_AS_TYPED)).casefold()


def letters_of(name: str) -> str:
    """Without punctuation or spaces too."""
    return "".join(sign for sign in as_typed(name) if unicodedata.category(sign)[0] not in "PZ")


def likeness(name: str) -> str:
    """Without accents or word order too. Two people can have names as like as that."""
    words = unicodedata.normalize("NFKD", name).replace(",", " ").split()
    bare = ("".join(sign for sign in word if not "\u0300" <= sign <= "\u036f") for word in words)
    return " ".join(sorted(map(letters_of, bare)))
