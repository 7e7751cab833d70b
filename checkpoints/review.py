"""What an organizer decides about draws: count, move, mend or dismiss. Each can be undone."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from uuid import UUID, uuid4

from checkpoints.drafts import Draft, Recorder
from checkpoints.judging import Judge, no_such_slot
from checkpoints.models import Decision, Draw, Source, State
from checkpoints.reasons import Reason
from checkpoints.recording import new_draw, what_is_due
from checkpoints.working_copy import WorkingCopy
from rally.actors import Actor
from rally.changes import Log, Refused, changing
from rally.models import Player, Rally
from scoring.cards import parse_card

_STALE = "That card has changed since this page was shown. Look again."


def count_draw(draw: Draw, *, by: Actor) -> None:
    """Makes a held draw count. What it clashes with is dismissed, and what it corrects is replaced."""
    with _deciding(draw.rally, [draw], by, f"Counted {_name(draw)}") as copy:
        held = _held(copy, draw)
        _count(copy, held)
        Judge(copy, what_is_due(copy, copy.descendants(held))).catch_up(held)


def count_clear_draws(rally: Rally, *, by: Actor) -> int:
    """Counts the draws that were held only for a player or a hand that the desk has since entered."""
    with changing(rally):
        waiting = list(rally.draws.filter(reason__in=[Reason.UNKNOWN_PLAYER, Reason.HAND_NOT_BOUGHT]))
        with _deciding(rally, waiting, by, "Counted the cards of players who have now signed in") as copy:
            judge = Judge(copy, what_is_due(copy, waiting))
            for draw in waiting:
                if not no_such_slot(draw, copy):
                    judge.place(copy.draws[draw.uuid])
            return sum(1 for draw, _ in copy.changes() if draw.state != State.HELD)


def dismiss_draw(draw: Draw, *, by: Actor) -> None:
    with _deciding(draw.rally, [draw], by, f"Dismissed {_name(draw)}") as copy:
        copy.retire(_held(copy, draw), State.DISMISSED)


def strike_draw(draw: Draw, *, by: Actor, reason: str) -> None:
    """Takes a card that counts out of its hand."""
    with _deciding(draw.rally, [draw], by, f"Struck {_name(draw)}", reason) as copy:
        if copy.draws[draw.uuid].state != State.COUNTED:
            raise Refused(_STALE)
        _need_reason(reason)
        copy.retire(copy.draws[draw.uuid], State.DISMISSED)


def mend_draw(draw: Draw, *, player: Player, hand: int, card: str, by: Actor, reason: str = "") -> None:
    """Moves a held or counting draw to another player or hand, or changes its card."""
    card = str(parse_card(card, suits=draw.rally.game_rules.game.suits))
    summary = f"Changed {_name(draw)} to {card} for {player.code} hand {hand}"
    with _deciding(draw.rally, [draw], by, summary, reason, codes=[player.code]) as copy:
        original = copy.draws[draw.uuid]
        if original.state not in (State.HELD, State.COUNTED):
            raise Refused(_STALE)
        if original.state == State.COUNTED:
            if (player.code, hand, card) == (original.code, original.hand, original.card):
                raise Refused("That is the card as it stands. Change the player, the hand or the card.")
            _need_reason(reason)
        draft = Draft(uuid4(), player.code, hand, card, draw.stop, draw.position, draw.round, draw.uuid)
        mended = new_draw(draw.rally, draft, Recorder(by, Source.ORGANIZER, at_finish=not draw.drawn_at))
        mended.own_hand = any(one.pk == by.plays_as for one in copy.players.values())
        copy.add(mended)
        rival = copy.counting.get(mended.key)
        if rival and not any(rival is relative for relative in copy.family(mended)):
            raise Refused(f"{player.code} already has {rival.card} for {rival.slot_name}. Strike that first.")
        _count(copy, mended)
        Judge.answer(mended)


def undo_decision(decision: Decision, *, by: Actor) -> None:
    rally = decision.rally
    with changing(rally) as log:
        decision.refresh_from_db(fields=["undone"])
        if decision.undone:
            return
        copy = WorkingCopy(rally, ids=[UUID(uuid) for uuid in decision.changes])
        steps = [(copy.draws[UUID(uuid)], *states) for uuid, states in decision.changes.items()]
        if any([draw.state, draw.reason] != after for draw, _, after in steps):
            raise Refused("Those cards have changed again since. Undo the later change first.")
        for draw, _, _ in steps:
            copy.retire(draw, State.DISMISSED)
        # A duplicate comes back last, when it is known whether the draw that it repeats counts.
        for draw, before, _ in sorted(steps, key=lambda step: step[1] == [State.DUPLICATE, ""]):
            if before:
                _put_back(copy, draw, *before)
        _log_changes(copy, log, by, f"Undone: {decision.summary}")
        copy.save()
        decision.undone = True
        decision.save(update_fields=["undone"])


@contextmanager
def _deciding(
    rally: Rally,
    draws: Collection[Draw],
    by: Actor,
    summary: str,
    reason: str = "",
    codes: Collection[str] = (),
) -> Iterator[WorkingCopy]:
    with changing(rally) as log:
        copy = WorkingCopy(rally, ids=[draw.uuid for draw in draws], codes=codes)
        yield copy
        changes = {str(draw.uuid): [before, [draw.state, draw.reason]] for draw, before in copy.changes()}
        if changes:
            rally.decisions.create(summary=summary, by=by.name, changes=changes)
            _log_changes(copy, log, by, reason)
            copy.save()


def _count(copy: WorkingCopy, draw: Draw) -> None:
    if draw.card and (obstacle := no_such_slot(draw, copy)):
        raise Refused(f"{obstacle.label}. Mend the car’s entry first, or move the card.")
    for earlier in copy.ancestors(draw):
        if earlier.state in (State.COUNTED, State.HELD, State.DUPLICATE):
            copy.retire(earlier, State.REPLACED)
    # One card can have been corrected twice over, and only one correction stands.
    for other in copy.family(draw):
        if other.state == State.COUNTED:
            copy.retire(other, State.DISMISSED)
    if not draw.card:
        copy.mark(draw, State.APPLIED)
        return
    if rival := copy.counting.get(draw.key):
        copy.retire(rival, State.DISMISSED)
    copy.mark(draw, State.COUNTED)


def _put_back(copy: WorkingCopy, draw: Draw, state: str, reason: str) -> None:
    rival = copy.counting.get(draw.key)
    if state == State.COUNTED and draw.code not in copy.players:
        raise Refused(f"{draw.code} is no longer a player, so that card can’t count again.")
    if state == State.COUNTED and no_such_slot(draw, copy) == Reason.NOT_DUE:
        raise Refused("The rules of the game have changed since, and have no place for that card.")
    if state == State.COUNTED and rival:
        raise Refused(f"{draw.code} has since drawn another card for {draw.slot_name}. Strike that first.")
    if state == State.COUNTED and any(other.state == State.COUNTED for other in copy.family(draw)):
        raise Refused("Another correction of that card has been counted since. Undo that first.")
    if state == State.DUPLICATE and not (rival and rival.card == draw.card):
        state, reason = State.HELD, Reason.TWIN_REMOVED
    copy.mark(draw, state, reason)


def _held(copy: WorkingCopy, draw: Draw) -> Draw:
    if copy.draws[draw.uuid].state != State.HELD:
        raise Refused(_STALE)
    return copy.draws[draw.uuid]


def _need_reason(reason: str) -> None:
    if not reason.strip():
        raise Refused("This card counts. Give a reason for changing it.")


def _log_changes(copy: WorkingCopy, log: Log, by: Actor, reason: str) -> None:
    for draw, _ in copy.changes():
        about = copy.players.get(draw.code) or draw.code[:20]
        log(by, f"card {draw.state}", about, f"{draw.card or 'A strike'} for {draw.slot_name}", reason=reason)


def _name(draw: Draw) -> str:
    if not draw.card:  # a strike need not say whose card it takes out
        original = draw.rally.draws.filter(uuid=draw.replaces or draw.uuid).exclude(card="").first()
        return f"the strike of {_name(original)}" if original else "a strike"
    return f"{draw.card} for {draw.code} {draw.slot_name}"
