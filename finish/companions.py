"""People in one car share: a ticket also shows the others', for as long as both players are entered in it."""

from checkpoints.entries import Entrant
from checkpoints.standings import Standings


def code_to_show(standings: Standings, holder: str, wanted: str) -> str:
    own, other = standings.by_code.get(holder), standings.by_code.get(wanted)
    return wanted if own and other and own.player.car == other.player.car else holder


def players_aboard(standings: Standings, car: int) -> list[Entrant]:
    return sorted((row.player for row in standings.rows if row.player.car == car), key=lambda one: one.code)
