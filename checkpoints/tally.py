"""What became of a batch of cards, in a sentence."""

from collections import Counter
from collections.abc import Iterable

from checkpoints.models import State
from checkpoints.recording import Answer

_WORDS = {
    State.COUNTED.value: "new",
    State.DUPLICATE.value: "already here",
    State.HELD.value: "held for review",
    "refused": "unreadable",
}


def tally(answers: Iterable[Answer]) -> str:
    """`12 new, 3 already here, 1 held for review`."""
    counts = Counter(one.status if one.new or one.status == "refused" else State.DUPLICATE for one in answers)
    return (
        ", ".join(f"{counts[status]} {words}" for status, words in _WORDS.items() if counts[status]) or "none"
    )
