"""Door prizes, and a tie for worst hand, are drawn by lot."""

import secrets

from checkpoints.models import LotWinner
from checkpoints.standings import compute_standings
from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Player, Rally
from rally.prizes import mark_lot_drawn, note_settled_prizes
from scoring.rules import PrizeKind


def lot_winners(rally: Rally) -> list[LotWinner]:
    """In the order that they were drawn."""
    return list(rally.lot_winners.select_related("lot", "player").order_by("pk"))


def draw_lot(rally: Rally, title: str, *, winner: Player | None = None, by: Actor) -> Player:
    """The server draws, unless the `winner` came out of a real hat."""
    with changing(rally) as log:
        lots = compute_standings(rally).result.lots
        # In order, because who is in the hat depends on who won the one before.
        if not (rally.tie_break_open and lots and lots[0].title == title):
            raise Refused(f"{title} isn’t the next lot to draw. It may have been drawn just now.")
        codes = [standing.entry.code for standing in lots[0].candidates]
        if winner and winner.code not in codes:
            raise Refused(f"{winner} isn’t in the draw for {title.lower()}.")
        how = "from a hat" if winner else "by the computer"
        winner = winner or rally.players.get(code=secrets.choice(codes))
        lot = mark_lot_drawn(rally, title)
        tied = codes if lot.kind == PrizeKind.WORST else []
        rally.lot_winners.update_or_create(lot=lot, defaults={"player": winner, "tied": tied})
        log(by, "lot drawn", winner, f"{title}, {how}, among {len(codes)}")
        return winner


def undo_lot(rally: Rally, title: str, *, reason: str, by: Actor) -> None:
    with changing(rally) as log:
        if not reason:
            raise Refused("Give a reason for drawing again.")
        if drawn := next((one for one in lot_winners(rally) if one.prize == title), None):
            log(by, "lot undone", drawn.player, title, reason=reason)
            drawn.lot.delete()
            note_settled_prizes(rally)
