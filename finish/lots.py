"""The prizes that cards don't settle: lots, and the judges' awards."""

import secrets
from dataclasses import dataclass

from checkpoints.entries import Level
from checkpoints.models import LotWinner
from checkpoints.standings import Standings, compute_standings, level_for_lots
from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Player, Rally
from rally.prizes import mark_lot_drawn, note_settled_prizes
from scoring.prizes import award_doors
from scoring.ranking import Standing
from scoring.rules import NUMBERED, Prize, PrizeKind


@dataclass(frozen=True)
class Drawing:
    """One lot or award, as it stands."""

    prizes: list[Prize]  # that share it
    hat: list[Standing]  # empty unless it can be drawn now
    winner: LotWinner | None
    level: Level | None  # where cards decide who is in the hat

    @property
    def prize(self) -> Prize:
        return self.prizes[0]

    @property
    def overtaken(self) -> bool:
        """A correction has ended the tie that this lot was drawn for."""
        if not (self.winner and self.winner.tied):
            return False
        return not (self.level and len(self.level.codes) > 1 and self.winner.player.code in self.level.codes)

    @property
    def judged(self) -> bool:
        return self.prize.kind == PrizeKind.JUDGED


def drawings(rally: Rally, standings: Standings) -> list[Drawing]:
    """Every door prize and award on offer, and any other lot that is due or drawn."""
    hats, level = _hats(rally, standings), level_for_lots(standings.result)
    by_key: dict[str, list[Prize]] = {}
    winners = {one.prize: one for one in lot_winners(rally) if one.player.code in standings.by_code}
    for prize in standings.result.prizes:
        by_key.setdefault(prize.key, []).append(prize)
    return [
        Drawing(prizes, hats.get(key, []), None if key in hats else winners.get(key), level.get(key))
        for key, prizes in by_key.items()
        if key in hats or key in winners or prizes[0].kind in NUMBERED
    ]


def _hats(rally: Rally, standings: Standings) -> dict[str, list[Standing]]:
    """A door prize can be drawn at any time. Other lots wait until the organizer has gone ahead."""
    result = standings.result
    _, doors = award_doors(result.standings, result.prizes)
    return {lot.title: lot.candidates for lot in (*doors, *(result.lots if rally.tie_break_open else ()))}


def lot_winners(rally: Rally) -> list[LotWinner]:
    """In the order that they were drawn."""
    return list(rally.lot_winners.select_related("lot", "player").order_by("pk"))


def draw_lot(rally: Rally, title: str, *, winner: Player | None = None, by: Actor) -> Player:
    """The server draws, unless the `winner` came out of a real hat."""
    with changing(rally) as log:
        standings = compute_standings(rally)
        if not (hat := _hats(rally, standings).get(title)):
            raise Refused(f"{title} isn’t waiting to be drawn. It may have been drawn just now.")
        codes = [standing.entry.code for standing in hat]
        if winner and winner.code not in codes:
            raise Refused(f"{winner} isn’t in the draw for {title.lower()}.")
        how = "from a hat" if winner else "by the computer"
        winner = winner or rally.players.get(code=secrets.choice(codes))
        level = level_for_lots(standings.result).get(title)
        _record(rally, winner, title, level, outright=not rally.tie_break_open)
        log(by, "lot drawn", winner, f"{title}, {how}, among {len(codes)}")
        return winner


def give_award(rally: Rally, key: str, winner: Player, *, by: Actor) -> None:
    """`key` is the prize's, such as "Award 1"."""
    with changing(rally) as log:
        standings = compute_standings(rally)
        award = next((one for one in drawings(rally, standings) if one.judged and one.prize.key == key), None)
        if award is None:
            raise Refused("That award is no longer on the list of prizes.")
        if award.winner and award.winner.player != winner:
            raise Refused(f"{award.prize.title} has gone to {award.winner.player}. Undo that first.")
        if winner.code not in standings.by_code:
            raise Refused(f"{winner} is withdrawn, or hasn’t been checked in. Check the code.")
        if not award.winner:
            _record(rally, winner, key, None, outright=True)
            log(by, "award given", winner, award.prize.title)


def _record(rally: Rally, winner: Player, key: str, level: Level | None, *, outright: bool) -> None:
    lot = mark_lot_drawn(rally, key)
    lot.outright = outright
    lot.save(update_fields=["outright"])
    place, codes = level or Level(None, set())
    drawn = {"player": winner, "tied": sorted(codes), "tied_for": place}
    rally.lot_winners.update_or_create(lot=lot, defaults=drawn)
    note_settled_prizes(rally)


def undo_lot(rally: Rally, title: str, *, reason: str, by: Actor) -> None:
    with changing(rally) as log:
        if not reason:
            raise Refused("Give a reason for undoing it.")
        if drawn := next((one for one in lot_winners(rally) if one.prize == title), None):
            log(by, "lot undone", drawn.player, title, reason=reason)
            drawn.lot.delete()
            note_settled_prizes(rally)
