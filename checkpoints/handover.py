"""A phone's draws, handed over as text or a file when it can't reach the server."""

import json
from typing import Any, NamedTuple
from uuid import UUID

from checkpoints.devices import close_device
from checkpoints.drafts import Recorder
from checkpoints.models import Source
from checkpoints.recording import Answer, receive_draws
from checkpoints.tally import outcomes, tally
from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Pass, Rally
from rally.words import words
from scoring.errors import quoted
from scoring.spreadsheet import MAX_ROWS

FORMAT = 1
_NOT_ONE = "This isn’t a phone’s hand-over, or only part of one. Copy all of it, from { to }."


class Taken(NamedTuple):
    answers: list[Answer]
    summary: str


def take_handover(rally: Rally, text: str, *, by: Actor) -> Taken:
    """The draws keep their ids, so nothing is doubled if the phone gets through later."""
    handed = _read(text)
    if handed.get("rally") != rally.slug:
        raise Refused(
            f"These {words.cards} are from the rally {quoted(handed.get('rally'))}, not from this one."
        )
    checkpoint, device, draws = handed.get("checkpoint"), str(handed.get("device", "")), handed["draws"]
    if checkpoint is not None and not (
        type(checkpoint) is int and 1 <= checkpoint <= len(rally.cards_per_stop)
    ):
        raise Refused(
            f"These {words.cards} are from checkpoint {quoted(checkpoint)}, which this rally doesn’t have."
        )
    if len(device) > 64 or not device.isprintable():
        raise Refused(_NOT_ONE)
    sent_with = _pass_of(rally, handed)
    who = Actor.of(sent_with) if sent_with else by
    recorder = Recorder(who, Source.HANDED_OVER, sent_with, device, at_finish=checkpoint is None)
    with changing(rally) as log:
        answers = receive_draws(rally, draws, checkpoint, recorder)
        stored = [
            (UUID(d["id"]), a.new) for d, a in zip(draws, answers, strict=True) if a.status != "refused"
        ]
        is_new = dict(sorted(stored, key=lambda pair: pair[1]))  # an id may be there twice
        summary = tally(outcomes(rally, is_new), len(draws) - len(stored))
        if any(is_new.values()):
            log(by, "hand-over taken", detail=f"From {who.name}: {summary}", backstage=True)
        if sent_with and handed.get("closed") is True:
            sent_since = (
                set(sent_with.draws.filter(device=device).values_list("uuid", flat=True)) - is_new.keys()
            )
            if not sent_since:
                close_device(sent_with, device, is_new.keys())
    return Taken(answers, summary)


def _pass_of(rally: Rally, handed: dict[str, Any]) -> Pass | None:
    """None if a restore lost the pass or gave its id to another. The cards are taken all the same."""
    name = "".join(str(handed.get("monitor")).split())  # mail turns a space into a line break
    passes = rally.passes.filter(checkpoint=handed.get("checkpoint"))
    return next((p for p in passes if p.pk == handed.get("pass") and "".join(p.name.split()) == name), None)


def _read(text: str) -> dict[str, Any]:
    """A message may have a greeting around it, and mail may have broken its lines."""
    try:
        handed = json.loads("".join(text[text.find("{") : text.rfind("}") + 1].splitlines()))
    except (ValueError, RecursionError) as error:
        raise Refused(_NOT_ONE) from error
    if type(handed.get("cardrally")) is not int or not isinstance(handed.get("draws"), list):
        raise Refused(_NOT_ONE)
    if handed["cardrally"] > FORMAT:
        raise Refused("This hand-over comes from a newer Card Rally. Upgrade to read it.")
    if len(handed["draws"]) > MAX_ROWS:
        raise Refused(f"A hand-over holds {MAX_ROWS:,} draws at most.")
    return dict(handed)
