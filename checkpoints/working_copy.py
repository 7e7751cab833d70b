"""The draws that one change can touch, held in memory and written back in a few queries."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import islice
from uuid import UUID

from django.db.models import Exists, Max, OuterRef

from checkpoints.models import Draw, Slot, SlotKey, State
from checkpoints.reasons import Reason
from rally import sql
from rally.models import Car, Player, Rally

Standing = tuple[str, str]  # a draw's state and reason
_AT_ONCE = 5_000  # ids or codes in one statement


class WorkingCopy:
    """Use it inside `changing(rally)`. It keeps the slots true to the draws' states."""

    def __init__(self, rally: Rally, *, ids: Collection[UUID], codes: Collection[str]) -> None:
        self.rally = rally
        self.draws: dict[UUID, Draw] = {}
        self.players: dict[str, Player] = {}
        self.counting: dict[SlotKey, Draw] = {}
        self.vacated: set[SlotKey] = set()  # the slots that this change has taken a card out of
        self._twins: defaultdict[SlotKey, list[Draw]] = defaultdict(list)
        self._heirs: defaultdict[UUID, list[Draw]] = defaultdict(list)
        self._codes: set[str] = set()
        self._ids: set[UUID] = set()
        self._before: dict[UUID, Standing | None] = {}  # None for a new draw
        self._load(set(ids), set(codes))

    def _load(self, ids: set[UUID], codes: set[str]) -> None:
        """These draws, those they replace, those that replace them, and all that count for their players."""
        while ids or codes:
            some_ids, some_codes = set(islice(ids, _AT_ONCE)), set(islice(codes, _AT_ONCE))
            self._ids |= some_ids
            self._codes |= some_codes
            related = _related_draws(self.rally, some_ids, some_codes)
            for draw in related:
                if draw.uuid not in self.draws:
                    self._index(draw)
            chained = [draw for draw in related if draw.uuid in some_ids or draw.replaces in some_ids]
            # A plain resend ends here. Only corrections lead on to further draws and players.
            links = {link for draw in chained if draw.replaces for link in (draw.uuid, draw.replaces)}
            ids = (ids | links) - self._ids
            codes = (codes | {draw.code for draw in chained}) - self._codes
        self.players = {player.code: player for player in _players(self.rally, list(self._codes))}

    def _index(self, draw: Draw) -> None:
        self.draws[draw.uuid] = draw
        if draw.replaces:
            self._heirs[draw.replaces].append(draw)
        self._file(draw)

    def _file(self, draw: Draw) -> None:
        if draw.state == State.COUNTED:
            self.counting[draw.key] = draw
        elif draw.state == State.DUPLICATE:
            self._twins[draw.key].append(draw)

    def add(self, draw: Draw) -> None:
        self._before[draw.uuid] = None
        self._index(draw)

    def heirs(self, draw: Draw) -> list[Draw]:
        """The corrections of this draw, in the order that they came."""
        return self._heirs.get(draw.uuid, [])

    def ancestors(self, draw: Draw) -> Iterator[Draw]:
        """What this draw corrects, what that corrects, and so on."""
        seen = {draw.uuid}
        while draw.replaces in self.draws and draw.replaces not in seen:
            draw = self.draws[draw.replaces]
            seen.add(draw.uuid)
            yield draw

    def descendants(self, draw: Draw, *, but: Draw | None = None) -> list[Draw]:
        """Its corrections, theirs and so on, each after its original. `but` leaves one branch out."""
        found = [draw]
        for original in found:
            found += [heir for heir in self.heirs(original) if heir is not draw and heir is not but]
        return found[1:]

    def other_corrections(self, draw: Draw) -> list[Draw]:
        """The other accounts of the same card, where it was corrected twice over."""
        line = list(self.ancestors(draw))
        in_line = {earlier.uuid for earlier in line}
        relatives = self.descendants(line[-1], but=draw) if line else []
        return [relative for relative in relatives if relative.uuid not in in_line]

    def family(self, draw: Draw) -> list[Draw]:
        """Every other record of the same card. One of a family counts at most."""
        first = [draw, *self.ancestors(draw)][-1]
        return [relative for relative in (first, *self.descendants(first)) if relative is not draw]

    def mark(self, draw: Draw, state: str, reason: str = "") -> None:
        self._before.setdefault(draw.uuid, (draw.state, draw.reason))
        if self.counting.get(draw.key) is draw:
            del self.counting[draw.key]
            self.vacated.add(draw.key)
        if draw.state == State.DUPLICATE:
            self._twins[draw.key] = [twin for twin in self._twins[draw.key] if twin is not draw]
        draw.state, draw.reason = state, reason
        self._file(draw)

    def retire(self, draw: Draw, state: State) -> None:
        """Takes a draw out. If it counted, its duplicates no longer have a twin, so they are held."""
        if draw.state == State.COUNTED:
            for twin in list(self._twins[draw.key]):
                self.mark(twin, State.HELD, Reason.TWIN_REMOVED)
        self.mark(draw, state)

    def changes(self) -> list[tuple[Draw, Standing | None]]:
        """Each draw that is new or stands differently, with how it stood before."""
        touched = ((self.draws[uuid], before) for uuid, before in self._before.items())
        return [(draw, before) for draw, before in touched if (draw.state, draw.reason) != before]

    def save(self) -> None:
        changes = self.changes()
        sql.insert([draw for draw, before in changes if before is None])
        if changed := [draw for draw, before in changes if before]:
            Draw.objects.bulk_update(changed, ["state", "reason"], 200)
        emptied = [draw for draw, before in changes if before and before[0] == State.COUNTED]
        filled = [draw for draw, _ in changes if draw.state == State.COUNTED]
        if emptied:
            Slot.objects.filter(draw__in=emptied).delete()
        sql.insert([self._slot(draw) for draw in filled])

        self._note_cars(emptied, filled)
        if any(draw.round for draw in (*emptied, *filled)):
            self.rally.last_tie_break = self.rally.slots.aggregate(last=Max("round", default=0))["last"]
            self.rally.save(update_fields=["last_tie_break"])
        self._before.clear()

    def _note_cars(self, emptied: list[Draw], filled: list[Draw]) -> None:
        """A card is proof that its car turned up and drove off."""
        cars = (self.players[draw.code].car for draw in filled)
        if fresh := {car.pk for car in cars if not (car.arrived and car.has_left and car.has_cards)}:
            Car.objects.filter(pk__in=fresh).update(arrived=True, has_left=True, has_cards=True)
        if emptied:
            its_cards = Slot.objects.filter(player__car=OuterRef("pk"))
            lost_one = Car.objects.filter(pk__in={self.players[draw.code].car_id for draw in emptied})
            lost_one.update(has_cards=Exists(its_cards))

    def _slot(self, draw: Draw) -> Slot:
        return sql.new(
            Slot,
            rally_id=self.rally.pk,
            player_id=self.players[draw.code].pk,
            round=draw.round,
            hand=draw.hand,
            stop=draw.stop,
            position=draw.position,
            draw_id=draw.pk,
        )


def _related_draws(rally: Rally, ids: Collection[UUID], codes: Collection[str]) -> list[Draw]:
    """One part for each index. The last asks for "not held" so that SQLite doesn't take the state's."""
    uuids = sql.stored(Draw, "uuid", ids)
    draws = "SELECT * FROM checkpoints_draw WHERE rally_id = %s"
    rows = sql.run(
        f"SELECT {sql.columns(Draw, 'd')} FROM ({draws} AND uuid IN {sql.marks(ids)} "
        f"UNION ALL {draws} AND replaces IN {sql.marks(ids)} "
        f"UNION ALL {draws} AND code IN {sql.marks(codes)} AND state <> %s) d",
        [rally.pk, *uuids, rally.pk, *uuids, rally.pk, *codes, State.HELD],
    )
    return [sql.instance(Draw, row) for row in sorted(rows, key=lambda row: row[0])]


def _players(rally: Rally, codes: list[str]) -> Iterator[Player]:
    for start in range(0, len(codes), _AT_ONCE):
        some = codes[start : start + _AT_ONCE]
        for row in sql.run(
            f"SELECT {sql.columns(Player, 'p')}, {sql.columns(Car, 'c')} FROM rally_player p "
            f"JOIN rally_car c ON c.id = p.car_id WHERE p.rally_id = %s AND p.code IN {sql.marks(some)}",
            [rally.pk, *some],
        ):
            player = sql.instance(Player, row)
            player.car = sql.instance(Car, row, sql.width(Player))
            yield player
