"""The server's memory, and what a monitor's phone must download."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from django.urls import reverse

from bench.client import Visitor, check
from bench.figures import Figure
from bench.rallies import new_rally

# What a page, a stylesheet or a script makes the browser fetch.
_FETCHED = re.compile(
    r"""<(?:script|link|img)\b[^>]*?(?:src|href)="([^"]+)"|\burl\(["']?([^"')]+)|^import\b[^"]*"([^"]+)\"""",
    re.MULTILINE,
)


def memory(pid: int) -> Iterator[Figure]:
    if Path("/proc/self/status").exists():
        *others, worker = sorted(kilobytes * 1024 / 1e6 for kilobytes in _peak_kilobytes(pid))
        measured = f"{worker:.0f} MB, and {sum(others):.0f} MB for the process that watches it"
        yield Figure(
            "The server's memory after all of that", "one process under 150 MB", measured, worker < 150
        )


def _peak_kilobytes(pid: int) -> Iterator[int]:
    """Of a process, and of each below it."""
    process = Path(f"/proc/{pid}")
    yield from map(int, re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text()))
    for file in process.glob("task/*/children"):
        for child in file.read_text().split():
            yield from _peak_kilobytes(int(child))


def first_load(port: int) -> Iterator[Figure]:
    holder, phone = new_rally().passes.get(checkpoint=1), Visitor(port)
    addresses, size = [holder.get_absolute_url(), reverse("sheet_worker"), reverse("api_sheet")], 0
    for address in addresses:
        if urlsplit(address).netloc:
            continue
        reply = phone.ask(address, token=holder.token)
        check(reply.status == 200, f"{address} answered {reply.status}.")
        size += reply.size
        for found in map("".join, _FETCHED.findall(reply.body.decode(errors="replace"))):
            if not found.startswith(("data:", "#")) and urljoin(address, found) not in addresses:
                addresses.append(urljoin(address, found))
    foreign = sum(1 for address in addresses if urlsplit(address).netloc)
    measured = f"{size / 1000:.0f} KB in {len(addresses)} requests, {foreign} to other hosts"
    target = "under 100 KB compressed, nothing from another host"
    yield Figure(
        "The check sheet's first load, with its roster", target, measured, size < 100_000 and not foreign
    )
