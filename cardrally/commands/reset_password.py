"""Print a one-time link with which someone chooses a new password."""

import argparse

from cardrally.commands.options import add_data_option
from cardrally.installation import open_installation
from scoring.errors import BadInput, quoted


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("username", metavar="USERNAME")
    add_data_option(parser)


def run(options: argparse.Namespace) -> None:
    open_installation(options.data)
    from django.contrib.auth.models import User

    from rally.accounts import password_reset_path
    from rally.web.addresses import remembered_address

    user = User.objects.filter(username__iexact=options.username).first()
    if user is None:
        known = ", ".join(User.objects.values_list("username", flat=True)) or "none yet"
        raise BadInput(f"There is no account {quoted(options.username)}. The accounts are: {known}.")
    print(remembered_address() + password_reset_path(user))
