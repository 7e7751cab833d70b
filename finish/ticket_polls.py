"""Hundreds of tickets ask every second whether there is news. Nearly always the answer is in memory.

It is the first middleware, since the others would cost more than the answer.
"""

import re
import threading
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from finish.ticket_versions import ticket_version
from rally.changes import writes_so_far
from rally.models import Rally
from rally.web.ticket_links import code_from_token

Handler = Callable[[HttpRequest], HttpResponseBase]
_TICKET = re.compile(r"/r/([\w-]+)/ticket/([\w-]+)/")
_TRUSTED_FOR = 0.5  # seconds; for this long, another process's write may go unnoticed


class TicketPolls:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self._rallies: dict[str, Rally | None] = {}
        self._writes, self._until = -1, 0.0
        self._reading = threading.Lock()

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        ticket = _TICKET.fullmatch(request.path) if request.method == "GET" else None
        if (
            ticket
            and "seen" in request.GET
            and self._version(*ticket.groups()) == request.GET.get("news", "")
        ):
            return HttpResponse(status=204)
        return self.get_response(request)

    def _version(self, slug: str, token: str) -> str | None:
        with self._reading:
            if self._writes != writes_so_far() or time.monotonic() > self._until:
                self._rallies.clear()
                self._writes, self._until = writes_so_far(), time.monotonic() + _TRUSTED_FOR
            if slug not in self._rallies:
                self._rallies[slug] = Rally.objects.filter(slug=slug).first()
            rally = self._rallies[slug]
            code = rally and code_from_token(rally, token)
            return ticket_version(rally, code) if rally and code else None
