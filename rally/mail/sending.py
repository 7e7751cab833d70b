"""Sends what is in the outbox, beside the server. No lock is held while the mail server is waited for."""

import logging
import smtplib
import time
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db import DatabaseError, close_old_connections
from django.db.models import F
from django.db.models.functions import Now
from django.utils import timezone

from rally.changes import Refused, changing, writing
from rally.mail import smtp
from rally.mail.account import MailAccount, mail_account
from rally.mail.message import message_of
from rally.mail.wording import wording_of
from rally.models import Letter, Rally
from rally.models.mail import LetterQuerySet
from scoring.errors import BadInput

_AT_ONCE = 20  # on one connection. Then a password link can overtake a long announcement
_WAITS = (5, 10, 30, 60, 120, 300, 600)  # seconds before each further try. The last goes on for ever
_CLAIM = timedelta(seconds=5 * smtp.PATIENCE)  # after that, a letter's sender is taken to have been killed
_MOST_UNANSWERED = 3
_QUIET = timedelta(seconds=15)  # between the times that a long mailing tells the rally's pages of itself
_log = logging.getLogger("cardrally.mail")


class _Outcome(NamedTuple):
    state: Letter.State
    problem: str = ""


def keep_sending() -> None:
    while True:
        time.sleep(1)
        try:
            if send_due() == 0:  # a server that wants less mail isn't called every second
                time.sleep(_WAITS[0])
        except Exception:  # the database may be back by the next time
            _log.exception("No mail was sent.")
            time.sleep(30)
        finally:
            close_old_connections()


def send_due() -> int | None:
    """One connection's worth. Gives how many it settled, or None if none was due."""
    if not (account := mail_account()):
        return None
    in_turn = Letter.objects.due().order_by("unanswered", F("announcement").asc(nulls_first=True), "id")
    if not (letters := list(in_turn.values_list("pk", flat=True)[:_AT_ONCE])):
        return None
    news_for: set[int | None] = set()
    settled = 0
    try:
        with smtp.connected(account) as server:
            for letter in filter(None, map(_claim, letters)):
                outcome = _send(letter, server, account)
                news_for |= _note(Letter.objects.filter(pk=letter.pk), outcome)
                if outcome.state == Letter.State.WAITING:  # the server may have hung up, or had enough
                    break
                settled += 1
    except (OSError, UnicodeError) as error:  # which every letter would meet
        unclaimed = Letter.objects.filter(pk__in=Letter.objects.due().select_for_update(skip_locked=True))
        news_for |= _note(unclaimed, _Outcome(Letter.State.WAITING, smtp.in_plain_words(error, account)))
    _tell_the_pages(news_for)
    return settled


def _claim(pk: int) -> Letter | None:
    """Another process may have picked the same letters."""
    with writing():
        mine = Letter.objects.filter(pk=pk)
        return mine.first() if mine.due().update(next_try=Now() + _CLAIM) else None


def _send(letter: Letter, server: smtplib.SMTP, account: MailAccount) -> _Outcome:
    try:
        if not (wording := wording_of(letter)):
            return _Outcome(Letter.State.DROPPED)
        server.send_message(message_of(letter, wording, account.sender))
    except OSError as error:
        return _after(error, letter, account)
    except BadInput as error:
        return _Outcome(Letter.State.FAILED, str(error))
    except DatabaseError:
        raise
    except Exception:  # or this letter would hold up all those behind it
        _log.exception("A letter could not be made.")
        return _Outcome(Letter.State.FAILED, "Card Rally couldn’t make this email. Its log says why.")
    return _Outcome(Letter.State.SENT)


def _after(error: OSError, letter: Letter, account: MailAccount) -> _Outcome:
    final = (code := smtp.code_of(error)) >= 500
    if final and isinstance(error, smtplib.SMTPSenderRefused):  # the account's trouble, and so every letter's
        with writing():
            Letter.objects.filter(pk=letter.pk).update(next_try=None)
        raise error
    if code:
        return _Outcome(
            Letter.State.FAILED if final else Letter.State.WAITING, smtp.in_plain_words(error, account)
        )
    with writing():
        Letter.objects.filter(pk=letter.pk).update(unanswered=F("unanswered") + 1)
    state = Letter.State.WAITING if letter.unanswered + 1 < _MOST_UNANSWERED else Letter.State.FAILED
    return _Outcome(state, "The mail server stopped answering half way, so it may have gone.")


def _note(letters: LetterQuerySet, outcome: _Outcome) -> set[int | None]:
    """Gives the rallies for whose pages that is news. One given up meanwhile stays so, unless it went."""
    letters = letters if outcome.state == Letter.State.SENT else letters.waiting()
    with writing():
        news_for: set[int | None] = set(letters.exclude(**outcome._asdict()).values_list("rally", flat=True))
        if outcome.state == Letter.State.WAITING:  # but the owner is waiting to hear of a test
            letters.filter(kind=Letter.Kind.TEST).update(state=Letter.State.FAILED, problem=outcome.problem)
        tries = max(letters.values_list("tries", flat=True), default=0)
        wait = timedelta(seconds=_WAITS[min(tries, len(_WAITS) - 1)])
        letters.update(**outcome._asdict(), tries=F("tries") + 1, next_try=Now() + wait)
    return news_for


def _tell_the_pages(rallies: set[int | None]) -> None:
    """Each time has the standings computed again."""
    for rally in Rally.objects.filter(pk__in=rallies - {None}):
        if abs(timezone.now() - rally.changed_at) > _QUIET or not rally.letters.due().exists():
            with suppress(Refused), changing(rally) as log:  # it may just have been deleted
                log.changed = True
