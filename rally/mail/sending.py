"""Sends what is in the outbox, beside the server. No lock is held while the mail server is waited for."""

import logging
import smtplib
import time
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db import close_old_connections
from django.db.models import F
from django.db.models.functions import Now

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
_CLAIM = timedelta(seconds=6 * smtp.PATIENCE)  # after that, a letter's sender is taken to have been killed
_log = logging.getLogger("cardrally.mail")


class _Outcome(NamedTuple):
    state: Letter.State
    problem: str = ""


def keep_sending() -> None:
    while True:
        time.sleep(1)
        try:
            send_due()
        except Exception:  # the database may be back by the next time
            _log.exception("No mail was sent.")
            time.sleep(30)
        finally:
            close_old_connections()


def send_due() -> None:
    """One connection's worth."""
    if not (account := mail_account()):
        return
    in_turn = Letter.objects.due().order_by(F("announcement").asc(nulls_first=True), "id")
    letters = list(in_turn[:_AT_ONCE])
    if not letters:
        return
    changed: set[int | None] = set()
    try:
        with smtp.connected(account) as server:
            for letter in letters:
                changed |= _send(letter.pk, server, account)
    except (OSError, UnicodeError) as error:  # which every letter would meet
        changed |= _note(Letter.objects.due(), _later(error, account))
    for rally in Rally.objects.filter(pk__in=changed - {None}):
        with suppress(Refused), changing(rally) as log:  # it may just have been deleted
            log.changed = True


def _send(pk: int, server: smtplib.SMTP, account: MailAccount) -> set[int | None]:
    mine = Letter.objects.filter(pk=pk)
    with writing():  # another process may have picked the same letters
        letter = mine.due().update(next_try=Now() + _CLAIM) and mine.first()
    if not letter:
        return set()
    try:
        if wording := wording_of(letter):
            server.send_message(message_of(letter, wording, account.sender))
        outcome = _Outcome(Letter.State.SENT if wording else Letter.State.DROPPED)
    except (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError) as error:
        outcome = _later(error, account)
        if smtp.is_final(error):
            outcome = outcome._replace(state=Letter.State.FAILED)
    except OSError:
        with writing():
            mine.update(next_try=Now())
        raise
    except BadInput as error:
        outcome = _Outcome(Letter.State.FAILED, str(error))
    except Exception:  # or this letter would hold up all those behind it
        _log.exception("A letter could not be made.")
        outcome = _Outcome(Letter.State.FAILED, "Card Rally couldn’t make this email. Its log says why.")
    return _note(mine if outcome.state == Letter.State.SENT else mine.waiting(), outcome)


def _later(error: Exception, account: MailAccount) -> _Outcome:
    return _Outcome(Letter.State.WAITING, smtp.in_plain_words(error, account))


def _note(letters: LetterQuerySet, outcome: _Outcome) -> set[int | None]:
    """Gives the rallies for whose pages that is news."""
    with writing():
        news_for: set[int | None] = set(letters.exclude(**outcome._asdict()).values_list("rally", flat=True))
        if outcome.state == Letter.State.WAITING:  # but the owner is waiting to hear of a test
            letters.filter(kind=Letter.Kind.TEST).update(state=Letter.State.FAILED, problem=outcome.problem)
        tries = max(letters.values_list("tries", flat=True), default=0)
        wait = timedelta(seconds=_WAITS[min(tries, len(_WAITS) - 1)])
        letters.update(**outcome._asdict(), tries=F("tries") + 1, next_try=Now() + wait)
    return news_for
