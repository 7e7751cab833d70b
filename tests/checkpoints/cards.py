"""Short ways to send draws and to see where they stand."""

from uuid import uuid4

from checkpoints.models import State
from tests import day
from tests.factories import DrawFactory, PassFactory


def phone(rally, checkpoint=1, name="Max", device="phone"):
    return day.Phone(PassFactory(rally=rally, name=name, checkpoint=checkpoint), device)


def card(player, hand, drawn, replaces=None, **more):
    """A draw in the API's JSON. `replaces` is another one."""
    draw = DrawFactory(player=player, hand=hand, card=drawn, **more)
    return draw | {"replaces": replaces["id"]} if replaces else draw


def strike(original):
    return {"id": str(uuid4()), "replaces": original["id"], "card": None}


def send(sender, *draws):
    """The answers to one request, such as `["counted", "held slot_taken"]`."""
    results = sender.post("draws", draws=list(draws)).json()["results"]
    return [f"{result['status']} {result['reason'] or ''}".strip() for result in results]


def stored(rally, draw):
    return rally.draws.get(uuid=draw["id"])


def state(rally, draw):
    found = stored(rally, draw)
    return f"{found.state} {found.reason}".strip()


def counting(rally, stop=1, tie_break=0):
    """The cards in one stop's slots, such as `{"1A 2": "K"}` for the second hand of 1A."""
    slots = rally.slots.filter(stop=stop, round=tie_break).select_related("player", "draw")
    return {f"{slot.player.code} {slot.hand}": slot.draw.card for slot in slots.order_by("player", "hand")}


def held(rally):
    return list(rally.draws.filter(state=State.HELD))


def open_tie_break(rally):
    rally.tie_break_open = True
    rally.save(update_fields=["tie_break_open"])


def begin_tie_break(rally):
    """Cars 8 and 9 tie on 9, and the first of them draws a tie-break hand."""
    for number in (8, 9):
        day.car(rally, number=number, Tied=1)
        day.draw(rally, f"{number}A", "4 5")
    open_tie_break(rally)
    assert {answer.status for answer in day.draw(rally, "8A", "2 2", tie_break=1)} == {"counted"}
