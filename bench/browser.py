"""Thousands of browsers in one thread, each with a live page that polls as htmx and `pace.js` make it."""

import asyncio
import gzip
import html
import re
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

_LIVE_PART = re.compile(r'data-live[^>]*hx-get="([^"]+)"[^>]*data-every="([\d.]+)"')


def poll_of(page: str) -> tuple[str, float]:
    """Where a live page asks for news, and how many seconds apart."""
    (path, every), *_ = _LIVE_PART.findall(page)
    return html.unescape(path), float(every)


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str


class Browser:
    """It keeps its connection until the server closes that."""

    def __init__(self, port: int, headers: Mapping[str, str] | None = None) -> None:
        self.port = port
        self.headers = {"Host": f"127.0.0.1:{port}", "Accept-Encoding": "gzip", **(headers or {})}
        self._open: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, body: str | None = None, **more: str) -> Answer:
        if self._open is None or self._open[0].at_eof():
            self.close()
            self._open = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._open
        sent = (body or "").encode()
        own = {name.replace("_", "-"): value for name, value in more.items()}
        lines = [
            f"{n}: {v}\r\n" for n, v in (self.headers | own | {"Content-Length": str(len(sent))}).items()
        ]
        method = "GET" if body is None else "POST"
        writer.write(f"{method} {path} HTTP/1.1\r\n{''.join(lines)}\r\n".encode() + sent)
        first, *rest = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in rest)}
        status = int(first.split()[1])
        content = b"" if status == 204 else await reader.readexactly(int(headers["content-length"]))
        if headers.get("connection") == "close":
            self.close()
        if headers.get("content-encoding") == "gzip":
            content = gzip.decompress(content)
        return Answer(status, headers, content.decode(errors="replace"))  # a workbook isn't text

    def close(self) -> None:
        if self._open:
            self._open[1].close()
        self._open = None


class Page:
    """`read` takes from the page what the run will want to know of it."""

    def __init__(self, browser: Browser, path: str, read: Callable[[str], object] = len) -> None:
        self.browser, self.path, self._read = browser, path, read
        self.shown: list[tuple[float, Any]] = []
        self.polls = self.turned_away = self.errors = 0

    async def watch(self) -> None:
        every = 1.0
        try:
            while True:
                asked = time.perf_counter()
                answer = await self.browser.ask(self.path, **({"HX_Request": "true"} if self.shown else {}))
                self.polls += 1
                self.turned_away += answer.status == 503
                self.errors += answer.status not in (200, 204, 503)
                wait = -(time.perf_counter() - asked) % every
                if answer.status == 200:
                    self.path, every = poll_of(answer.text)
                    self.shown.append((time.perf_counter(), self._read(answer.text)))
                    wait = every  # the new part starts its own timer
                told = int(answer.headers.get("retry-after", 0))
                await asyncio.sleep(told if answer.status == 503 or told > every else wait)
        finally:
            self.browser.close()

    def delay(self, since: float, shows: Callable[..., bool]) -> float:
        """From that moment until the page showed it."""
        return next((max(at - since, 0) for at, read in self.shown if shows(read)), float("inf"))
