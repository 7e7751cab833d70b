"""A list's sizes, for the shirt or the like that comes with each player's entry."""

import re
from collections.abc import Iterator

from rally.models import Item, Rally
from rally.roster import cells
from rally.roster.listing import Listed
from rally.roster.plan import Plan
from scoring.errors import quoted
from scoring.tables.table import remark

_SHORT = {"adult": "", "unisex": "", "extra": "x", "small": "s", "medium": "m", "med": "m", "large": "l"}


def plan_sizes(plan: Plan, rally: Rally) -> None:
    """Only for those who are added, since the desk may have changed anyone else's."""
    sized = [one for one in _added(plan) if one.hands and one.size and not cells.is_nothing(one.size)]
    if not sized:
        return
    included = rally.items.filter(removed=False, included_for=Item.IncludedFor.PLAYER)
    items = [item for item in included if item.sizes]
    if len(items) != 1:
        cause = "Sizes are read only when each player gets one item that has sizes. Set that up first."
        plan.notes.append(remark(sized[0].row, cause))
        return
    (item,) = items
    known = {_short(size): size for size in item.sizes}
    for person in sized:
        if size := known.get(_short(person.size)):
            person.sizes = {item.pk: size}
        else:
            cause = f"{item} has no size {quoted(person.size)}, so {person.name} has none yet."
            plan.notes.append(remark(person.row, cause))


def _added(plan: Plan) -> Iterator[Listed]:
    for one in plan.differences:
        yield from one.new_car.people if one.new_car else one.joins[:1] if one.joins else ()


def _short(size: str) -> str:
    """`Adult XX-Large`, `2XL` and `xxl` are alike."""
    short = "".join(_SHORT.get(word, word) for word in cells.plain(size).split())
    return re.sub(r"^([2-6])x(l?)$", lambda many: "x" * int(many[1]) + "l", short)
