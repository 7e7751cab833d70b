"""What truly happens on a random day: its rules, its cars and the card that each slot will get."""

from dataclasses import dataclass
from enum import Enum
from random import Random
from string import ascii_uppercase

from checkpoints.models import SlotKey
from rally.entries import NewCar, NewPerson

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
STOPS = (1, 2)
PRICES = {"member_first_hand": 200, "passenger_first_hand": 250, "car_fee": 150}

Comes = Enum("Comes", ["TO_THE_DESK", "REGISTERED", "PAST_THE_DESK", "NEVER"])


@dataclass
class Party:
    """The people in one car."""

    number: int
    people: list[NewPerson]
    comes: Comes

    @property
    def hands(self):
        players = (player for player, _ in NewCar(self.people).players())
        return {f"{self.number}{x}": one.hands for x, one in zip(ascii_uppercase, players, strict=False)}


class Plan:
    def __init__(self, game, chance):
        self.chance, self.seed = chance, chance.random()
        poker = game == "poker"
        self.settings = PRICES | {
            "game": game,
            "cards_per_stop": [3, 2] if poker else [1, 1],
            "missed": chance.choice(["finish", "finish", "out"]),
            "must_be_present": chance.random() < 0.3,
        }
        self.deck = [rank + suit for rank in RANKS for suit in "SHDC"] if poker else RANKS
        self.few = chance.sample(self.deck, 7 if poker else 4)  # so that cards match by chance, and hands tie
        ways = [Comes.TO_THE_DESK, Comes.TO_THE_DESK, Comes.NEVER, *chance.choices(list(Comes)[:3], k=3)]
        self.parties = [Party(n, self._people(n), comes) for n, comes in enumerate(ways, start=1)]

    def _people(self, number):
        pick = self.chance.choice
        driver = NewPerson(f"Driver {number}", pick([1, 1, 2, 3]), member=pick([True, False]))
        name = f"Passenger {number}"
        return [driver, *pick([[], [NewPerson(name, pick([1, 2]))], [NewPerson(name, joint=True)]])]

    def card(self, key, *, at_the_finish=False):
        return Random(f"{self.seed} {key} {at_the_finish}").choice(self.few if key.stop > 0 else self.deck)

    def other_than(self, card):
        return self.chance.choice([other for other in self.few if other != card])

    def slots(self, hands, stop):
        positions = range(1, self.settings["cards_per_stop"][stop - 1] + 1)
        return [
            SlotKey(code, 0, hand + 1, stop, position)
            for code, count in hands.items()
            for hand in range(count)
            for position in positions
        ]

    def cards(self, party, stop):
        return {key: self.card(key) for key in self.slots(party.hands, stop)}

    def put_under(self, hands, cards):
        """The same cards in these players' slots, from the first. A surplus goes to further hands."""
        last = list(hands)[-1]
        slots = self.slots(hands | {last: hands[last] + len(cards)}, next(iter(cards)).stop)
        return dict(zip(slots, cards.values(), strict=False))
