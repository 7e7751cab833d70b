"""A letter's wording as an email, in plain text and in HTML."""

import io
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate

import segno
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string

from rally.flyer.colours import shades
from rally.forms.fields import check_email
from rally.mail.wording import Wording
from rally.models import Letter
from rally.web.addresses import server_address
from rally.web.fingerprint import fingerprint
from scoring.errors import BadInput
from scoring.visible_text import visible_text


def message_of(letter: Letter, wording: Wording, sender: str) -> EmailMessage:
    site = server_address()  # never a request's, whose host name the visitor chooses
    message = EmailMessage(SMTP.clone(cte_type="7bit"))
    message["From"] = origin = _address(sender, _one_line(wording.signed))
    message["To"] = _address(letter.to)
    message["Subject"] = _one_line(wording.subject)
    message["Date"] = formatdate()
    # The same on each try, so that a mail app can fold a letter that a crash made go twice.
    message["Message-ID"] = f"<{letter.pk}.{fingerprint(letter.made_at)}@{origin.domain}>"
    message["Auto-Submitted"] = "auto-generated"

    plain = (
        f"{one.text}:\n{site}{one.path}" if one.path else one.text for one in wording.parts if not one.as_code
    )
    message.set_content("\n\n".join([*plain, wording.signed]))
    message.add_alternative(
        render_to_string(
            "rally/mail/email.html", {"wording": wording, "site": site, "shades": shades(wording.colour)}
        ),
        "html",
    )
    _, page = message.iter_parts()
    for place, part in enumerate(wording.parts):
        if part.as_code:
            picture, cid = _picture(site + part.path), f"<code-{place}@cardrally>"
            page.add_related(picture, "image", "png", cid=cid, filename="code.png", disposition="inline")
    return message


def _address(text: str, name: str = "") -> Address:
    """An imported list may have anything in its email column."""
    try:
        check_email(text)
        return Address(name[:60], addr_spec=text)  # Python drops the quotes of a name that it has to fold
    except (ValidationError, ValueError):
        raise BadInput(f"“{text}” isn’t an email address.") from None


def _one_line(text: str) -> str:
    """Python would decode `=?…?=` in a header, even into a line break."""
    return visible_text(text).replace("=?", "= ?")


def _picture(url: str) -> bytes:
    file = io.BytesIO()
    segno.make(url, error="m", micro=False).save(file, kind="png", scale=8)
    return file.getvalue()
