"""Draws in the API's JSON, whether a phone sent them or handed them over."""

from collections.abc import Sequence

from checkpoints.drafts import Draft, NotADraw, Recorder, read_draft
from checkpoints.recording import Answer, record_draws
from rally.models import Rally
from scoring.games import GAMES


def receive_draws(
    rally: Rally, items: Sequence[object], checkpoint: int | None, recorder: Recorder
) -> list[Answer]:
    """An answer for each item. One that isn't a draw is refused, and the others go on."""
    read: list[Draft | Answer] = []
    for item in items:
        try:
            read.append(read_draft(item, checkpoint=checkpoint, suits=GAMES[rally.game].suits))
        except NotADraw as refusal:
            read.append(Answer("refused", refusal.reason))
    in_order = iter(record_draws(rally, [draft for draft in read if isinstance(draft, Draft)], recorder))
    return [next(in_order) if isinstance(one, Draft) else one for one in read]
