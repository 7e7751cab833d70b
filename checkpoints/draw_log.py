"""What the log says of the draws that have just been judged."""

from checkpoints.drafts import Recorder
from checkpoints.models import Draw, Source, State
from checkpoints.reasons import Reason
from checkpoints.working_copy import WorkingCopy
from rally.changes import Log
from rally.models import LogEntry
from rally.words import words


def log_draw(draw: Draw, copy: WorkingCopy, recorder: Recorder, log: Log) -> None:
    original = copy.original_of(draw)
    subject = original if original and not draw.card else draw
    detail = f"{subject.card or f'A {words.card}'} for {subject.slot_name}"
    if draw.card and original:
        detail += f", in place of {original.card} for {original.code} {original.slot_name}"
    if draw.source != Source.PHONE:
        detail += f" ({Source(draw.source).label.lower()})"
    elif subject.stop > 0 and not draw.drawn_at:
        detail += f" ({words.drawn} at the finish)"
    action = "struck" if not draw.card else "corrected" if draw.replaces else "recorded"
    if draw.answer != State.COUNTED:
        action = "held" if draw.answer == State.HELD else "recorded again"
    reason = Reason(draw.answer_reason).label if draw.answer_reason else ""
    player = copy.players.get(subject.code)
    if draw.card and draw.round and player and (player.absent or player.car.not_coming_back):
        detail += f", {words.drawn} for them because they had left"
    kind = LogEntry.Kind.NEW_CARD if draw.answer == State.COUNTED and draw.card and not draw.replaces else ""
    log(
        recorder.by, f"{subject.noun} {action}", player or subject.code[:20], detail, reason=reason, kind=kind
    )
    draw.own_hand = log.entries[-1].own_hand
    if original and original.code != subject.code:
        about = copy.players.get(original.code) or original.code[:20]
        log(
            recorder.by,
            f"{original.noun} moved away",
            about,
            f"{original.card} for {original.slot_name}, to {draw.code}",
        )


def log_knock_ons(copy: WorkingCopy, recorder: Recorder, log: Log) -> None:
    """A waiting correction that now applies, or a draw that another's coming or going has held or let go."""
    for draw, before in copy.changes():
        was = before[1] if before else draw.answer_reason
        if draw.reason != was and draw.state != State.REPLACED:
            subject = draw if draw.card else copy.original_of(draw) or draw
            about = copy.players.get(subject.code) or subject.code[:20]
            arrived = was == Reason.ORIGINAL_MISSING
            freed = (
                f"The {words.card} that it corrects has arrived"
                if arrived
                else "Nothing disagrees with it now"
            )
            detail = f"{draw.card or 'A strike'} for {subject.slot_name}"
            log(
                recorder.by,
                f"{subject.noun} {draw.state}",
                about,
                detail,
                reason=draw.get_reason_display() or freed,
            )
    log.also_concerns(copy.codes_concerned())
