"""A draw on its way in, whether from the API, a paper sheet or the server's own dealing."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple
from uuid import UUID

from checkpoints.models import STAMP_POSITION, Draw, Source
from checkpoints.reasons import Refusal
from rally.actors import Actor
from rally.models import Pass
from scoring.codes import parse_code
from scoring.errors import BadInput
from scoring.faces import STAMP, Faces, playing_cards
from scoring.rules import EXTRA, REDRAW, TIE_BREAK

_KINDS = {"extra": EXTRA, "redraw": REDRAW}
_MOST = 9_999


class Draft(NamedTuple):
    uuid: UUID
    player: str
    hand: int
    card: str  # empty in a strike
    stop: int
    position: int = 1
    round: int = 0
    replaces: UUID | None = None
    phone_time: datetime | None = None
    visit: UUID | None = None

    @property
    def code(self) -> str:
        return parse_code(self.player) or self.player

    def same_as(self, draw: Draw) -> bool:
        """The phone's time and the visit are evidence only, so they aren't compared."""
        key = (self.code, self.round, self.hand, self.stop, self.position)
        return (key, self.card, self.replaces) == (draw.key, draw.card, draw.replaces)


@dataclass(frozen=True)
class Recorder:
    """Who is recording, and how."""

    by: Actor
    source: Source
    sent_with: Pass | None = None
    device: str = ""
    at_finish: bool = False  # otherwise each card was drawn at its own checkpoint


class NotADraw(Exception):
    def __init__(self, reason: Refusal) -> None:
        self.reason = reason


def read_draft(
    item: object, *, checkpoint: int | None, suits: bool = False, faces: Faces | None = None
) -> Draft:
    """One draw in the API's JSON, from a checkpoint's pass or, with no checkpoint, from the finish."""
    if not isinstance(item, dict):
        raise NotADraw(Refusal.NOT_A_DRAW)
    uuid = _uuid(item.get("id"), Refusal.BAD_ID)
    replaces = None if item.get("replaces") is None else _uuid(item["replaces"], Refusal.BAD_REPLACES)
    if replaces == uuid:
        raise NotADraw(Refusal.BAD_REPLACES)
    if replaces and item.get("card", "") is None:
        # A strike needs only the id of its original, and the rest is for the log.
        card, item = "", {"player": "?", "hand": 1} | {k: v for k, v in item.items() if v is not None}
    else:
        card = _card(item.get("card"), faces or playing_cards(suits=suits))
    tie_break, stop = _round_and_stop(item, checkpoint, strike=not card)
    position = 1 if item.get("position") is None else _number(item["position"], Refusal.BAD_SLOT)
    return Draft(
        uuid,
        _player(item.get("player")),
        _number(item.get("hand"), Refusal.BAD_HAND),
        card,
        stop,
        STAMP_POSITION if card == str(STAMP) else position,
        tie_break,
        replaces,
        _time(item.get("at")),
        _visit(item.get("visit")),
    )


def slot_fields(tie_break: int, stop: int, position: int) -> dict[str, object]:
    """The fields that name a slot in the API, beside the player and the hand."""
    kind = next((kind for kind, its_stop in _KINDS.items() if its_stop == stop), None)
    fields = {"tie_break": tie_break, "checkpoint": max(stop, 0), "kind": kind, "position": position}
    return {name: value for name, value in fields.items() if value}


def _round_and_stop(item: dict[str, Any], checkpoint: int | None, *, strike: bool) -> tuple[int, int]:
    tie_break = _number(item["tie_break"], Refusal.BAD_SLOT) if item.get("tie_break") else 0
    named = _number(item["checkpoint"], Refusal.BAD_SLOT) if item.get("checkpoint") else 0
    kind = item.get("kind")
    if checkpoint:
        if not tie_break and not kind and named in (0, checkpoint):
            return 0, checkpoint
    elif kind:
        if isinstance(kind, str) and kind in _KINDS and not named:
            return tie_break, _KINDS[kind]
    elif bool(tie_break) != bool(named) or strike:
        return tie_break, named or TIE_BREAK
    raise NotADraw(Refusal.BAD_SLOT)


def _uuid(value: object, otherwise: Refusal) -> UUID:
    try:
        return UUID(value if isinstance(value, str) else "")
    except ValueError:
        raise NotADraw(otherwise) from None


def _number(value: object, otherwise: Refusal) -> int:
    if type(value) is not int or not 1 <= value <= _MOST:
        raise NotADraw(otherwise)
    return value


def _player(value: object) -> str:
    text = str(value).strip() if type(value) in (str, int) else ""
    if not text or len(text) > 40 or not text.isprintable():
        raise NotADraw(Refusal.BAD_PLAYER)
    return text


def _card(value: object, faces: Faces) -> str:
    """A stamp is read in any rally, since the rules may have changed while the phone was away."""
    try:
        return str(
            STAMP if value == str(STAMP) else faces.parse(str(value) if type(value) in (str, int) else "")
        )
    except BadInput:
        raise NotADraw(Refusal.BAD_CARD) from None


def _time(value: object) -> datetime | None:
    """A clock that is wrong or unreadable never costs a card."""
    try:
        moment = datetime.fromisoformat(str(value))
    except ValueError:
        return None
    return moment.astimezone(UTC) if moment.tzinfo and 1900 < moment.year < 3000 else None


def _visit(value: object) -> UUID | None:
    """Nor does a visit's id."""
    try:
        return UUID(str(value))
    except ValueError:
        return None
