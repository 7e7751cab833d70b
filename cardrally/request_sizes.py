"""How much a request may bring. It is decided before the body is read, and without the database."""

from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse, parse_cookie

LARGEST_REQUEST = 40 * 1024**2  # forms have lower limits, with their own messages
LARGEST_BACKUP = 2 * 1024**3
_PERMIT = "backup_permit"
_PERMIT_SECONDS = 12 * 3600


def largest_request(environ: WSGIEnvironment) -> int:
    """More only for a browser that was shown the page for restoring, so a stranger can't fill the disk."""
    return LARGEST_BACKUP if is_for_a_backup(environ) and _has_permit(environ) else LARGEST_REQUEST


def is_for_a_backup(environ: WSGIEnvironment) -> bool:
    path: str = environ.get("PATH_INFO", "")
    return path == "/restore/" or (path.startswith("/setup/") and path.endswith("/restore/"))


def permit_a_backup(request: HttpRequest, response: HttpResponse) -> None:
    """For the page at this request's address, and no other."""
    permit = signing.dumps(request.path, salt=_PERMIT)
    response.set_cookie(
        _PERMIT, permit, path=request.path, secure=settings.HTTPS, httponly=True, samesite="Strict"
    )


def _has_permit(environ: WSGIEnvironment) -> bool:
    permit = parse_cookie(environ.get("HTTP_COOKIE", "")).get(_PERMIT, "")
    try:
        return bool(signing.loads(permit, salt=_PERMIT, max_age=_PERMIT_SECONDS) == environ["PATH_INFO"])
    except signing.BadSignature:
        return False
