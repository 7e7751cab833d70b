"""Keeps the secrets of passes, tickets and other links out of the server's log."""

import logging
import re
from contextlib import suppress

from django.http import HttpRequest
from django.urls import Resolver404, resolve

# PostgreSQL quotes the row or the statement that it refused.
_QUOTED_DATA = re.compile(r"^(DETAIL|LINE \d+|CONTEXT): .*$", re.MULTILINE)


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = _QUOTED_DATA.sub(r"\1: [hidden]", super().format(record))
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            for secret in _secrets(request):
                text = text.replace(secret, "[hidden]")
        return text


def _secrets(request: HttpRequest) -> list[str]:
    """In a route, the part that lets its holder in is always named `token`."""
    in_path = request.path  # a link that was mistyped may still hold most of one
    with suppress(Resolver404):
        in_path = resolve(request.path_info).kwargs.get("token", "")
    bearer = request.headers.get("Authorization", "").partition(" ")[2].strip()
    # A short "secret" isn't hidden, or a visitor could blank out common words in the log.
    return [secret for secret in (in_path, bearer) if len(secret) >= 8]
