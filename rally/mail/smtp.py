"""Talking to the mail server, and saying in plain words why it didn't work."""

import smtplib
import socket
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from rally.mail.account import Encryption, MailAccount
from scoring.visible_text import visible_text

PATIENCE = 60  # seconds, for each answer


@contextmanager
def connected(account: MailAccount) -> Iterator[smtplib.SMTP]:
    checked = ssl.create_default_context()  # smtplib's own default accepts any certificate
    with closing(
        smtplib.SMTP_SSL(account.server, account.port, timeout=PATIENCE, context=checked)
        if account.encryption == Encryption.SSL
        else smtplib.SMTP(account.server, account.port, timeout=PATIENCE)
    ) as server:
        if account.encryption not in (Encryption.SSL, Encryption.NONE):
            server.starttls(context=checked)
        if account.username:
            server.login(account.username, account.password)
        yield server
        with suppress(OSError):  # it has the letters
            server.quit()


def code_of(error: Exception) -> int:
    """0 if there was no answer. From 500 it is final, and below that it means "try later"."""
    return _answer(error)[0]


def in_plain_words(error: Exception, account: MailAccount) -> str:
    return f"{_cause(error, account)} {_quoted_answer(error)}".strip()[:500]


def _cause(error: Exception, account: MailAccount) -> str:
    where = f"{account.server} on port {account.port}"
    match error:
        case smtplib.SMTPAuthenticationError():
            return "The mail server refused the username or password. Many want an “app password” here."
        case smtplib.SMTPSenderRefused():
            return f"The mail server won’t send from {account.sender}."
        case smtplib.SMTPRecipientsRefused():
            return "The mail server refused this address."
        case smtplib.SMTPNotSupportedError():
            return "The mail server doesn’t offer this encryption, or takes no password without it."
        case smtplib.SMTPResponseException():
            return "The mail server refused the message."
        case ssl.SSLCertVerificationError():
            return f"This computer doesn’t trust the certificate of {account.server}: {error.verify_message}."
        case ssl.SSLError():
            return f"{where} doesn’t use that encryption. Port 587 goes with STARTTLS, and 465 with SSL."
        case socket.gaierror():
            return f"{account.server} can’t be found. Either its name is mistyped, or there is no internet."
        case UnicodeError():
            return "The server’s name, the username or the password has a character that mail can’t carry."
    return f"There is no answer from {where}. It may be down, or the port or encryption may be wrong."


def _quoted_answer(error: Exception) -> str:
    code, text = _answer(error)
    return f"It said: {code} {visible_text(text.decode(errors='replace'))}" if code else ""


def _answer(error: Exception) -> tuple[int, bytes]:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return next(iter(error.recipients.values()))
    if isinstance(error, smtplib.SMTPResponseException) and isinstance(error.smtp_error, bytes):
        return error.smtp_code, error.smtp_error
    return 0, b""
