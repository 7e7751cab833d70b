"""Where the browser opens. Whoever asks has shown that they can read the data folder."""

from rally.accounts import first_run_path, password_reset_path
from rally.models import Installation


def first_page(*, reset_password: bool) -> str:
    owner = Installation.get().owner
    if owner and reset_password:
        return password_reset_path(owner)
    return first_run_path() or "/"
