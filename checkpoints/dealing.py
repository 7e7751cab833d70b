"""Cards dealt by the server, from the operating system's randomness."""

import secrets
from collections.abc import Iterable
from datetime import datetime, time
from uuid import uuid4

from django.utils import timezone

from checkpoints.drafts import Draft, Recorder
from checkpoints.entries import shut_out
from checkpoints.models import SlotKey, Source, State
from checkpoints.recording import record_draws
from checkpoints.standings import compute_standings
from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Checkpoint, Player, Rally, Stage
from scoring.cards import DECK, Card


def why_shut(checkpoint: Checkpoint) -> str | None:
    """Why a checkpoint's poster deals nothing just now, or None if it deals."""
    rally, now = checkpoint.rally, timezone.now()
    if not checkpoint.unmanned:
        return "This checkpoint has a monitor, who records your cards."
    if rally.stage == Stage.SIGN_IN and now < _start(rally):
        return "The rally hasn’t started yet."
    if checkpoint.opens_at and now < rally.moment(checkpoint.opens_at):
        return f"This checkpoint opens at {checkpoint.opens_at:%H:%M} on the day."
    over = checkpoint.closes_at and now > rally.moment(checkpoint.closes_at)
    if over or checkpoint.closed or rally.tie_break_open or rally.road_closed:
        return "This checkpoint has closed. Head for the finish."
    return None


def why_not_for(player: Player) -> str | None:
    """Why no poster deals to this player."""
    car = player.car
    if player.withdrawn or car.withdrawn:
        return "You are withdrawn from this rally. If that is a mistake, tell the organizer."
    if not car.arrived:
        return "Your car hasn’t been checked in at the desk. Draw these cards at the finish."
    if car.back_at:
        return "Your car is back at the finish. Ask there for any card that you lack."
    return None


def _start(rally: Rally) -> datetime:
    """From then on a poster deals, even if nobody has pressed Start the rally."""
    return (
        rally.moment(rally.start_time)
        if rally.start_time
        else datetime.combine(rally.date, time(), rally.zone)
    )


def deal_at_stop(checkpoint: Checkpoint, player: Player) -> None:
    """Once for each slot, however often they scan. A card that was struck is not dealt again."""
    rally = checkpoint.rally
    with changing(rally):
        checkpoint.refresh_from_db(fields=["unmanned", "opens_at", "closes_at", "closed"])
        player.refresh_from_db()
        if shut := why_shut(checkpoint) or why_not_for(player):
            raise Refused(shut)
        earlier = rally.draws.filter(code=player.code, round=0, stop=checkpoint.number)
        had = {draw.key for draw in earlier if draw.source == Source.DEALT or draw.state == State.COUNTED}
        spots = [spot for spot in rally.game_rules.road_spots if spot[0] == checkpoint.number]
        keys = (SlotKey(player.code, 0, hand, *spot) for hand in range(1, player.hands + 1) for spot in spots)
        _deal(
            rally,
            [key for key in keys if key not in had],
            Recorder(Actor(f"Player {player.code}"), Source.DEALT),
        )


def deal_at_finish(rally: Rally, *, by: Actor, code: str | None = None, tie_break: int = 0) -> int:
    """What one player has due, or everyone, on the road or in one tie-break. Gives the number of cards."""
    dealt = 0
    with changing(rally):
        # A redraw can be a repeat too, so go on until nothing is due.
        while keys := _due(rally, code, tie_break):
            if not _deal(rally, keys, Recorder(by, Source.DEALT, at_finish=True)):
                cause = "the result is published" if rally.published else "a tie-break has begun"
                raise Refused(f"These cards can’t be dealt now, because {cause}.")
            dealt += len(keys)
    return dealt


def _due(rally: Rally, code: str | None, tie_break: int) -> list[SlotKey]:
    rows = [row for row in compute_standings(rally).rows if code in (None, row.player.code)]
    if code and not tie_break and rows and shut_out(rally, rows[0].player):
        raise Refused(f"Car {rows[0].player.car} wasn’t back by the cut-off, so it draws no more cards.")
    return [key for row in rows for key in row.due_at_the_finish(rally) if key.round == tie_break]


def _deal(rally: Rally, keys: Iterable[SlotKey], recorder: Recorder) -> bool:
    """Whether they all count."""
    deck = DECK if rally.game_rules.game.suits else [Card(card.rank) for card in DECK]
    drafts = [
        Draft(uuid4(), key.code, key.hand, str(secrets.choice(deck)), key.stop, key.position, key.round)
        for key in keys
    ]
    return all(answer.status == State.COUNTED for answer in record_draws(rally, drafts, recorder))
