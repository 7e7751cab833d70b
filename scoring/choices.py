"""The house rules that a club can choose between."""

from enum import StrEnum


class Repeats(StrEnum):
    REDRAW = "redraw"
    STAND = "stand"


class Missed(StrEnum):
    FINISH = "finish"
    OUT = "out"
    SHORT = "short"


class Ties(StrEnum):
    HIGH_CARD = "high_card"
    NEW_HAND = "new_hand"
    SPLIT = "split"


class Extra(StrEnum):
    NONE = "none"
    ADD = "add"
    SWAP = "swap"


class FiveOfAKind(StrEnum):
    BEST = "best"
    BELOW_ROYAL_FLUSH = "below_royal_flush"
    BELOW_STRAIGHT_FLUSH = "below_straight_flush"


class Wins(StrEnum):
    HIGH = "high"
    LOW = "low"
