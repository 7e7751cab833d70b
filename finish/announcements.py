"""What a published result promised, so that a winner is told when a correction takes some of it away."""

from collections import Counter
from collections.abc import Sequence

from checkpoints.models import AnnouncedPrize
from checkpoints.standings import Standings
from rally.models import Rally
from scoring.prizes import Award


def note_announced(rally: Rally, standings: Standings) -> None:
    """Use it inside `changing(rally)`."""
    awards = {row.player.code: row.awards for row in standings.rows if row.awards}
    for player in rally.players.filter(code__in=awards):
        if not corrected_away(player.pk, won := awards[player.code]):
            AnnouncedPrize.objects.update_or_create(
                player=player, defaults={"amount": _cash(won), "goods": _goods(won)}
            )


def corrected_away(player: int, awards: Sequence[Award]) -> AnnouncedPrize | None:
    """What was announced, if these awards fall short of it."""
    said = AnnouncedPrize.objects.filter(player=player).first()
    kept = not said or (said.amount <= _cash(awards) and Counter(said.goods) <= Counter(_goods(awards)))
    return None if kept else said


def _cash(awards: Sequence[Award]) -> int:
    return sum(award.amount for award in awards)


def _goods(awards: Sequence[Award]) -> list[str]:
    return [award.goods for award in awards if award.goods]
