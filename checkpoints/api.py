"""Version 1 of the API that phones speak. docs/api.md is its contract."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from checkpoints.devices import close_device, note_contact
from checkpoints.drafts import Recorder
from checkpoints.models import Source
from checkpoints.recording import MAX_DRAWS, TooManyHeld, receive_draws
from checkpoints.sheet import sheet_for
from rally.actors import Actor
from rally.models import Pass, Role
from rally.models.plain_sql import pass_and_epoch, unread_rally

# The token is the only credential, so any origin may ask: a page from the server's old address must.
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "7200",
    "Cache-Control": "no-store",
}


class ApiError(Exception):
    def __init__(self, status: int, code: str, message: str) -> None:
        self.status, self.code, self.message = status, code, message


Endpoint = Callable[[HttpRequest, Pass, str], dict[str, Any]]  # the text is the epoch


def endpoint(method: str) -> Callable[[Endpoint], Callable[[HttpRequest], HttpResponse]]:
    def decorate(view: Endpoint) -> Callable[[HttpRequest], HttpResponse]:
        @csrf_exempt
        @wraps(view)
        def guarded(request: HttpRequest) -> HttpResponse:
            if request.method == "OPTIONS":
                return HttpResponse(status=204, headers=_HEADERS)
            try:
                if request.method != method:
                    raise ApiError(405, "wrong_method", f"Use {method}.")
                holder, epoch = _admit(request)
                return JsonResponse({**view(request, holder, epoch), "epoch": epoch}, headers=_HEADERS)
            except ApiError as error:
                answer = {"error": error.code, "message": error.message}
                headers = _HEADERS | {401: {"WWW-Authenticate": "Bearer"}, 405: {"Allow": method}}.get(
                    error.status, {}
                )
                return JsonResponse(answer, status=error.status, headers=headers)

        return guarded

    return decorate


@endpoint("POST")
def draws(request: HttpRequest, holder: Pass, epoch: str) -> dict[str, Any]:
    items, device = _body(request, "draws")
    if len(items) > MAX_DRAWS:
        raise ApiError(413, "too_many_draws", f"Send {MAX_DRAWS} draws at most in one request.")
    recorder = Recorder(Actor.of(holder), Source.PHONE, holder, device, at_finish=holder.role == Role.DEALER)
    try:
        answers = receive_draws(unread_rally(holder.rally_id), items, holder.checkpoint, recorder)
    except TooManyHeld as error:
        raise ApiError(429, "too_many_held", str(error)) from error
    ids = (item.get("id") if isinstance(item, dict) else None for item in items)
    return {
        "results": [
            {"id": sent if isinstance(sent, str) else None, "status": answer.status, "reason": answer.reason}
            for sent, answer in zip(ids, answers, strict=True)
        ]
    }


@endpoint("GET")
def sheet(request: HttpRequest, holder: Pass, epoch: str) -> dict[str, Any]:
    refuse_if_revoked(holder)
    answer: dict[str, Any] = {}
    if name := _device(request.GET.get("device")):
        answer["closed"] = note_contact(holder, name, _origin(request))
    if request.GET.get("since") == f"{epoch}.{holder.rally.version}":
        return answer | {"unchanged": True}
    return answer | sheet_for(holder)


@endpoint("POST")
def close(request: HttpRequest, holder: Pass, epoch: str) -> dict[str, Any]:
    items, device = _body(request, "ids")
    try:
        ids = [UUID(str(item)) for item in items]
    except ValueError as error:
        raise ApiError(400, "bad_request", "Every one of `ids` must be a UUID.") from error
    lacking = close_device(holder, device, ids)
    return {"closed": not lacking, "missing": lacking}


def _admit(request: HttpRequest) -> tuple[Pass, str]:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    known = scheme.lower() == "bearer" and token.isprintable()
    if not (known and (found := pass_and_epoch(token.strip()))):
        raise ApiError(401, "unknown_pass", "This server doesn't know that pass.")
    return found


def refuse_if_revoked(holder: Pass) -> None:
    if holder.revoked:
        raise ApiError(403, "revoked_pass", "This pass has been revoked. Ask the organizer for a new one.")


def body_of(request: HttpRequest) -> dict[str, Any]:
    """Empty for JSON that isn't an object."""
    try:
        body = json.loads(request.body)
    except RequestDataTooBig as error:
        raise ApiError(413, "too_large", "The request is too large. Send fewer draws at once.") from error
    except (ValueError, RecursionError) as error:
        raise ApiError(400, "bad_request", "The body is not JSON.") from error
    return body if isinstance(body, dict) else {}


def _body(request: HttpRequest, name: str) -> tuple[list[object], str]:
    """The list that the body holds under this name, and the device."""
    body = body_of(request)
    if not isinstance(body.get(name), list):
        raise ApiError(400, "bad_request", f"The body must be an object with a list named `{name}`.")
    return body[name], _device(body.get("device"))


def _device(name: object) -> str:
    if name is not None and not (isinstance(name, str) and len(name) <= 64 and name.isprintable()):
        raise ApiError(400, "bad_request", "`device` must be text of 64 characters at most.")
    return name or ""


def _origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"[:300]
