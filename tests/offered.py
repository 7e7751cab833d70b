"""Describes what is offered to programs, in the lines of docs/offered.txt.

`python -m tests.offered` prints the list as it would be today, for the names that are on it.
"""

import inspect
import os
import re
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cached_property
from importlib import import_module

import django
from django.db.models import Model

from tests.servers import ROOT, cardrally

LISTED = (ROOT / "docs/offered.txt").read_text(encoding="utf-8").splitlines()
NAMES = [re.match(r"[\w.]+", line)[0] for line in LISTED if re.match(r"\w+\.[\w.]+", line)]


def find(name):
    module, _, attribute = name.rpartition(".")
    return getattr(import_module(module), attribute)


def arguments(callable_):
    """As in `def`, with `=` after one that may be left out."""
    if isinstance(callable_, type) and issubclass(callable_, Model | Enum):
        return ""
    try:
        signature = inspect.signature(callable_)
    except ValueError:  # a plain exception
        return ""
    bare = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else ...)
        for one in signature.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=")


def members(thing):
    """A class's own fields, values, properties and methods."""
    if not isinstance(thing, type):
        return []
    if issubclass(thing, Enum):
        return list(thing.__members__)
    ours = {
        name
        for name, value in vars(thing).items()
        if isinstance(value, property | cached_property | classmethod | staticmethod)
        or inspect.isfunction(value)
    }
    if issubclass(thing, Model):
        ours |= {field.name for field in thing._meta.get_fields() if not field.name.endswith("+")}
    elif is_dataclass(thing):
        ours |= {field.name for field in fields(thing)}
    return sorted(name for name in ours | set(getattr(thing, "_fields", ())) if not name.startswith("_"))


def routes():
    from tests.every_url import url_patterns

    return sorted({f"/{pattern.pattern}" for pattern in url_patterns()})


def commands():
    """Each command's arguments and flags, as its help gives them."""
    for command in re.findall(r"^    ([a-z-]+)(?:  |$)", cardrally("--help").stdout, re.MULTILINE):
        usage = cardrally(command, "--help").stdout.partition("\n\n")[0].partition("[-h]")[2]
        yield " ".join(["cardrally", command, *re.findall(r"\[[^]]*]|\S+", " ".join(usage.split()))])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    print(*(line for line in LISTED if line.startswith("#")), "", sep="\n")
    for name in NAMES:
        print(
            f"{name}{arguments(find(name))}",
            *[f"    {' '.join(members(find(name)))}"] * bool(members(find(name))),
            sep="\n",
        )
    print("", *routes(), "", *commands(), sep="\n")
