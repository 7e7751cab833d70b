"""The one way in for every draw."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import prefetch_related_objects

from checkpoints.drafts import Draft, NotADraw, Recorder, read_draft
from checkpoints.draw_log import log_draw, log_knock_ons
from checkpoints.judging import Due, Judge
from checkpoints.models import Draw, Source
from checkpoints.plain_sql import noting_draws
from checkpoints.reasons import Reason, Refusal
from checkpoints.settled_prizes import could_move_a_settled_prize, moves_a_settled_prize
from checkpoints.standings import compute_standings, stops_made_up
from checkpoints.working_copy import WorkingCopy
from rally.changes import Log, Refused, changing
from rally.models import Pass, Rally
from scoring.games import GAMES

MAX_DRAWS = 500  # in one request
MAX_HELD_FROM_A_REVOKED_PASS = 2_000
_MANY_CORRECTIONS = 10_000  # draws in one batch of a hand-over
_MOST_HALVINGS = 5  # each try computes the standings, so of 500 draws up to 16 may be held together

Step = tuple[int, int, int]


class Answer(NamedTuple):
    status: str
    reason: str | None = None
    new: bool = False  # false for a resend


class TooManyHeld(Refused):
    pass


def record_draws(rally: Rally, drafts: Sequence[Draft], recorder: Recorder) -> list[Answer]:
    """Stores the draws, and answers each in order. One that was stored before gets its first answer."""
    with changing(rally) as log:
        return _record_all(rally, drafts, recorder, log)


def receive_draws(
    rally: Rally, items: Sequence[object], checkpoint: int | None, recorder: Recorder
) -> list[Answer]:
    """Records draws in the API's JSON. An item that isn't a draw is refused, and the others go on."""
    read: list[Draft | Answer] = []
    with changing(rally) as log:
        for item in items:
            try:
                read.append(read_draft(item, checkpoint=checkpoint, faces=GAMES[rally.game].faces))
            except NotADraw as refusal:
                read.append(Answer("refused", refusal.reason))
        in_order = iter(_record_all(rally, [one for one in read if isinstance(one, Draft)], recorder, log))
    return [next(in_order) if isinstance(one, Draft) else one for one in read]


def new_draw(rally: Rally, draft: Draft, recorder: Recorder) -> Draw:
    return Draw(
        rally_id=rally.pk,
        uuid=draft.uuid,
        replaces=draft.replaces,
        visit=draft.visit,
        given_code=draft.player,
        code=draft.code,
        round=draft.round,
        hand=draft.hand,
        stop=draft.stop,
        position=draft.position,
        card=draft.card,
        drawn_at=0 if recorder.at_finish else max(draft.stop, 0),
        source=recorder.source,
        recorded_by=recorder.by.name,
        sent_with_id=recorder.sent_with.pk if recorder.sent_with else None,
        device=recorder.device,
        phone_time=draft.phone_time,
    )


def what_is_due(copy: WorkingCopy, draws: Iterable[Draw]) -> Due:
    """As much as the judge needs for these draws. For a checkpoint's, that is nothing."""
    rally = copy.rally
    stops = {draw.stop for draw in draws if not draw.drawn_at and draw.round <= rally.last_tie_break + 1}
    rows = compute_standings(rally).rows if any(stop <= 0 for stop in stops) else []
    slots = {key for row in rows for key in row.due_at_the_finish(rally)}
    return Due(stops_made_up(rally) if stops else (), slots)


def _record_all(rally: Rally, drafts: Sequence[Draft], recorder: Recorder, log: Log) -> list[Answer]:
    answers: dict[int, Answer] = {}
    for numbers in _batches(drafts):
        batch = [drafts[number] for number in numbers]
        answers.update(zip(numbers, _record_or_hold(rally, batch, recorder, log), strict=True))
    if recorder.sent_with and log.changed:
        _limit_revoked_pass(recorder.sent_with)
        log.with_the_log += noting_draws(recorder.sent_with, recorder.device)
    return [answers[number] for number in range(len(drafts))]


def _batches(drafts: Sequence[Draft]) -> Iterator[list[int]]:
    """What is due at the finish depends on the cards before it, so each step is stored before the next."""
    step_of: dict[UUID | None, Step] = {}
    steps: defaultdict[Step, list[int]] = defaultdict(list)
    for number, draft in enumerate(drafts):
        step = max(_step(draft), step_of.get(draft.replaces, (0, 0, 0)))  # never before its original
        steps[step_of.setdefault(draft.uuid, step)].append(number)
    for _, numbers in sorted(steps.items()):
        # Each batch loads whole families, so many small ones would read a long chain again and again.
        size = _MANY_CORRECTIONS if sum(bool(drafts[n].replaces) for n in numbers) > MAX_DRAWS else MAX_DRAWS
        yield from (numbers[start : start + size] for start in range(0, len(numbers), size))


def _step(draft: Draft) -> Step:
    """A round's own cards, then its extra cards, then its redraws one by one."""
    return (draft.round, 0, 0) if draft.stop >= 0 else (draft.round, -draft.stop, min(draft.position, 20))


def _record_or_hold(
    rally: Rally, drafts: Sequence[Draft], recorder: Recorder, log: Log, halvings: int = _MOST_HALVINGS
) -> list[Answer]:
    """Draws that would move a settled prize are taken back, and tried by halves to find those to hold."""
    # The computer deals at the finish only what is due. To hold that would be to deal until the cards suit.
    dealt = recorder.source == Source.DEALT and recorder.at_finish
    if dealt or not could_move_a_settled_prize(rally):
        return _record(rally, drafts, recorder, log)
    before, logged = compute_standings(rally), len(log.entries)
    with transaction.atomic():
        answers = _record(rally, drafts, recorder, log)
        if not moves_a_settled_prize(rally, before, compute_standings(rally)):
            return answers
        transaction.set_rollback(True)
    del log.entries[logged:]
    rally.refresh_from_db()
    if len(drafts) == 1 or not halvings:
        return _record(rally, drafts, recorder, log, too_late=True)
    halves = drafts[: len(drafts) // 2], drafts[len(drafts) // 2 :]
    return [answer for half in halves for answer in _record_or_hold(rally, half, recorder, log, halvings - 1)]


def _record(
    rally: Rally, drafts: Sequence[Draft], recorder: Recorder, log: Log, *, too_late: bool = False
) -> list[Answer]:
    ids = {link for draft in drafts for link in (draft.uuid, draft.replaces) if link}
    copy = WorkingCopy(rally, ids=ids, codes={draft.code for draft in drafts})
    if recorder.at_finish:  # where it matters whether a car is back
        prefetch_related_objects(list(copy.players.values()), "car")
    unknown = {
        n: new_draw(rally, one, recorder) for n, one in enumerate(drafts) if one.uuid not in copy.draws
    }
    waiting = [draw for draw in copy.draws.values() if draw.reason == Reason.ORIGINAL_MISSING]
    judge = Judge(copy, what_is_due(copy, [*unknown.values(), *waiting]), too_late=too_late)
    revoked = bool(recorder.sent_with and recorder.sent_with.revoked)
    fresh: dict[int, Draw] = {}
    for number, draw in unknown.items():
        if draw.uuid not in copy.draws:  # a request can hold one id twice
            fresh[number] = draw
            judge.admit(draw, revoked=revoked)
    for draw in fresh.values():
        # When two cars swap cards, the first move was blocked by a card that the second has since moved.
        blocked = draw.reason in (Reason.SLOT_TAKEN, Reason.TWIN_REMOVED)
        if draw.replaces and blocked and draw.key not in copy.counting:
            judge.place(draw)
            judge.answer(draw)
        log_draw(draw, copy, recorder, log)
    judge.settle()
    log_knock_ons(copy, recorder, log)
    copy.save()

    stored = [copy.draws[draft.uuid] for draft in drafts]
    return [
        Answer(draw.answer, draw.answer_reason or None, number in fresh)
        if draft.same_as(draw)
        else Answer("refused", Refusal.ID_REUSED)
        for number, (draft, draw) in enumerate(zip(drafts, stored, strict=True))
    ]


def _limit_revoked_pass(sent_with: Pass) -> None:
    if not sent_with.revoked:
        return
    if sent_with.draws.filter(reason=Reason.REVOKED_PASS).count() > MAX_HELD_FROM_A_REVOKED_PASS:
        raise TooManyHeld(
            f"This pass is revoked, and {MAX_HELD_FROM_A_REVOKED_PASS:,} of its draws can wait for review."
        )
