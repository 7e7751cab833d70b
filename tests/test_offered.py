"""A program written against a release keeps working. docs/offered.txt lists what it may use."""

import re
from itertools import pairwise

import pytest

from tests.offered import LISTED, NAMES, arguments, commands, find, members, routes


def takes_the_same_calls(listed, now):
    """Arguments keep their order and their defaults, and a new one may be left out."""

    def parts(text):
        in_order, _, by_name = text.strip("()").partition("*, ")
        return re.findall(r"[*\w=]+", in_order), re.findall(r"[*\w=]+", by_name)

    (old_order, old_names), (new_order, new_names) = parts(listed), parts(now)
    in_place = [one.rstrip("=") for one in new_order[: len(old_order)]] == [
        one.rstrip("=") for one in old_order
    ]
    old, new = {*old_order, *old_names}, {*new_order, *new_names}
    kept = all(one in new or f"{one}=" in new for one in old)
    return in_place and kept and all(one.endswith("=") for one in new - old)


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        ("(car, amount=, *, by, reason=)", True),
        ("(car=, amount=, method=, *, by)", True),
        ("(car, amount, *, by)", False),
        ("(amount=, car=, *, by)", False),
        ("(car, amount=, *, by, reason)", False),
        ("(car, *, amount=, by)", False),
        ("(car, amount=)", False),
    ],
)
def test_the_check_itself(now, fits):
    assert takes_the_same_calls("(car, amount=, *, by)", now) == fits


def test_every_function_and_class_is_where_it_was_with_its_arguments_and_members():
    assert len(NAMES) > 200
    broken = []
    for line, following in pairwise(LISTED):
        name, bracket, rest = line.partition("(")
        if name in NAMES:
            thing = find(name)
            wanted = set(following.split()) if following.startswith(" ") else set()
            broken += [f"{name}.{one}" for one in wanted - set(members(thing)) if not hasattr(thing, one)]
            if bracket and not takes_the_same_calls(bracket + rest, arguments(thing)):
                broken.append(f"{name}{arguments(thing)}")
    assert broken == []


def test_every_route_is_there_and_listed():
    assert [line for line in LISTED if line.startswith("/")] == routes()


def test_every_command_and_flag_is_there_and_listed():
    assert [line for line in LISTED if line.startswith("cardrally ")] == list(commands())
