"""A real SMTP server on loopback."""

import email
import email.policy
import re
import subprocess
import time

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from rally.mail.account import MailAccount
from rally.mail.sending import send_due
from rally.models import Letter
from tests.servers import free_port


class PostOffice:
    """It is away until `open`. `answers` has what it says to some addresses in place of taking their mail."""

    def __init__(self):
        self.port, self.taken, self.answers, self._running = free_port(), [], {}, None

    def account(self, **more):
        plain = {"sender": "rally@club.test", "server": "127.0.0.1", "port": self.port, "encryption": "none"}
        return MailAccount(**plain | more)

    @property
    def environment(self):
        return {
            "CARDRALLY_EMAIL_URL": f"smtp://127.0.0.1:{self.port}",
            "CARDRALLY_EMAIL_FROM": "rally@club.test",
        }

    def open(self, password=None, **options):
        self.close()
        if password:
            options["authenticator"] = lambda *given: AuthResult(
                success=given[-1].password == password.encode(), handled=False
            )
        self._running = Controller(self, hostname="127.0.0.1", port=self.port, **options)
        self._running.start()
        return self

    def close(self):
        if self._running:
            self._running.stop()
            self._running = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.answers:
            envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.taken.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        assert envelope.rcpt_tos == [self.taken[-1]["To"]]
        return "250 OK"

    def collect(self):
        """Lets the time for the next try come, and gives what then arrives."""
        before = len(self.taken)
        Letter.objects.waiting().update(next_try=None)
        while Letter.objects.due().exists():
            send_due()
        return self.taken[before:]

    def wait_for(self, count, seconds=60):
        """For a server that sends by itself."""
        deadline = time.monotonic() + seconds
        while len(self.taken) < count and time.monotonic() < deadline:
            time.sleep(0.1)
        assert len(self.taken) == count
        return self.taken


def text_in(message):
    return message.get_body(["plain"]).get_content().replace("\r\n", "\n")


def link_in(message, label):
    return re.search(rf"^{label}.*:\n(http\S+)$", text_in(message), re.MULTILINE)[1]


def code_in(message, folder):
    """What a scanner reads from the picture that its HTML shows."""
    (picture,) = (part for part in message.walk() if part.get_content_type() == "image/png")
    assert f'src="cid:{picture["Content-ID"][1:-1]}"' in message.get_body(["html"]).get_content()
    (folder / "code.png").write_bytes(picture.get_content())
    read = subprocess.run(
        ["zbarimg", "-q", "--raw", "--nodbus", folder / "code.png"], capture_output=True, text=True
    )
    return read.stdout.strip()
