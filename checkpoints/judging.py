"""Decides whether a draw counts. It never guesses: what it can't be sure of, it holds."""

from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

from checkpoints.entries import shut_out
from checkpoints.models import Draw, SlotKey, Source, State
from checkpoints.reasons import AWAITING_THE_SLOT, Reason
from checkpoints.stops import stops_made_up
from checkpoints.working_copy import WorkingCopy
from scoring.faces import STAMP
from scoring.rules import EXTRA, REDRAW, Extra, Repeats


class Due(NamedTuple):
    """What the finish may draw, as things stood before the draws that are being judged."""

    stops: Collection[int] = ()  # the checkpoints whose missing cards are made up there
    slots: Collection[SlotKey] = ()  # tie-break cards, redraws and extra cards


def no_such_slot(draw: Draw, copy: WorkingCopy) -> Reason | None:
    """What even an organizer can't count."""
    player = copy.players.get(draw.code)
    if player is None:
        return Reason.UNKNOWN_PLAYER
    if not draw.round and not 1 <= draw.hand <= player.hands:
        return Reason.HAND_NOT_BOUGHT
    return None if _in_the_rules(draw, copy) else Reason.NOT_DUE


def _in_the_rules(draw: Draw, copy: WorkingCopy) -> bool:
    rally, rules = copy.rally, copy.rules
    if not 1 <= draw.hand <= rules.max_hands:
        return False
    if draw.key.is_for_a_stamp:
        return rally.stamped and draw.card == str(STAMP) and draw.stop in rally.road_stops
    # The game can change while a card is held, and a card without a suit is no use in poker.
    if draw.card not in rules.game.faces.stored:
        return False
    if draw.stop == REDRAW:
        return rules.repeats == Repeats.REDRAW
    if draw.stop == EXTRA:
        return rules.extra != Extra.NONE and not draw.round and draw.position <= rules.extra_cards
    return (draw.stop, draw.position) in (rules.tie_break_spots if draw.round else rules.road_spots)


def _awaits_only_its_slot(draw: Draw) -> bool:
    """A late correction may still have its original to take out."""
    return draw.reason in AWAITING_THE_SLOT and not (draw.replaces and draw.reason == Reason.LATE)


class Judge:
    """With `too_late`, nothing that would change a hand counts. With no `due`, nothing is out of turn."""

    def __init__(self, copy: WorkingCopy, due: Due | None = None, *, too_late: bool = False) -> None:
        self.copy, self.due = copy, due
        self.rally = copy.rally
        self.too_late = too_late or self.rally.published

    def admit(self, draw: Draw, *, revoked: bool) -> None:
        copy = self.copy
        # Its correction came first, and an organizer counted that without waiting for this draw.
        overruled = any(one.state not in (State.HELD, State.DISMISSED) for one in copy.corrections_of(draw))
        copy.add(draw)
        if revoked:
            copy.mark(draw, State.HELD, Reason.REVOKED_PASS)
        elif draw.replaces:
            self._correct(draw)
        else:
            self.place(draw)
        self.answer(draw)
        if overruled and not any(
            earlier.state == State.COUNTED for earlier in copy.unreplaced_ancestors(draw)
        ):
            copy.retire(draw, State.REPLACED)
        self.catch_up(draw)

    def catch_up(self, draw: Draw) -> None:
        """Applies the corrections that arrived before this draw did."""
        if self._first_record_is_missing(draw):
            return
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
        elif reason := no_such_slot(draw, self.copy):
            self.copy.mark(draw, State.HELD, reason)
        elif rival and rival.card == draw.card:
            self.copy.mark(draw, State.DUPLICATE)
        elif rival:
            self.copy.mark(draw, State.HELD, Reason.SLOT_TAKEN)
        elif self._copy_was_changed(draw):
            self.copy.mark(draw, State.HELD, Reason.TWIN_REMOVED)
        elif reason := self.out_of_turn(draw):
            self.copy.mark(draw, State.HELD, reason)
        elif self.is_unearned(draw) and draw.key not in self.copy.vacated:
            self.copy.mark(draw, State.HELD, Reason.NO_STAMP)
        else:
            self.copy.mark(draw, State.COUNTED)

    def settle(self) -> None:
        """Lets go of the held draws that this change has left with nothing to disagree with."""
        copy = self.copy
        for key in dict.fromkeys(draw.key for draw, _ in copy.changes()):
            waiting = [draw for draw in copy.in_slot(key, State.HELD) if _awaits_only_its_slot(draw)]
            cards = {(draw.card, draw.reason) for draw in waiting}
            if key not in copy.counting and waiting and cards == {(waiting[0].card, Reason.SLOT_TAKEN)}:
                self.place(waiting[0])
            for draw in waiting:
                if (rival := copy.counting.get(key)) and rival is not draw and rival.card == draw.card:
                    copy.mark(draw, State.DUPLICATE)
            if self.rally.stamped and key.stop > 0:
                self._follow_stamp(key.stamp)

    def _follow_stamp(self, stamp: SlotKey) -> None:
        """The cards that a stamp earns count when it comes, and are held when it goes."""
        copy = self.copy
        for key in (stamp._replace(position=at) for stop, at in copy.rules.road_spots if stop == stamp.stop):
            card = copy.counting.get(key)
            if stamp in copy.counting:
                for draw in copy.in_slot(key, State.HELD):
                    if draw.reason == Reason.NO_STAMP:
                        self.place(draw)
            elif stamp in copy.vacated and card and self.is_unearned(card):
                for draw in (card, *copy.in_slot(key, State.DUPLICATE)):
                    copy.mark(draw, State.HELD, Reason.NO_STAMP)

    def is_unearned(self, draw: Draw) -> bool:
        """Whether it is a checkpoint's card from the finish that lacks the stamp that it needs."""
        if not self.rally.stamped or draw.drawn_at or draw.stop <= 0 or draw.key.is_for_a_stamp:
            return False
        return draw.key.stamp not in self.copy.counting and draw.stop not in stops_made_up(self.rally)

    def _copy_was_changed(self, draw: Draw) -> bool:
        """As when a paper sheet is typed in after the phone beside it has moved the same cards."""
        first_record = bool(draw.drawn_at) and not draw.replaces
        return first_record and self.copy.has_a_replaced_copy(draw)

    def out_of_turn(self, draw: Draw) -> Reason | None:
        """What an organizer may count, having seen what it would change."""
        if self.due is None:
            return None
        if self.too_late or (self.rally.road_closed and not draw.round):
            return Reason.LATE
        from_a_monitor = draw.drawn_at and draw.source in (Source.PHONE, Source.HANDED_OVER)
        if from_a_monitor and self.rally.stamped and not draw.key.is_for_a_stamp:
            return Reason.NOT_DUE  # their phone had the rules from before they were changed
        if draw.drawn_at or draw.key in self.copy.vacated:
            return None
        if not draw.round and shut_out(self.rally, self.copy.players[draw.code].car):
            return Reason.AFTER_CUT_OFF
        if draw.key.is_for_a_stamp:
            return None if draw.source == Source.TOKENS else Reason.NOT_DUE
        if draw.stop > 0:
            return None if self.rally.stamped or draw.stop in self.due.stops else Reason.NOT_DUE
        due = draw.round <= self.rally.last_tie_break + 1 and draw.key in self.due.slots
        return None if due else Reason.NOT_DUE

    def _correct(self, draw: Draw) -> None:
        """Replaces its original and, if that is a held correction, all before it too."""
        copy = self.copy
        original = copy.original_of(draw)
        if original is None or self._first_record_is_missing(original):
            copy.mark(draw, State.HELD, Reason.ORIGINAL_MISSING)
        elif obstacle := self._cannot_correct(draw, original):
            if original.drawn_at == draw.drawn_at and original.state == State.HELD:
                copy.retire(original, State.REPLACED)
            copy.mark(draw, State.HELD, obstacle)
        else:
            for earlier in copy.unreplaced_ancestors(draw):
                copy.replace(earlier)
            self.place(draw)

    def _first_record_is_missing(self, draw: Draw) -> bool:
        """Once an organizer has decided about the earliest correction, nothing waits for its original."""
        first = self.copy.first(draw)
        return first.replaces is not None and first.state == State.HELD

    def _cannot_correct(self, draw: Draw, original: Draw) -> Reason | None:
        copy = self.copy
        if any(one.drawn_at != draw.drawn_at for one in chain([original], copy.unreplaced_ancestors(draw))):
            return Reason.OTHER_CHECKPOINT
        if original.state == State.REPLACED or original.reason == Reason.ALREADY_REPLACED:
            return Reason.ALREADY_REPLACED
        standing = list(copy.unreplaced_ancestors(draw))
        for other in copy.counted_relatives(draw):  # unless it is in this line, the card was corrected twice
            if not (any(one is other for one in standing) or self._corrects(other, draw)):
                return Reason.ALREADY_REPLACED
        rounds = [
            earlier.round for earlier in standing if earlier.state == State.COUNTED or copy.twin_of(earlier)
        ]
        # Only the latest round can still be corrected, which is the road until that closes.
        late = rounds and (self.too_late or rounds[0] < self.rally.last_tie_break)
        return Reason.LATE if late else None

    def _corrects(self, later: Draw, draw: Draw) -> bool:
        return any(one is draw for one in self.copy.unreplaced_ancestors(later))
