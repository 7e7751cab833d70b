"""What an organizer decides about draws: count, move, mend or dismiss. Each can be undone."""

from collections.abc import Iterator, Sequence
from uuid import uuid4

from checkpoints.decisions import deciding
from checkpoints.decisions import undo_decision as undo_decision  # programs find it here
from checkpoints.drafts import Draft, Recorder
from checkpoints.held_cards import beats
from checkpoints.judging import Judge, no_such_slot
from checkpoints.models import STANDING, Draw, SlotKey, Source, State
from checkpoints.reasons import Reason
from checkpoints.recording import new_draw, what_is_due
from checkpoints.visits import Move
from checkpoints.working_copy import WorkingCopy
from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Player, Rally
from rally.words import worded, words
from scoring.codes import car_number

_STALE = worded("Those {words.cards} have changed since this page was shown. Look again.")


def count_draw(draw: Draw, *, by: Actor) -> None:
    """Makes a held draw count. What it clashes with is dismissed, and what it corrects is replaced."""
    count_draws([draw], by=by)


def count_draws(draws: Sequence[Draw], *, by: Actor) -> None:
    with deciding(draws[0].rally, draws, by, f"Counted {_names(draws)}") as copy:
        for held in _with_originals_out(copy, draws):
            _count(copy, held)
            Judge(copy, what_is_due(copy, copy.descendants(held))).catch_up(held)


def count_late_draws(draws: Sequence[Draw], *, by: Actor) -> None:
    """Judges them as if they had come in time. One that clashes with a checkpoint's card stays held."""
    with deciding(draws[0].rally, draws, by, f"Counted what came late from {draws[0].place_name}") as copy:
        for draw in _with_originals_out(copy, draws):
            if copy.counted_relatives(draw):
                copy.mark(draw, State.HELD, Reason.ALREADY_REPLACED)
                continue
            if draw.card and (rival := copy.counting.get(draw.key)) and beats(draw, rival):
                copy.retire(rival, State.DISMISSED)
            Judge(copy).place(draw)


def count_clear_draws(rally: Rally, *, by: Actor) -> int:
    """Counts the draws that were held only for a player or a hand that the desk has since entered."""
    with changing(rally):
        waiting = list(rally.draws.filter(reason__in=[Reason.UNKNOWN_PLAYER, Reason.HAND_NOT_BOUGHT]))
        with deciding(
            rally, waiting, by, f"Counted the {words.cards} of players who have now signed in"
        ) as copy:
            judge = Judge(copy, what_is_due(copy, waiting))
            for draw in waiting:
                if not no_such_slot(draw, copy):
                    judge.place(copy.draws[draw.uuid])
            return sum(1 for draw, _ in copy.changes() if draw.state != State.HELD)


def dismiss_draw(draw: Draw, *, by: Actor) -> None:
    dismiss_draws([draw], by=by)


def dismiss_draws(draws: Sequence[Draw], *, by: Actor) -> None:
    with deciding(draws[0].rally, draws, by, f"Dismissed {_names(draws)}") as copy:
        for draw in draws:
            copy.retire(_held(copy, draw), State.DISMISSED)


def strike_draw(draw: Draw, *, by: Actor, reason: str) -> None:
    """Takes a card that counts out of its hand."""
    with deciding(draw.rally, [draw], by, f"Struck {_name(draw)}", reason) as copy:
        if copy.draws[draw.uuid].state != State.COUNTED:
            raise Refused(str(_STALE))
        _need_reason(reason)
        copy.retire(copy.draws[draw.uuid], State.DISMISSED)


def mend_draw(draw: Draw, *, player: Player, hand: int, card: str, by: Actor, reason: str = "") -> None:
    """Moves a held or counting draw to another player or hand, or changes its card."""
    card = str(draw.faces.parse(card))
    summary = f"Changed {_name(draw)} to {card} for {player.code} hand {hand}"
    with deciding(draw.rally, [draw], by, summary, reason, codes=[player.code]) as copy:
        original = copy.draws[draw.uuid]
        if original.state not in (State.HELD, State.COUNTED):
            raise Refused(str(_STALE))
        if original.state == State.COUNTED:
            if (player.code, hand, card) == (original.code, original.hand, original.card):
                raise Refused(
                    f"That is the {words.card} as it stands. Change the player, the hand or the {words.card}."
                )
            _need_reason(reason)
        mended = _correction(copy, original, original.key._replace(code=player.code, hand=hand), card, by)
        rival = copy.counting.get(mended.key)
        if rival and rival.card != card and rival not in copy.family(mended):
            raise Refused(f"{player.code} already has {rival.card} for {rival.slot_name}. Strike that first.")
        _replace_originals(copy, mended)
        _count(copy, mended)
        Judge.answer(mended)


def move_draws(moves: Sequence[Move], *, by: Actor, reason: str = "") -> None:
    """Moves a visit, or swaps two. A card that lands on another, or in a hand that wasn't bought, is held."""
    draws = [move.draw for move in moves]
    summary = "Moved " + "; ".join(
        f"{_names(some)} to {words.car} {car}" for car, some in _by_car(moves).items()
    )
    with deciding(draws[0].rally, draws, by, summary, reason, [move.to.code for move in moves]) as copy:
        if any(copy.draws[draw.uuid].state != draw.state or draw.state not in STANDING for draw in draws):
            raise Refused(str(_STALE))
        if any(draw.state == State.COUNTED for draw in draws):
            _need_reason(reason)
        if any(other.state in STANDING for draw in draws for other in copy.family(copy.draws[draw.uuid])):
            raise Refused(f"A correction of one of these {words.cards} is held. Count or dismiss that first.")
        others = {
            one.visit_id
            for draw in draws
            for one in copy.in_slot(draw.key, State.HELD)
            if one.card != draw.card
        }
        moved = [
            draw
            for number, move in enumerate(moves)
            if (draw := _moved(copy, move, by, again=move.draw in draws[:number]))
        ]
        for draw in moved:
            _replace_originals(copy, draw)
        for draw in moved:
            Judge(copy).place(draw)
            Judge.answer(draw)
        # A visit that differed from this one had a card in common only by chance.
        for draw, _ in copy.changes():
            if (
                draw.reason == Reason.TWIN_REMOVED
                and draw.visit_id in others
                and draw.key not in copy.counting
            ):
                copy.mark(draw, State.COUNTED)


def _moved(copy: WorkingCopy, move: Move, by: Actor, *, again: bool) -> Draw | None:
    """A stamp that no hand needs is only taken out, and one that serves several hands is copied."""
    original, to = copy.draws[move.draw.uuid], move.to
    if not to.is_for_a_stamp:
        return _correction(copy, original, to, original.card, by)
    if to.hand > copy.players[to.code].hands:
        copy.retire(original, State.DISMISSED)
        return None
    return _correction(copy, original, to, original.card, by, copied=again)


def _by_car(moves: Sequence[Move]) -> dict[int, list[Draw]]:
    found: dict[int, list[Draw]] = {}
    for draw, to in moves:
        found.setdefault(car_number(to.code), []).append(draw)
    return found


def _correction(
    copy: WorkingCopy, original: Draw, to: SlotKey, card: str, by: Actor, *, copied: bool = False
) -> Draw:
    draft = Draft(uuid4(), to.code, to.hand, card, to.stop, to.position, to.round, visit=original.visit_id)
    draft = draft if copied else draft._replace(replaces=original.uuid)
    draw = new_draw(copy.rally, draft, Recorder(by, Source.ORGANIZER, at_finish=not original.drawn_at))
    draw.own_hand = any(one.pk == by.plays_as for one in copy.players.values())
    copy.add(draw)
    return draw


def _replace_originals(copy: WorkingCopy, draw: Draw) -> None:
    for earlier in copy.unreplaced_ancestors(draw):
        if earlier.state not in STANDING:
            continue
        if draw.source == Source.ORGANIZER:  # who has seen the other copies
            copy.retire(earlier, State.REPLACED)
        else:
            copy.replace(earlier)


def _with_originals_out(copy: WorkingCopy, draws: Sequence[Draw]) -> Iterator[Draw]:
    """The held draws one by one. All that they correct goes first, so two cars' cards can change places."""
    held = [_held(copy, draw) for draw in draws]
    for draw in held:
        _replace_originals(copy, draw)
    return (draw for draw in held if draw.state == State.HELD)


def _count(copy: WorkingCopy, draw: Draw) -> None:
    # One card can have been corrected twice over, and only one correction stands.
    for other in copy.counted_relatives(draw):
        copy.retire(other, State.DISMISSED)
    if not draw.card:
        copy.mark(draw, State.APPLIED)
        return
    if obstacle := no_such_slot(draw, copy):
        raise Refused(f"{obstacle.label}. Mend the {words.car}’s entry first, or move the {words.card}.")
    if (rival := copy.counting.get(draw.key)) and rival.card != draw.card:
        copy.retire(rival, State.DISMISSED)
    copy.mark(draw, State.DUPLICATE if draw.key in copy.counting else State.COUNTED)


def _held(copy: WorkingCopy, draw: Draw) -> Draw:
    if copy.draws[draw.uuid].state != State.HELD:
        raise Refused(str(_STALE))
    return copy.draws[draw.uuid]


def _need_reason(reason: str) -> None:
    if not reason.strip():
        raise Refused(f"That changes a {words.card} that counts. Give a reason for it.")


def _names(draws: Sequence[Draw]) -> str:
    if len(draws) == 1:
        return _name(draws[0])
    cards = " ".join(draw.card or "a strike" for draw in draws)
    if all(draw.key.is_for_a_stamp for draw in draws):
        cards = "the stamps"
    return f"{cards} for {' and '.join(dict.fromkeys(draw.code for draw in draws))} at {draws[0].place_name}"


def _name(draw: Draw) -> str:
    if not draw.card:  # a strike need not say whose card it takes out
        original = draw.rally.draws.filter(uuid=draw.replaces or draw.uuid).exclude(card="").first()
        return f"the strike of {_name(original)}" if original else "a strike"
    return f"{draw.card} for {draw.code} {draw.slot_name}"
