"""Decides whether a draw counts. It never guesses: what it can't be sure of, it holds."""

from functools import cached_property

from checkpoints.models import Draw, SlotKey, State
from checkpoints.reasons import Reason
from checkpoints.standings import compute_standings, stops_made_up
from checkpoints.working_copy import WorkingCopy
from rally.models import Car, Rally
from scoring.cards import STORED
from scoring.rules import EXTRA, REDRAW, Extra, Repeats


def shut_out(rally: Rally, car: Car) -> bool:
    """Whether the cut-off has closed the finish to this car."""
    return rally.past_cut_off and (car.late or car.back_at is None)


class Judge:
    def __init__(self, copy: WorkingCopy) -> None:
        self.copy = copy
        self.rally = copy.rally
        self.rules = self.rally.game_rules

    def admit(self, draw: Draw, *, revoked: bool) -> None:
        copy = self.copy
        # An organizer may have counted its correction without waiting for it.
        overruled = any(heir.state not in (State.HELD, State.DISMISSED) for heir in copy.heirs(draw))
        copy.add(draw)
        if revoked:
            copy.mark(draw, State.HELD, Reason.REVOKED_PASS)
        elif draw.replaces:
            self._correct(draw)
        else:
            self.place(draw)
        self.answer(draw)
        if overruled and not any(earlier.state == State.COUNTED for earlier in copy.ancestors(draw)):
            copy.retire(draw, State.REPLACED)
        self.catch_up(draw)

    def catch_up(self, draw: Draw) -> None:
        """Applies the corrections that overtook this draw on the way."""
        for later in self.copy.descendants(draw):
            if later.reason == Reason.ORIGINAL_MISSING:
                self._correct(later)

    @staticmethod
    def answer(draw: Draw) -> None:
        draw.answer = State.COUNTED if draw.state == State.APPLIED else draw.state
        draw.answer_reason = draw.reason

    def place(self, draw: Draw) -> None:
        """Puts a draw in its slot, or holds it."""
        rival = self.copy.counting.get(draw.key)
        if not draw.card:
            self.copy.mark(draw, State.APPLIED)
        elif reason := self.no_such_slot(draw):
            self.copy.mark(draw, State.HELD, reason)
        elif rival and rival.card == draw.card:
            self.copy.mark(draw, State.DUPLICATE)
        elif rival:
            self.copy.mark(draw, State.HELD, Reason.SLOT_TAKEN)
        elif reason := self.out_of_turn(draw):
            self.copy.mark(draw, State.HELD, reason)
        else:
            self.copy.mark(draw, State.COUNTED)

    def no_such_slot(self, draw: Draw) -> Reason | None:
        """What even an organizer can't count."""
        player = self.copy.players.get(draw.code)
        if player is None:
            return Reason.UNKNOWN_PLAYER
        if not draw.round and not 1 <= draw.hand <= player.hands:
            return Reason.HAND_NOT_BOUGHT
        return None if self._in_the_rules(draw) else Reason.NOT_DUE

    def out_of_turn(self, draw: Draw) -> Reason | None:
        """What an organizer may count, having seen what it would change."""
        if self.rally.published or (self.rally.last_tie_break and not draw.round):
            return Reason.LATE
        if draw.drawn_at or draw.key in self.copy.vacated:
            return None
        if not draw.round and shut_out(self.rally, self.copy.players[draw.code].car):
            return Reason.AFTER_CUT_OFF
        if draw.stop > 0:
            return None if draw.stop in self._stops_made_up else Reason.NOT_DUE
        due = draw.round <= self.rally.last_tie_break + 1 and draw.key in self._due_at_the_finish
        return None if due else Reason.NOT_DUE

    def _in_the_rules(self, draw: Draw) -> bool:
        rules = self.rules
        # The game can change while a card is held, and a card without a suit is no use in poker.
        if not 1 <= draw.hand <= rules.max_hands or bool(STORED[draw.card].suit) != rules.game.suits:
            return False
        if draw.stop == REDRAW:
            return rules.repeats == Repeats.REDRAW
        if draw.stop == EXTRA:
            return rules.extra != Extra.NONE and (draw.round, draw.position) == (0, 1)
        return (draw.stop, draw.position) in (rules.tie_break_spots if draw.round else rules.road_spots)

    def _correct(self, draw: Draw) -> None:
        """A correction of a held correction answers for the whole line, back to the card that counts."""
        copy = self.copy
        line = list(copy.ancestors(draw))
        if obstacle := self._cannot_correct(draw, line):
            superseded = obstacle != Reason.ORIGINAL_MISSING and line[0].drawn_at == draw.drawn_at
            if superseded and line[0].state == State.HELD:
                copy.retire(line[0], State.REPLACED)
            copy.mark(draw, State.HELD, obstacle)
            return
        for earlier in line:
            if earlier.state != State.REPLACED:
                copy.retire(earlier, State.REPLACED)
        self.place(draw)

    def _cannot_correct(self, draw: Draw, line: list[Draw]) -> Reason | None:
        if not line or (line[-1].replaces and line[-1].state == State.HELD):
            return Reason.ORIGINAL_MISSING
        standing = [earlier for earlier in line if earlier.state != State.REPLACED]
        if any(earlier.drawn_at != draw.drawn_at for earlier in (line[0], *standing)):
            return Reason.OTHER_CHECKPOINT
        if line[0].state == State.REPLACED or line[0].reason == Reason.ALREADY_REPLACED:
            return Reason.ALREADY_REPLACED
        if any(other.state == State.COUNTED for other in self.copy.other_corrections(draw)):
            return Reason.ALREADY_REPLACED
        rounds = [earlier.round for earlier in standing if earlier.state == State.COUNTED]
        late = rounds and (self.rally.published or rounds[0] < self.rally.last_tie_break)
        return Reason.LATE if late else None

    @cached_property
    def _stops_made_up(self) -> frozenset[int]:
        return stops_made_up(self.rally)

    @cached_property
    def _due_at_the_finish(self) -> set[SlotKey]:
        """Tie-break cards, redraws and extra cards, as things stood before this batch."""
        standings = compute_standings(self.rally)
        return {key for row in standings.rows for key in row.due_at_the_finish(self.rally)}
