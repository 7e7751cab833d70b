"""The draws that one change can touch, held in memory and written back with their slots in a few queries."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from uuid import UUID

from django.db.models import Exists, Max, OuterRef

from checkpoints.corrections import Families
from checkpoints.models import IN_A_HAND, UNWRITTEN, Draw, Slot, SlotKey, State
from checkpoints.reasons import Reason
from rally.models import Car, Rally
from rally.models.plain_sql import insert, inserting, noting_cards, players_with, run_together

Status = tuple[str, str]  # a draw's state and reason


def _is_replaced(draw: Draw) -> bool:
    return draw.state == State.REPLACED


class WorkingCopy(Families):
    """Use it inside `changing(rally)`. It keeps the slots true to the draws' states."""

    def __init__(self, rally: Rally, *, ids: Collection[UUID], codes: Collection[str] = ()) -> None:
        super().__init__(rally, ids=ids, codes=codes)
        self.rules = rally.game_rules
        self.players = {player.code: player for player in players_with(rally, self.codes)}
        self.counting: dict[SlotKey, Draw] = {}
        self.vacated: set[SlotKey] = set()  # the slots that this change has taken a card out of
        self._by_slot: defaultdict[SlotKey, dict[str, dict[UUID, Draw]]] = defaultdict(dict)  # then by state
        self._before: dict[UUID, Status | None] = {}  # None for a new draw
        self._counted: defaultdict[UUID, dict[UUID, Draw]] = defaultdict(dict)  # by a family's first record
        self._replaced: defaultdict[SlotKey, dict[object, dict[UUID, Draw]]] = defaultdict(dict)
        self._past_replaced: dict[UUID, Draw] = {}
        for draw in self.draws.values():
            self._file(draw)

    def _file(self, draw: Draw) -> None:
        self._by_slot[draw.key].setdefault(draw.state, {})[draw.uuid] = draw
        if _is_replaced(draw):
            self._replaced_alike(draw)[draw.uuid] = draw
        if draw.state == State.COUNTED:
            self.counting[draw.key] = self._counted[self.first(draw).uuid][draw.uuid] = draw

    def _replaced_alike(self, draw: Draw) -> dict[UUID, Draw]:
        return self._replaced[draw.key].setdefault((draw.card, draw.drawn_at, draw.recorder, draw.source), {})

    def has_a_replaced_copy(self, draw: Draw) -> bool:
        """Of those that are alike, one is asked, so a slot's long history costs nothing."""
        one_of_each = (next(iter(alike.values())) for alike in self._replaced[draw.key].values() if alike)
        return any(map(draw.is_copy_of, one_of_each))

    def counted_relatives(self, draw: Draw) -> list[Draw]:
        """The other records of the same card that count."""
        return [one for one in self._counted[self.first(draw).uuid].values() if one is not draw]

    def unreplaced_ancestors(self, draw: Draw) -> Iterator[Draw]:
        while draw.uuid in self._original:
            draw = self._climb(self._original[draw.uuid], self._past_replaced, _is_replaced)
            if not _is_replaced(draw):
                yield draw

    def in_slot(self, key: SlotKey, state: State) -> list[Draw]:
        return list(self._by_slot[key].get(state, {}).values())

    def twin_of(self, draw: Draw) -> Draw | None:
        """The draw that counts for a duplicate, if that is another recorder's copy of the same card."""
        twin = self.counting.get(draw.key) if draw.state == State.DUPLICATE else None
        return twin if twin and twin.is_copy_of(draw) else None

    def add(self, draw: Draw) -> None:
        """A correction stays in its original's visit."""
        if not draw.visit and draw.replaces in self.draws:
            draw.visit = self.draws[draw.replaces].visit_id
        self._before[draw.uuid] = None
        self._index(draw)
        for earlier_arrival in self.corrections_of(draw):
            self._counted[self.first(draw).uuid] |= self._counted.pop(earlier_arrival.uuid, {})
        self._file(draw)

    def mark(self, draw: Draw, state: str, reason: str = "") -> None:
        self._before.setdefault(draw.uuid, (draw.state, draw.reason))
        if self.counting.get(draw.key) is draw:
            del self.counting[draw.key]
            self.vacated.add(draw.key)
        if _is_replaced(draw) and state != State.REPLACED:  # a decision is being undone
            self._past_replaced.clear()
            del self._replaced_alike(draw)[draw.uuid]
        self._counted[self.first(draw).uuid].pop(draw.uuid, None)
        del self._by_slot[draw.key][draw.state][draw.uuid]
        draw.state, draw.reason = state, reason
        self._file(draw)

    def retire(self, draw: Draw, state: State, reason: str = "") -> None:
        """Takes a draw out. If it counted, its duplicates may share its mistake, so they are held."""
        if draw.state == State.COUNTED:
            for duplicate in self.in_slot(draw.key, State.DUPLICATE):
                # A scan or the desk's count is a proof of its own, so the other one steps into the slot.
                own = draw.key.is_for_a_stamp and bool({draw.source, duplicate.source} & UNWRITTEN)
                self.mark(duplicate, State.HELD, Reason.SLOT_TAKEN if own else Reason.TWIN_REMOVED)
        self.mark(draw, state, reason)

    def replace(self, draw: Draw) -> None:
        """Its recorder has corrected it. Any other copy is then in doubt, whichever of them arrived first."""
        if twin := self.twin_of(draw):
            self.retire(twin, State.HELD, Reason.TWIN_REMOVED)
        self.retire(draw, State.REPLACED)

    def changes(self) -> list[tuple[Draw, Status | None]]:
        """Each draw that is new or stands differently, with how it stood before."""
        touched = ((self.draws[uuid], before) for uuid, before in self._before.items())
        return [(draw, before) for draw, before in touched if (draw.state, draw.reason) != before]

    def codes_concerned(self) -> set[str]:
        """Whose card has changed, or may have become contested or clear through a correction of it."""
        changed = {draw.uuid: draw for draw, _ in self.changes()}
        firsts = {first.uuid: first for first in map(self.first, changed.values())}.values()
        related = (one for first in firsts for one in (first, *self.descendants(first)))
        return {one.code for one in related if one.card and (one.uuid in changed or one.state in IN_A_HAND)}

    def save(self) -> None:
        changes = self.changes()
        insert([draw for draw, before in changes if before is None])
        if changed := [draw for draw, before in changes if before]:
            Draw.objects.bulk_update(changed, ["state", "reason"], 200)
        emptied = [draw for draw, before in changes if before and before[0] == State.COUNTED]
        filled = [draw for draw, _ in changes if draw.state == State.COUNTED]
        if emptied:
            Slot.objects.filter(draw__in=emptied).delete()
        if filled:
            cars = {self.players[draw.code].car_id for draw in filled}
            run_together([*inserting([self._slot(draw) for draw in filled]), *noting_cards(cars)])

        if emptied:
            lost_one = Car.objects.filter(pk__in={self.players[draw.code].car_id for draw in emptied})
            lost_one.exclude(Exists(Slot.objects.filter(player__car=OuterRef("pk")))).forget_cards()
        if any(draw.round for draw in (*emptied, *filled)):
            self.rally.last_tie_break = self.rally.slots.aggregate(last=Max("round", default=0))["last"]
            self.rally.save(update_fields=["last_tie_break"])
        self._before.clear()

    def _slot(self, draw: Draw) -> Slot:
        return Slot(
            rally_id=self.rally.pk,
            player_id=self.players[draw.code].pk,
            round=draw.round,
            hand=draw.hand,
            stop=draw.stop,
            position=draw.position,
            draw_id=draw.pk,
        )
