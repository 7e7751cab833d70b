"""The server's memory, and what a monitor's phone must download."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from django.db import connection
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
    if connection.vendor == "sqlite" and Path("/proc/self/status").exists():
        peak = _peak_kilobytes(pid) * 1024 / 1e6
        yield Figure(
            "The server's memory after all of that", "under 150 MB on SQLite", f"{peak:.0f} MB", peak < 150
        )


def _peak_kilobytes(pid: int) -> int:
    """Of a process and all below it. Pages that they share are counted for each."""
    process = Path(f"/proc/{pid}")
    (own,) = re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text())
    children = [child for file in process.glob("task/*/children") for child in file.read_text().split()]
    return int(own) + sum(_peak_kilobytes(int(child)) for child in children)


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
