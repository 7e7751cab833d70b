"""Which draws correct which. A draw and all the corrections that lead back to it are one card's family."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from uuid import UUID

from checkpoints.models import Draw
from checkpoints.plain_sql import related_draws
from rally.models import Rally
from rally.models.plain_sql import AT_ONCE


class Families:
    """The draws with these ids and their families, and what is in or awaits their players' slots."""

    def __init__(self, rally: Rally, *, ids: Collection[UUID], codes: Collection[str] = ()) -> None:
        self.rally = rally
        self.draws: dict[UUID, Draw] = {}
        self.codes: set[str] = set()
        self._corrections: defaultdict[UUID, list[Draw]] = defaultdict(list)
        self._original: dict[UUID, Draw] = {}  # but for the link that would close a ring
        self._to_first: dict[UUID, Draw] = {}
        self._load(set(ids), set(codes))

    def _load(self, ids: set[UUID], codes: set[str]) -> None:
        asked: set[UUID] = set()
        while ids or codes:
            some_ids, some_codes = set(islice(ids, AT_ONCE)), set(islice(codes, AT_ONCE))
            asked |= some_ids
            self.codes |= some_codes
            related = related_draws(self.rally, some_ids, some_codes)
            for draw in related:
                if draw.uuid not in self.draws:
                    self._index(draw)
            chained = [draw for draw in related if draw.uuid in some_ids or draw.replaces in some_ids]
            # A plain resend ends here. Only corrections lead on to further draws and players.
            links = {link for draw in chained if draw.replaces for link in (draw.uuid, draw.replaces)}
            ids = (ids | links) - asked
            codes = (codes | {draw.code for draw in chained}) - self.codes

    def _index(self, draw: Draw) -> None:
        self.draws[draw.uuid] = draw
        if draw.replaces:
            self._corrections[draw.replaces].append(draw)
        if draw.replaces in self.draws and draw.replaces != draw.uuid:
            self._original[draw.uuid] = self.draws[draw.replaces]
        for earlier_arrival in self.corrections_of(draw):
            if earlier_arrival is not self.first(draw):
                self._original[earlier_arrival.uuid] = draw

    def _climb(self, draw: Draw, shortcuts: dict[UUID, Draw], past: Callable[[Draw], bool]) -> Draw:
        """Goes towards the first record. It leaves shortcuts, so no stretch of a chain is walked twice."""
        passed = []
        while past(draw) and draw.uuid in self._original:
            passed.append(draw.uuid)
            draw = shortcuts.get(draw.uuid) or self._original[draw.uuid]
        shortcuts.update(dict.fromkeys(passed, draw))
        return draw

    def first(self, draw: Draw) -> Draw:
        """The earliest record of this card that is here, which stands for its family."""
        return self._climb(draw, self._to_first, lambda _: True)

    def original_of(self, draw: Draw) -> Draw | None:
        return self.draws.get(draw.replaces) if draw.replaces else None

    def corrections_of(self, draw: Draw) -> list[Draw]:
        """In the order that they came."""
        return self._corrections.get(draw.uuid, [])

    def ancestors(self, draw: Draw) -> Iterator[Draw]:
        """What this draw corrects, what that corrects, and so on."""
        while draw.uuid in self._original:
            draw = self._original[draw.uuid]
            yield draw

    def descendants(self, draw: Draw) -> list[Draw]:
        """Its corrections, theirs and so on, each after its original."""
        found = [draw]
        for original in found:
            found += [one for one in self.corrections_of(original) if one is not draw]
        return found[1:]

    def family(self, draw: Draw) -> list[Draw]:
        """Every other record of the same card. One of a family counts at most."""
        first = self.first(draw)
        return [relative for relative in (first, *self.descendants(first)) if relative is not draw]
