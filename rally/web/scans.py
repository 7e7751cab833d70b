"""What a scanner types: the address in a confirmation, a ticket or a signing link, at any host."""

import re
from typing import NamedTuple

from rally.models import Rally

# Set for another keyboard, a scanner types some other sign for each slash and dash, and may swap Y and Z.
_ADDRESS = re.compile(
    r"([^a-z0-9])(?:desk|r)\1(?P<slug>.{1,100}?)\1(?:arrival|ticket|sign)\1(?P<number>[0-9]{1,5})(?![0-9])"
)


class Scan(NamedTuple):
    slug: str
    number: int

    def is_for(self, rally: Rally) -> bool:
        return _on_any_keyboard(self.slug) == _on_any_keyboard(rally.slug)


def read_scan(typed: str) -> Scan | None:
    """The last, since the box may still have held an earlier one."""
    scans = [Scan(one["slug"], int(one["number"])) for one in _ADDRESS.finditer(typed[-500:].lower())]
    return scans[-1] if scans else None


def _on_any_keyboard(slug: str) -> str:
    return re.sub("[^a-z0-9]", "-", slug).replace("z", "y")
