"""A car's call at a checkpoint, recorded on a phone, on paper or on both."""

from contextlib import suppress

from scoring.codes import car_number
from scoring.errors import BadInput


class Call:
    """Making one records it in the true rally. `record` does so in the other, rightly or not."""

    def __init__(self, story, party, stop, device):
        self.story, self.number, self.stop, self.device = story, party.number, stop, device
        self.cards = story.plan.cards(party, stop)
        self.phone = story.slipped.phones.get((stop, device))  # none where there is only paper
        self.on_paper, self.typed = None, []
        # A monitor who finds cards under a car that is only now arriving knows that something is wrong.
        story.mend(slip for slip in story.slips_at(self.number, stop) if slip.touches.phone == device)
        if self.phone:
            story.true.phones[stop, device].confirm(self.cards)
        else:
            story.unblock(self.number)
            story.true.type_in(self.cards)
        story.drawn |= self.cards

    def could_go_under(self, number):
        if self.story.reserved(number, self.stop):
            return False
        if not self.phone:
            return True
        called_here = {call.number for call in self.story.calls if call.phone is self.phone}
        return number not in called_here | {car_number(key.code) for key in self.phone.latest}

    def record(self, cards):
        """Gives the draws' ids."""
        story = self.story
        story.tell("visit", self.device, cards)
        self.recorded_rightly = cards == self.cards
        if not self.phone:
            return story.slipped.type_in(cards)
        if story.maybe(0.4):
            self.on_paper = cards if story.maybe(0.4) else self.cards
            story.untyped.append(self)
        return self.phone.confirm(cards)

    def type_the_sheet(self):
        story = self.story
        story.untyped.remove(self)
        story.tell("paper typed beside a phone", self.on_paper)
        if self.on_paper == self.cards:
            story.unblock(self.number)
            story.true.type_in(self.cards)
            story.slipped.type_in(self.cards)
            return
        if any(story.reserved(car_number(key.code), self.stop) for key in self.on_paper):
            return
        for code in dict.fromkeys(key.code for key in self.on_paper):
            line = {key: card for key, card in self.on_paper.items() if key.code == code}
            with suppress(BadInput):  # a line for nobody, or with too many cards
                self.typed += story.slipped.type_in(line)
        story.wrong_on_paper.update(self.typed)
