"""A simple model of a car's account: a list of what it bought, and what it paid."""

from dataclasses import dataclass, field


@dataclass
class Bought:
    what: str  # a price's name, or an item's
    price: int
    letter: str = ""
    hand: int = 0
    waived: int = 0
    quantity: int = 1


@dataclass
class Entry:
    car: object
    here: bool
    hands: dict  # by letter
    gone: set = field(default_factory=set)  # letters, and "car"
    bought: list = field(default_factory=list)  # the oldest first
    paid: int = 0

    def counts(self, one):
        if one.what in ("Shirt", "50/50", "Donation"):
            return True  # they were handed over
        playing = set() if "car" in self.gone else self.hands.keys() - self.gone
        return one.letter in playing and one.hand <= self.hands[one.letter] if one.letter else bool(playing)

    @property
    def standing(self):
        return [one for one in self.bought if self.counts(one)]

    def total(self, *names):
        return sum(max(one.price - one.waived, 0) for one in self.standing if not names or one.what in names)

    @property
    def balance(self):
        return self.total() - self.paid
