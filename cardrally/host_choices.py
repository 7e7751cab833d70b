"""Reads what a host has set: the public address, the proxies in front, the database and the mail account."""

import re
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import environ

from cardrally.serving.limits import THREADS
from rally.mail.account import USUAL_PORTS, Encryption, MailAccount
from scoring.errors import BadInput, quoted

_USUAL_PORTS = {"http": 80, "https": 443}
_ENCRYPTION = {"smtp+tls": Encryption.STARTTLS, "smtp+ssl": Encryption.SSL, "smtp": Encryption.NONE}


def public_url(text: str) -> str:
    """Spelled as a browser spells its origin, which forms are checked against."""
    if not text:
        return ""
    refusal = BadInput(
        f"The public URL {quoted(text, 80)} must be like https://rally.example.org, with no path after it."
    )
    try:
        url = urlsplit(text.strip())
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError as error:
        raise refusal from error
    extras = url.path.strip("/") or url.query or url.fragment or url.username
    if url.scheme not in _USUAL_PORTS or not re.fullmatch(r"[a-z0-9.-]+|[0-9a-f:]+", host) or extras:
        raise refusal
    host = f"[{host}]" if ":" in host else host
    return f"{url.scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[url.scheme]) else f":{port}")


def proxies(text: str) -> list[str]:
    try:
        return [str(ip_network(one, strict=False)) for one in text.replace(",", " ").split()]
    except ValueError as error:
        raise BadInput(
            f"The proxy {quoted(text, 80)} must be an IP address or a network, like 10.0.0.2 or 10.0.0.0/24."
        ) from error


def mail_account(text: str, sender: str) -> MailAccount:
    if not text:
        return MailAccount()
    try:
        url = urlsplit(text.strip())
        encryption, username = _ENCRYPTION[url.scheme], unquote(url.username or "")
        port = url.port or USUAL_PORTS[encryption]
        if not url.hostname or url.path.strip("/") or url.query or url.fragment:
            raise ValueError
    except (KeyError, ValueError):  # it may hold a password, so the message doesn't repeat it
        raise BadInput(
            "CARDRALLY_EMAIL_URL must be like smtp+tls://user:password@host:587, or begin with "
            "smtp+ssl:// or smtp://. Write a /, ? or # in the password as %2F, %3F or %23."
        ) from None
    if not re.fullmatch(r"[^\s@<>]+@[^\s@<>]+", sender := sender.strip() or username):
        raise BadInput(
            "CARDRALLY_EMAIL_FROM must be the address that mail comes from, like rally@example.org."
        )
    return MailAccount(sender, url.hostname, port, encryption, username, unquote(url.password or ""))


def database(url: str, *, folder: Path) -> dict[str, Any]:
    found = _read_database_url(url) if url else {"NAME": folder / "cardrally.sqlite3"}
    if not url or url.startswith("sqlite:"):
        options = {
            # FULL: a draw that was answered is on the disk, even if the laptop's battery dies next.
            # macOS leaves it in the drive's own cache unless told, and other systems ignore `fullfsync`.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
            " PRAGMA cache_size=-500",  # in KB. Each thread has its own, and any other's write empties it
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        }
        return found | {"ENGINE": "django.db.backends.sqlite3", "CONN_MAX_AGE": None, "OPTIONS": options}
    # Left to itself the pool waits ever longer between tries, up to minutes after the database is back.
    pool = {"min_size": 2, "max_size": sum(THREADS) + 2, "timeout": 5, "reconnect_timeout": 5}
    options = {"connect_timeout": 5, **found.get("OPTIONS", {}), "pool": pool}
    # Behind PgBouncer a cursor's next rows may be asked of another session.
    no_cursors = {"DISABLE_SERVER_SIDE_CURSORS": True}
    return found | no_cursors | {"CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def _read_database_url(url: str) -> dict[str, Any]:
    # The address may hold a password, so the message doesn't repeat it.
    refusal = BadInput("DATABASE_URL must be like postgres://user:password@host:5432/name, or not set.")
    if not url.startswith(("postgres://", "postgresql://", "sqlite:///")):
        raise refusal
    try:
        found: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        raise refusal from None
    if found.get("NAME") in (None, "", ":memory:"):
        raise refusal
    return found
