"""Cards dealt by the server, from the operating system's randomness."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, time
from uuid import uuid4

from django.utils import timezone

from checkpoints.drafts import Draft, Recorder
from checkpoints.entries import shut_out
from checkpoints.models import UNWRITTEN, Draw, SlotKey, Source, State
from checkpoints.recording import record_draws
from checkpoints.standings import Row, compute_standings
from checkpoints.stops import slots_at
from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Checkpoint, Place, Player, Rally, Stage
from rally.words import words
from scoring.cards import Card
from scoring.faces import STAMP
from scoring.rules import EXTRA, Repeats

Wanted = Iterable[tuple[SlotKey, Collection[Card]]]  # each slot, with the cards that would be a repeat there


def why_shut(checkpoint: Checkpoint, place: Place | None = None) -> str | None:
    """Why a poster gives nothing just now, or None if it does. Without a `place`, it is the first one's."""
    rally, now = checkpoint.rally, timezone.now()
    if checkpoint.number not in rally.staffed_stops:
        return (
            "This poster isn’t in use. "
            f"Your {words.cards} for this checkpoint are {words.drawn} at the finish."
        )
    if not (place or checkpoint).unmanned:
        return f"This checkpoint has a monitor, who records your {rally.road_faces.nouns[1]}."
    if rally.stage == Stage.SIGN_IN and now < _start(rally):
        return "The rally hasn’t started yet."
    if checkpoint.opens_at and now < rally.moment(checkpoint.opens_at):
        return f"This checkpoint opens at {words.clock(checkpoint.opens_at)} on the day."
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
        way_out = (
            "Tell the finish desk that you were here"
            if player.rally.stamped
            else f"{words.Draw} these {words.cards} at the finish"
        )
        return f"Your {words.car} hasn’t been checked in at the desk. {way_out}."
    if car.back_at:
        return f"Your {words.car} is back at the finish. Ask there for any {words.card} that you lack."
    return None


def _start(rally: Rally) -> datetime:
    """From then on a poster deals, even if nobody has pressed Start the rally."""
    return (
        rally.moment(rally.start_time)
        if rally.start_time
        else datetime.combine(rally.date, time(), rally.zone)
    )


def deal_at_stop(checkpoint: Checkpoint, player: Player, place: Place | None = None) -> None:
    """Cards or a stamp, once for each slot, however often they scan. What was struck is not given again."""
    rally = checkpoint.rally
    with changing(rally):
        checkpoint.refresh_from_db(fields=["unmanned", "opens_at", "closes_at", "closed"])
        player.refresh_from_db()
        if shut := why_shut(checkpoint, place) or why_not_for(player):
            raise Refused(shut)
        earlier = list(rally.draws.filter(code=player.code, round=0))
        keys = still_to_give(checkpoint, player, earlier)
        by = Actor(f"Player {player.code}")
        if rally.stamped:
            record_draws(rally, [_draft(key, STAMP) for key in keys], Recorder(by, Source.POSTER))
            return
        held: defaultdict[int, set[Card]] = defaultdict(set)
        for draw in (draw for draw in earlier if draw.state == State.COUNTED):
            held[draw.hand].add(rally.road_faces.stored[draw.card])
        _deal(rally, ((key, held[key.hand]) for key in keys), Recorder(by, Source.DEALT))


def still_to_give(checkpoint: Checkpoint, player: Player, earlier: Iterable[Draw]) -> list[SlotKey]:
    """A poster stamps even beside a monitor's stamp, which may turn out to be another car's."""
    rally = checkpoint.rally
    had = {
        draw.key
        for draw in earlier
        if draw.source in UNWRITTEN or (draw.state == State.COUNTED and not rally.stamped)
    }
    return [key for key in slots_at(rally, checkpoint.number, player) if key not in had]


def deal_at_finish(rally: Rally, *, by: Actor, code: str | None = None, tie_break: int = 0) -> int:
    """What one player has due, or everyone, on the road or in one tie-break. Gives the number of cards."""
    dealt = 0
    with changing(rally):
        # A hand that held several repeats may need a further redraw, so go on until nothing is due.
        while keys := _due(rally, code, tie_break):
            if not _deal(rally, keys, Recorder(by, Source.DEALT, at_finish=True)):
                cause = "the result is published" if rally.published else "a tie-break has begun"
                raise Refused(f"These {words.cards} can’t be dealt now, because {cause}.")
            dealt += len(keys)
    return dealt


def _due(rally: Rally, code: str | None, tie_break: int) -> list[tuple[SlotKey, Collection[Card]]]:
    rows = [row for row in compute_standings(rally).rows if code in (None, row.player.code)]
    if code and not tie_break and rows and shut_out(rally, rows[0].player):
        raise Refused(
            f"{words.Car} {rows[0].player.car} wasn’t back by the cut-off, "
            f"so it {words.draws} no more {words.cards}."
        )
    return [wanted for row in rows for wanted in _with_repeats(row, rally, tie_break)]


def _with_repeats(row: Row, rally: Rally, tie_break: int) -> Iterator[tuple[SlotKey, Collection[Card]]]:
    hands = {hand.number: hand for hand in (row.standing.latest_hands if tie_break else row.standing.hands)}
    for key in row.due_at_the_finish(rally):
        if key.round == tie_break:
            hand = hands[key.hand]
            # A card that is swapped away goes back in the deck, but only for those drawn after it.
            if key.stop >= 0:
                yield key, {*hand.cards, *hand.set_aside}
            else:
                yield key, set(hand.cards) - {hand.giving_up if key.stop == EXTRA else None}


def _deal(rally: Rally, wanted: Wanted, recorder: Recorder) -> bool:
    """Whether they all count. Where a repeat would be redrawn, it deals evenly from the rest of the deck."""
    rules = rally.game_rules
    dealt: defaultdict[object, set[Card]] = defaultdict(set)  # to each hand, just now
    drafts = []
    for key, held in wanted:
        just_now = dealt[key.code, key.hand]
        repeats = {*held, *just_now} if rules.repeats == Repeats.REDRAW else set()
        card = secrets.choice([card for card in rules.game.faces.deck if card not in repeats])
        just_now.add(card)
        drafts.append(_draft(key, card))
    return all(answer.status == State.COUNTED for answer in record_draws(rally, drafts, recorder))


def _draft(key: SlotKey, face: Card) -> Draft:
    return Draft(uuid4(), key.code, key.hand, str(face), key.stop, key.position, key.round)
