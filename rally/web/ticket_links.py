"""A ticket's secrets come from the rally's key and the player's code.

So a ticket can be printed before its car signs in, and still works when a car is entered again
after a restore.
"""

import hmac
import re
from base64 import b32encode

from django.urls import reverse

from rally.models import Rally
from scoring.codes import parse_code

_LETTERS = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", "0123456789ABCDEFGHJKMNPQRSTVWXYZ")
_LOOK_ALIKES = str.maketrans("OIL", "011", " -")
_SHORT, _LONG = 6, 20  # 30 and 100 bits; guesses at the short one are throttled


def short_code(rally: Rally, code: str) -> str:
    return f"{code}-{_secret(rally, code)[:_SHORT]}"


def ticket_token(rally: Rally, code: str) -> str:
    return f"{code}-{_secret(rally, code)[_SHORT : _SHORT + _LONG]}"


def ticket_path(rally: Rally, code: str) -> str:
    return reverse("ticket", args=[rally.slug, ticket_token(rally, code)])


def code_from_token(rally: Rally, token: str) -> str | None:
    code = token.partition("-")[0]
    return code if hmac.compare_digest(token.encode(), ticket_token(rally, code).encode()) else None


def signing_token(rally: Rally, number: int) -> str:
    """It opens no ticket, since no player's code is like its text."""
    return f"{number}-{_secret(rally, f'signing {number}')[:_LONG]}"


def number_from_signing_token(rally: Rally, token: str) -> int | None:
    if not re.fullmatch(r"[0-9]{1,6}", digits := token.partition("-")[0]):
        return None
    return (
        int(digits)
        if hmac.compare_digest(token.encode(), signing_token(rally, int(digits)).encode())
        else None
    )


def split_short_code(typed: str) -> tuple[str | None, str]:
    """The player's code and the secret. Forgives letter case, spaces, no dash, and O for 0 or I for 1."""
    text = re.sub(r"[\W_]", "", typed.upper())
    return parse_code(text[:-_SHORT]), text[-_SHORT:].translate(_LOOK_ALIKES)


def code_from_short_code(rally: Rally, typed: str) -> str | None:
    code, secret = split_short_code(typed)
    return (
        code
        if code and hmac.compare_digest(secret.encode(), _secret(rally, code)[:_SHORT].encode())
        else None
    )


def _secret(rally: Rally, code: str) -> str:
    digest = hmac.digest(rally.ticket_key.encode(), code.encode(), "sha256")
    return b32encode(digest).decode().translate(_LETTERS)
