"""From slots to the engine's result. Scores are never stored: they are computed once for each version."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from checkpoints.corrections import Families
from checkpoints.entries import Drawn, Entrant, Level, entrants, shut_out
from checkpoints.models import IN_A_HAND, SlotKey, State
from checkpoints.stops import stops_made_up as stops_made_up  # programs find it here
from rally.models import Rally
from rally.per_version import PerVersion
from rally.setup import rules_of
from rally.web.fingerprint import fingerprint
from scoring.hands import Entry, Played
from scoring.prizes import Award, prizes_touched, worst_hands
from scoring.ranking import Standing
from scoring.report import show_awards
from scoring.result import Result, score
from scoring.rules import Prize, PrizeKind


@dataclass(frozen=True, slots=True)
class Row:
    player: Entrant
    standing: Standing
    awards: list[Award]
    contested: frozenset[tuple[int, int]]  # the rounds and hands in which a held card is a rival
    made_up: frozenset[int]  # the checkpoints whose missing cards are drawn at the finish
    stamps: Collection[tuple[int, int]] = ()  # each a hand and a checkpoint

    @property
    def hands(self) -> list[tuple[Played, bool]]:
        """Each hand from the road, and whether it is contested."""
        return [(hand, (0, hand.number) in self.contested) for hand in self.standing.hands]

    @property
    def tie_break_contested(self) -> bool:
        return any(tie_break for tie_break, _ in self.contested)

    @property
    def given_up(self) -> bool:
        """Whether a card that the organizer went ahead without is still lacking."""
        return self.player.gave_up and any(hand.short for hand in self.standing.hands)

    @property
    def unstamped(self) -> list[tuple[int, int]]:
        """Each hand and checkpoint whose cards are lacking, and can't be drawn at the finish."""
        owed = {(hand.number, stop) for hand in self.standing.hands for stop, _ in hand.owed if stop > 0}
        return sorted(one for one in owed if one not in self.stamps and one[1] not in self.made_up)

    def due_at_the_finish(self, rally: Rally) -> Iterator[SlotKey]:
        """The cards that a dealer should draw for this player now."""
        code = self.player.code
        if self.standing.entry.out:
            return
        for hand in () if shut_out(rally, self.player) else self.standing.hands:
            for stop, position in hand.owed:
                if stop < 0 or stop in self.made_up or (hand.number, stop) in self.stamps:
                    yield SlotKey(code, 0, hand.number, stop, position)
        if rally.tie_break_open and (due := self.standing.due):
            yield from (SlotKey(code, due.number, hand.number, *s) for hand in due.hands for s in hand.owed)


@dataclass(frozen=True)
class Standings:
    entries: list[Entry]  # in the order of their codes
    result: Result
    rows: list[Row]  # best first
    locale: str = "en"  # in which its prizes are written
    kept_by: Collection[str] = ()  # who withdrew with an outright prize, which is then no longer on offer

    @cached_property
    def by_code(self) -> dict[str, Row]:
        return {row.player.code: row for row in self.rows}

    @cached_property
    def outcome(self) -> dict[str, tuple[int | None, str]]:
        """Each player's place and prize."""
        money = self.result.rules.currency, self.locale
        return {row.player.code: (row.standing.place, show_awards(row.awards, *money)) for row in self.rows}

    @cached_property
    def fingerprint(self) -> str:
        """Changes when a place, a prize or a card does."""
        cards = [(entry.hands, entry.tie_breaks) for entry in self.entries]
        return fingerprint(self.outcome, cards)


_computed: PerVersion[Standings] = PerVersion()


def standings_of(rally: Rally) -> Standings:
    """Computed once for each version."""
    return _computed.get(rally, compute_standings)


def compute_standings(rally: Rally) -> Standings:
    rules = rules_of(rally)
    players = entrants(rally)
    drawn = Drawn(rally, rules, players)
    if kept := _kept(rally, drawn.awarded.keys() - {player.pk for player in players}):
        gone = {key for player in kept for key in drawn.awarded[player]}
        rules = replace(rules, prizes=tuple(prize for prize in rules.prizes if prize.key not in gone))
    entries = [drawn.entry(player) for player in players]
    result = score(entries, rules)
    level = level_for_lots(result) if drawn.tied else {}
    if stale := {key for key, tied in drawn.tied.items() if key in level and level[key].outgrows(tied)}:
        # Those lots were drawn for another tie, so they are due again.
        entries = [replace(entry, lots=entry.lots - stale) for entry in entries]
        result = score(entries, rules)

    contested, made_up = _contested(rally), stops_made_up(rally)
    by_code = {player.code: player for player in players}
    uncontested: frozenset[tuple[int, int]] = frozenset()
    rows = [
        Row(
            by_code[code],
            one,
            result.awards.get(one, []),
            contested.get(code, uncontested),
            made_up,
            drawn.stamps.get(by_code[code].pk, ()),
        )
        for one in result.standings
        for code in [one.entry.code]
    ]
    return Standings(entries, result, rows, rally.words.locale, set(kept.values()))


def _kept(rally: Rally, winners_who_left: Collection[int]) -> dict[int, str]:
    """The ids and codes of those who have had their prize."""
    handed_over = rally.payments.prizes_held().filter(outright=True, player__in=winners_who_left)
    return dict(handed_over.values_list("player_id", "player__code"))


def holding_the_worst_hand(result: Result) -> set[str]:
    """Their codes, of those who are still in."""
    present = [standing for standing in result.standings if not standing.entry.out]
    return {standing.entry.code for standing in worst_hands(present)}


def level_for_lots(result: Result) -> dict[str, Level]:
    """By a prize's key, whom the cards have put in line for it."""
    level = {Prize(PrizeKind.WORST).key: Level(None, holding_the_worst_hand(result))}
    for group, prizes in prizes_touched(result.standings, result.prizes):
        these = Level(group[0].place, {one.entry.code for one in group})
        level |= dict.fromkeys((prize.key for prize in prizes), these)
    return level


def _contested(rally: Rally) -> dict[str, frozenset[tuple[int, int]]]:
    """By player, the rounds and hands that a held draw would put a card into or take one out of."""
    held = list(rally.draws.filter(state=State.HELD).values_list("code", "round", "hand", "uuid", "replaces"))
    hands = [(code, tie_break, hand) for code, tie_break, hand, _, _ in held]
    if corrections := [uuid for *_, uuid, replaces in held if replaces]:
        families = Families(rally, ids=corrections)
        firsts = {families.first(families.draws[uuid]) for uuid in corrections}
        relatives = (one for first in firsts for one in (first, *families.descendants(first)))
        hands += [(one.code, one.round, one.hand) for one in relatives if one.state in IN_A_HAND]
    contested: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)
    for code, tie_break, hand in hands:
        contested[code].add((tie_break, hand))
    return {code: frozenset(its_hands) for code, its_hands in contested.items()}
