"""The pages that say what went wrong. None of them needs the database."""

import errno
import sys
from collections.abc import Callable

from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost
from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from cardrally.backup.damage import tells_of_damage
from cardrally.request_sizes import LARGEST_BACKUP, is_for_a_backup, largest_request

_KEPT = "That last step was not saved. Phones keep their cards and will send them again."

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_huge_requests(handle: Handler) -> Handler:
    """Django would write a stranger's upload of any size to the disk before asking who they are."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > largest_request(request.META):
            advice = "Nothing was saved. Go back and choose a file of 10 MB at most."
            if is_for_a_backup(request.META):
                most = f"{LARGEST_BACKUP // 1024**3} GB"
                advice = (
                    f"Nothing was restored. Go back, reload the page and choose a backup of {most} at most."
                )
            return _trouble(request, 413, "too_large", "That is too much to send at once", advice)
        return handle(request)

    return middleware


def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = (
            "Use the address on your pass or ticket. If this one should work, whoever set up this Card Rally "
            "can make it the public address, under “This computer”."
        )
        return _trouble(request, 400, "unknown_host", "This server goes by another address", advice)
    # Django takes any failure to save a session for a log-out in another tab.
    if isinstance(exception, SessionInterrupted) and (outage := _outage(request, exception)):
        return outage
    advice = "Nothing was saved. Go back, reload the page and try again."
    return _trouble(request, 400, "bad_request", "The server couldn't read that", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or "Ask the organizer if you need it."
    return _trouble(request, 403, "forbidden", "This page isn't open to you", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "Check the link, or scan the code again. The organizer can show you a new one."
    return _trouble(request, 404, "not_found", "There is nothing at this address", advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was saved. Go back, reload the page and send it again. Cookies must be allowed."
    return _trouble(request, 403, "stale_form", "That form was open too long", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    title = "Something went wrong on the server"
    return _outage(request, sys.exception()) or _trouble(request, 500, "server_error", title, _KEPT)


def _outage(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    causes = []
    while error is not None and error not in causes:
        causes.append(error)
        error = error.__cause__ or error.__context__
    if any(map(_is_disk_full, causes)):
        return _trouble(request, 507, "disk_full", "The server's disk is full", f"Free some space. {_KEPT}")
    if any(map(tells_of_damage, causes)):
        advice = f"Close Card Rally’s window and open Card Rally again, to restore a snapshot. {_KEPT}"
        return _trouble(request, 503, "database_away", "The server's database is damaged", advice)
    if any(isinstance(cause, OperationalError | InterfaceError) for cause in causes):
        advice = f"Check that it is running and that its disk has room, then try again. {_KEPT}"
        return _trouble(request, 503, "database_away", "The server can't use its database", advice)
    return None


def _is_disk_full(error: BaseException) -> bool:
    return (
        getattr(error, "errno", None) == errno.ENOSPC
        or getattr(error, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(error, "sqlstate", None) == "53100"  # PostgreSQL's disk_full
    )


def _trouble(request: HttpRequest, status: int, code: str, title: str, advice: str) -> HttpResponse:
    if request.path.startswith("/api/") or "HX-Request" in request.headers:
        answer = {"error": code, "message": f"{title}."}
        return JsonResponse(answer, status=status, headers={"Access-Control-Allow-Origin": "*"})
    return HttpResponse(render_to_string("trouble.html", {"title": title, "advice": advice}), status=status)
