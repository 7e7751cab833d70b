"""Every page that a browser can show, through a busy rally's day."""

from django.test import Client

from tests import day
from tests.day import url
from tests.every_url import WHO_MAY

# These change as the day goes on.
_AT_THE_FINISH = (
    "home",
    "leaderboard",
    "ready",
    "tie_break",
    "result",
    "results",
    "ticket",
    "big_screen",
    "player",
)


def every_page(busy):
    """A label, an address, and whether it is for someone who has logged in. It moves the day on."""
    rally, organizer = busy.rally, day.signed_in(busy.owner)
    addresses = dict(busy.addresses())
    for name, address in addresses.items():
        staff = "public" not in WHO_MAY[name]
        if name != "download_backup":
            answer = (organizer if staff else Client()).get(address, follow=name == "reset_password")
            if answer.status_code == 200 and answer["Content-Type"].startswith("text/html"):
                yield name, address, staff
    yield "my_rallies", "/", True
    yield "not_found", "/nothing/", False
    yield "not_at_the_desk", addresses["arrival"], False
    yield "car_to_settle", url("car", rally, 3), True
    yield "car_registered", url("car", rally, 4), True
    yield "car_at_the_finish", url("finish_desk", rally) + "?car=2", True
    for moment, move_on in (("tie", busy.start_the_tie_break), ("published", busy.publish)):
        move_on()
        for name in _AT_THE_FINISH:
            yield f"{name}_{moment}", addresses[name], "public" not in WHO_MAY[name]
