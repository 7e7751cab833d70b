"""The pages that say what went wrong. None of them needs the database."""

import errno
import sys

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string


def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")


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
    error = sys.exception()
    kept = "That last step was not saved. Phones keep their cards and will send them again."
    if _is_disk_full(error):
        return _trouble(request, 507, "disk_full", "The server's disk is full", f"Free some space. {kept}")
    if isinstance(error, OperationalError | InterfaceError):
        advice = f"Check that it is running and that its disk has room, then try again. {kept}"
        return _trouble(request, 503, "database_away", "The server can't use its database", advice)
    return _trouble(request, 500, "server_error", "Something went wrong on the server", kept)


def _is_disk_full(error: BaseException | None) -> bool:
    cause = error.__cause__ if error else None
    return (
        getattr(error, "errno", None) == errno.ENOSPC
        or getattr(cause, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(cause, "sqlstate", None) == "53100"  # PostgreSQL's disk_full
    )


def _trouble(request: HttpRequest, status: int, code: str, title: str, advice: str) -> HttpResponse:
    if request.path.startswith("/api/") or "HX-Request" in request.headers:
        answer = {"error": code, "message": f"{title}."}
        return JsonResponse(answer, status=status, headers={"Access-Control-Allow-Origin": "*"})
    return HttpResponse(render_to_string("trouble.html", {"title": title, "advice": advice}), status=status)
