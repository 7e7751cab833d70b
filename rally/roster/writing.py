"""The rally's people as rows that an import reads back unchanged."""

from collections.abc import Iterator
from itertools import groupby

from rally.models import Person, Rally
from rally.roster.cells import JOINT
from rally.roster.headings import OWN_HEADINGS


def roster_rows(rally: Rally) -> Iterator[list[object]]:
    yield list(OWN_HEADINGS)
    people = Person.objects.filter(car__rally=rally).select_related("car", "player")
    in_order = people.order_by("car__number", "-is_driver", "id").iterator()
    for car, group in groupby(in_order, lambda one: one.car):
        aboard = list(group)
        status = "Withdrawn" if car.withdrawn else "Here" if car.arrived else "Expected"
        # The car's number to call goes on the driver's row, unless it is a passenger's own.
        call = "" if any(one.phone == car.phone for one in aboard) else car.phone
        for person in aboard:
            player = person.player if person.player and not person.player.withdrawn else None
            joint = player and not person.is_driver and player.pk == aboard[0].player_id
            yield [
                car.number,
                person.name,
                "Driver" if person.is_driver else "Passenger",
                JOINT if joint else player.hands if player else 0,
                "Yes" if player and player.member else "",
                (person.is_driver and call) or person.phone,
                person.email,
                car.description if person.is_driver else "",
                status,
                person.player.code if person.player else "",
            ]
