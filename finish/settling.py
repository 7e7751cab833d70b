"""Going ahead with the tie-break, and publishing the result."""

from collections import defaultdict

from checkpoints.models import STAMP_POSITION
from checkpoints.standings import Standings, compute_standings
from finish.announcements import note_announced
from finish.readiness import Readiness, readiness
from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import LogEntry, Player, Rally, Stage
from rally.stages import move_to
from rally.words import worded, words

USUAL_REASONS = (
    "We have waited long enough",
    worded("The monitors say every {words.card} is in"),
    "It will be settled afterwards",
)


def go_ahead(rally: Rally, *, seen: str, reason: str = "", by: Actor) -> None:
    """Opens the tie-break and gives up the missing cards. `seen` is the fingerprint of what was open."""
    with changing(rally) as log:
        standings = compute_standings(rally)
        still_open = readiness(rally, standings)
        if rally.tie_break_open and not still_open.missing:
            return
        _check_open(still_open, seen, reason)
        if not rally.published:
            move_to(rally, Stage.FINISH, by=by)
        lacking = {code: cards for code, _, cards in still_open.short_of_cards}
        for code, cards in lacking.items():
            log(by, f"missing {words.cards} given up", code, str(cards), reason=reason)
        _give_up(rally, standings)
        rally.tie_break_open = True
        rally.save(update_fields=["tie_break_open"])
        log(by, "went ahead", detail=still_open.summary or "nothing was open", reason=reason, backstage=True)


def publish_results(rally: Rally, *, standings_seen: str, seen: str, reason: str = "", by: Actor) -> None:
    with changing(rally) as log:
        if rally.published:
            return
        standings = compute_standings(rally)
        if standings.fingerprint != standings_seen:
            raise Refused("The standings have changed since you looked. Check them again, then publish.")
        if not standings.result.settled:
            raise Refused(
                f"The result isn’t settled: a {words.card}, a tie-break, a lot or an award is still to come."
            )
        if not any(row.standing.place for row in standings.rows):
            raise Refused("Nobody has a ranked hand, so there is no result to publish.")
        still_open = readiness(rally, standings)
        _check_open(still_open, seen, reason)
        move_to(rally, Stage.PUBLISHED, by=by)
        rally.tie_break_open = True
        rally.save(update_fields=["tie_break_open"])
        note_announced(rally, standings)
        winners = "; ".join(f"{code} {prize}" for code, (_, prize) in standings.outcome.items() if prize)
        detail = f"{winners}. Still open: {still_open.summary}" if still_open.summary else winners
        log(
            by, "result published", detail=detail, reason=reason, kind=LogEntry.Kind.PUBLISHED, backstage=True
        )


def _give_up(rally: Rally, standings: Standings) -> None:
    slots: defaultdict[str, list[list[int]]] = defaultdict(list)
    for card in standings.result.missing:
        slots[card.entry.code].append([card.hand, card.stop, card.position])
    players = [player for player in rally.entered() if player.code in slots]
    for player in players:
        row, before = standings.by_code[player.code], player.given_up if player.gave_up else []
        # The stamps that are lacking are noted too, since one that comes after all makes its cards due again.
        kept = [slot for slot in before if slot[2] != STAMP_POSITION or tuple(slot[:2]) not in row.stamps]
        stamps = [[*lacking, STAMP_POSITION] for lacking in row.unstamped if rally.stamped]
        player.given_up = kept + slots[player.code] + stamps
        player.gave_up = True
    Player.objects.bulk_update(players, ["gave_up", "given_up"], 200)


def _check_open(still_open: Readiness, seen: str, reason: str) -> None:
    if still_open.summary and still_open.fingerprint != seen:
        raise Refused("The list of what is open has changed since you looked. Check it again.")
    if still_open.summary and not reason:
        raise Refused(f"Still open: {still_open.summary}. Give a reason to go ahead regardless.")
