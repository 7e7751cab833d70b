"""Pressing a page's buttons, and seeing what that stored."""

from copy import deepcopy
from dataclasses import asdict
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from django.apps import apps
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import resolve

from rally.mail.account import mail_account
from tests.markup import Control, Form, forms_on

_NOT_OURS = ("sessions", "axes", "contenttypes")
_TICKING = ("auth.User.last_login", "casino.Table.version")  # with each log-in, and with each tap


class Button(NamedTuple):
    """One that posts, as a page shows it."""

    address: str
    form: Form
    control: Control

    @property
    def route(self):
        return resolve(urlsplit(self.address).path).url_name

    @property
    def name(self):
        return f"{self.route}: {self.control.label}"

    def press(self, client, **typed):
        """Bytes are a chosen file, and an empty list is an unticked box."""
        assert typed.keys() <= {one.name for one in self.form.controls}, "The form has no such field."
        files = {
            name: SimpleUploadedFile(name, file) for name, file in typed.items() if isinstance(file, bytes)
        }
        return client.post(self.address, self.form.sent_by(self.control) | typed | files)

    def shows(self, name):
        return self.form.sent_by(self.control).get(name, [])


def buttons_on(page):
    here = page.wsgi_request.get_full_path()
    return [
        Button(urljoin(here, control.attrs.get("formaction") or form.attrs.get("action", "")), form, control)
        for form in (forms_on(page) if "html" in page.get("Content-Type", "") else ())
        if form.attrs.get("method", "").lower() == "post"
        for control in form.buttons or _sent_by_a_script(form)
    ]


def _sent_by_a_script(form):
    return [Control("submit", {})] if any(one.kind != "hidden" for one in form.controls) else []


def stored():
    """The rows of every table, the log's too, and the mail account."""
    rows = {"MailAccount": asdict(mail_account())}
    with connection.cursor() as cursor:
        for model in apps.get_models():
            if model._meta.app_label not in _NOT_OURS and model is not Permission:
                columns = ", ".join(
                    f'"{one.column}"' for one in model._meta.fields if str(one) not in _TICKING
                )
                cursor.execute(f"SELECT {columns} FROM {model._meta.db_table} ORDER BY 1")
                rows[model.__name__] = cursor.fetchall()
    return rows


def changed_since(before):
    return {name for name, rows in stored().items() if rows != before[name]}


def changes_of_two_presses(button, client, typed):
    """The second leaves before the first is answered, so it has none of that answer's cookies."""
    changes, cookies = [], client.cookies
    for _ in range(2):
        before, client.cookies = stored(), deepcopy(cookies)
        button.press(client, **typed)
        changes.append(changed_since(before))
    return changes
