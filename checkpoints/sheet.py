"""What a phone is told: the roster, and its own checkpoint's draws as they now stand."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import Q

from checkpoints.drafts import slot_fields
from checkpoints.models import SlotKey, State
from checkpoints.progress import checkpoint_states
from checkpoints.reasons import Reason, Refusal
from checkpoints.standings import Row, standings_of
from checkpoints.stops import positions_at, words_at
from rally.models import Collects, Pass, Rally, Stage
from rally.words import speaking, words
from scoring.faces import STAMP
from scoring.rules import ordinal

Json = dict[str, object]
_slot_fields = lru_cache(256)(slot_fields)  # a sheet has thousands of draws, in a few kinds of slot
_DRAW_FIELDS = ("uuid", "replaces", "card", "state", "reason", *SlotKey._fields)


def sheet_for(holder: Pass) -> Json:
    with speaking(words_at(holder.rally, holder.checkpoint)):
        return _sheet(holder)


def _sheet(holder: Pass) -> Json:
    rally = holder.rally
    rules = rally.game_rules
    checkpoint = rally.checkpoints.filter(number=holder.checkpoint or 0).first()
    draws = rally.draws.filter(drawn_at=holder.checkpoint or 0)
    if rally.stamped:  # a monitor has only to do with stamps, and a dealer only with cards
        draws = draws.filter(
            Q(card="") | Q(state=State.HELD) | (Q(card=str(STAMP)) if checkpoint else ~Q(card=str(STAMP)))
        )
    sheet: Json = {
        "version": rally.version,
        "rally": {
            "slug": rally.slug,
            "name": rally.name,
            "suits": rules.game.suits,
            "max_hands": rally.max_hands,
        },
        "faces": words.faces.key,
        "words": words.table,
        "pass": {"id": holder.pk, "name": holder.name, "checkpoint": holder.checkpoint},
        "title": str(holder.place or checkpoint) if checkpoint else "The finish",
        "closes_at": f"{checkpoint.closes_at:%H:%M}" if checkpoint and checkpoint.closes_at else None,
        "closing_time": words.clock(checkpoint.closes_at) if checkpoint and checkpoint.closes_at else None,
        "cards_per_hand": len(positions_at(rally, checkpoint.number)) if checkpoint else 0,
        "cars": _cars(rally, dealer=holder.checkpoint is None),
        "draws": [_draw(*values) for values in draws.values_list(*_DRAW_FIELDS)],
        "reasons": {code: str(label) for code, label in (*Reason.choices, *Refusal.choices)},
    }
    if holder.checkpoint is None:
        # The dealer is warned before drawing a card that may be waiting on a monitor's phone.
        sheet["open_checkpoints"] = [
            one.checkpoint.number for one in checkpoint_states(rally) if not one.closed
        ]
        sheet["collects"] = rally.collects
        sheet["full_set"] = len(rally.road_stops)
        sheet["settled"] = (
            rally.stage in (Stage.FINISH, Stage.PUBLISHED) and standings_of(rally).result.settled
        )
    return sheet


def _cars(rally: Rally, *, dealer: bool) -> list[Json]:
    rows = standings_of(rally).by_code if dealer else {}
    players: defaultdict[int, list[Json]] = defaultdict(list)
    for car, code, name, hands, *withdrawn in rally.players.values_list(
        "car_id", "code", "name", "hands", "withdrawn", "car__withdrawn"
    ):
        player: Json = {"code": code, "name": name, "hands": hands, "withdrawn": any(withdrawn)}
        players[car].append(player | _due(rally, rows[code]) if code in rows else player)
    cars = rally.cars.values_list(
        "pk", "number", "description", "arrived", "withdrawn", "not_coming_back", "back_at", "late"
    )
    return [
        {
            "number": number,
            "description": description,
            # A car that registered may turn up after the monitor has lost the signal.
            "expected": not (withdrawn or gone) and (arrived or rally.stage == Stage.SIGN_IN),
            "checked_in": arrived,
            "back": back_at is not None,
            "late": late,
            "not_coming_back": gone,
            "withdrawn": withdrawn,
            "players": players[pk],
        }
        for pk, number, description, arrived, withdrawn, gone, back_at, late in cars
    ]


def _due(rally: Rally, row: Row) -> Json:
    due: Json = {
        "due": [
            {"hand": key.hand, **slot_fields(key.round, key.stop, key.position)}
            for key in row.due_at_the_finish(rally)
        ]
    }
    if rally.stamped and row.unstamped:
        due["unstamped"] = [{"hand": hand, "checkpoint": stop} for hand, stop in row.unstamped]
    if rally.collects == Collects.TOKENS:
        stamps = Counter(hand for hand, _ in row.stamps)
        due["tokens"] = [stamps[hand.number] for hand in row.standing.hands]
    if rally.tie_break_open and (tie_break := row.standing.due):
        due["why"] = f"Tie-break {tie_break.number}, for {ordinal(tie_break.place)} place"
    drawn = [(one.number, one.best) for one in row.standing.tie_breaks if one.best and not one.to_draw]
    if drawn:
        due["latest"] = f"Best in tie-break {drawn[-1][0]}: {drawn[-1][1].name}"
    return due


def _draw(uuid: UUID, replaces: UUID | None, card: str, state: str, reason: str, *slot: Any) -> Json:
    key = SlotKey(*slot)
    return {
        "id": str(uuid),
        "player": key.code,
        "hand": key.hand,
        **_slot_fields(key.round, key.stop, key.position),
        "card": card or None,
        "replaces": replaces and str(replaces),
        "status": state,
        "reason": reason or None,
    }
