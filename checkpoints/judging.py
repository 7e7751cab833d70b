"""Decides whether a draw counts. It never guesses: what it can't be sure of, it holds."""

from functools import cached_property

from checkpoints.ledger import Ledger
from checkpoints.models import Draw, SlotKey, State
from checkpoints.reasons import Reason
from checkpoints.standings import compute_standings
from scoring.rules import Missed


class Judge:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.rally = ledger.rally
        self.rules = self.rally.game_rules

    def admit(self, draw: Draw, *, revoked: bool) -> None:
        ledger = self.ledger
        ledger.add(draw)
        original = ledger.draws.get(draw.replaces) if draw.replaces else None
        if revoked:
            ledger.mark(draw, State.HELD, Reason.REVOKED_PASS)
        elif draw.replaces is None:
            self.place(draw)
        elif original is None:
            ledger.mark(draw, State.HELD, Reason.ORIGINAL_MISSING)
        else:
            self._correct(draw, original)
        self.answer(draw)

        # Its corrections may have overtaken it on the way.
        for heir in ledger.heirs(draw):
            if heir.reason == Reason.ORIGINAL_MISSING:
                self._correct(heir, draw)
            elif heir.state == State.REPLACED and heir.drawn_at == draw.drawn_at:
                ledger.retire(draw, State.REPLACED)

    @staticmethod
    def answer(draw: Draw) -> None:
        draw.answer = State.COUNTED if draw.state == State.APPLIED else draw.state
        draw.answer_reason = draw.reason

    def place(self, draw: Draw) -> None:
        """Puts a draw in its slot, or holds it."""
        rival = self.ledger.counting.get(draw.key)
        if not draw.card:
            self.ledger.mark(draw, State.APPLIED)
        elif reason := self.no_such_slot(draw):
            self.ledger.mark(draw, State.HELD, reason)
        elif rival and rival.card == draw.card:
            self.ledger.mark(draw, State.DUPLICATE)
        elif rival:
            self.ledger.mark(draw, State.HELD, Reason.SLOT_TAKEN)
        elif reason := self.out_of_turn(draw):
            self.ledger.mark(draw, State.HELD, reason)
        else:
            self.ledger.mark(draw, State.COUNTED)

    def no_such_slot(self, draw: Draw) -> Reason | None:
        """What even an organizer can't count."""
        player = self.ledger.players.get(draw.code)
        if player is None:
            return Reason.UNKNOWN_PLAYER
        if not draw.round and draw.hand > player.hands:
            return Reason.HAND_NOT_BOUGHT
        spots = self.rules.tie_break_spots if draw.round else self.rules.road_spots
        if draw.stop >= 0 and (draw.stop, draw.position) not in spots:
            return Reason.NOT_DUE
        return None

    def out_of_turn(self, draw: Draw) -> Reason | None:
        """What an organizer may count, having seen what it would change."""
        if self.rally.published or (self.rally.last_tie_break and not draw.round):
            return Reason.LATE
        if draw.drawn_at or any(earlier.key == draw.key for earlier in self.ledger.ancestors(draw)):
            return None
        car = self.ledger.players[draw.code].car
        if not draw.round and self.rally.past_cut_off and (car.late or car.back_at is None):
            return Reason.AFTER_CUT_OFF
        if draw.stop > 0:
            return None if self.rules.missed == Missed.FINISH else Reason.NOT_DUE
        return None if draw.key in self._due_at_the_finish else Reason.NOT_DUE

    def _correct(self, draw: Draw, original: Draw) -> None:
        ledger = self.ledger
        if original.drawn_at != draw.drawn_at:
            ledger.mark(draw, State.HELD, Reason.OTHER_CHECKPOINT)
        elif original.state == State.REPLACED:
            ledger.mark(draw, State.HELD, Reason.ALREADY_REPLACED)
        elif self.rally.published or original.round < self.rally.last_tie_break:
            if original.state == State.HELD:
                ledger.retire(original, State.REPLACED)
            ledger.mark(draw, State.HELD, Reason.LATE)
        else:
            ledger.retire(original, State.REPLACED)
            self.place(draw)

    @cached_property
    def _due_at_the_finish(self) -> set[SlotKey]:
        """Tie-break cards, redraws and extra cards, as things stood before this batch."""
        standings = compute_standings(self.rally)
        return {key for row in standings.rows for key in row.due_at_the_finish(self.rally)}
