"""The SMTP account that mail is sent through: the host's, or else the one that the owner typed."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum

from django.conf import settings

from rally.settings_file import SettingsFile


class Encryption(StrEnum):
    STARTTLS = "starttls"
    SSL = "ssl"
    NONE = "none"


USUAL_PORTS: dict[str, int] = {Encryption.STARTTLS: 587, Encryption.SSL: 465, Encryption.NONE: 25}


@dataclass(frozen=True)
class MailAccount:
    """False if there is none."""

    sender: str = ""  # the address that mail comes from, and that replies go to
    server: str = ""
    port: int = USUAL_PORTS[Encryption.STARTTLS]
    encryption: str = Encryption.STARTTLS.value
    username: str = ""
    password: str = field(default="", repr=False)

    def __bool__(self) -> bool:
        return bool(self.sender and self.server)


def mail_account() -> MailAccount:
    account: MailAccount = settings.MAIL_ACCOUNT or _file().read()
    return account


def store_account(account: MailAccount) -> None:
    _file().change(**asdict(account))


def _file() -> SettingsFile[MailAccount]:
    return SettingsFile(settings.DATA_DIR / "mail-account.json", MailAccount())
