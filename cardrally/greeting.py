"""What the server prints as it starts: where to find it, and what to do next."""

import io
from collections.abc import Iterator

import segno
from django.conf import settings

from rally.accounts import first_run_path
from rally.web.addresses import is_loopback, lan_addresses, network_trouble, remember_address, server_address


def greeting(*, for_a_host: bool = True) -> str:
    return "\n".join(_lines(server_address(), for_a_host))


def _lines(address: str, for_a_host: bool) -> Iterator[str]:
    if not is_loopback(address):
        segno.make(f"{address}/", micro=False).terminal(code := io.StringIO(), compact=True, border=2)
        yield code.getvalue()
    yield f"Card Rally is at {address}/ and keeps its data in {settings.DATA_DIR}"
    if not settings.PUBLIC_URL:
        yield from _network_advice(for_a_host)
    if earlier := remember_address(address):
        yield f"The address has changed from {earlier}. Phones that used it need the new one."
    if path := first_run_path():
        yield f"\nOpen this link to make the first organizer. It works once:\n\n    {address}{path}\n"
    yield "Leave this window open. Ctrl+C stops the server."


def _network_advice(for_a_host: bool) -> Iterator[str]:
    if not settings.LAN:
        how = "start it with --lan" if for_a_host else 'go to "This computer" on its first page'
        yield f"Only this computer can open it. To let phones in, {how}."
    elif trouble := network_trouble():
        yield trouble
    elif others := [f"http://{one}:{settings.PORT}/" for one in lan_addresses()[1:]]:
        yield f'If phones can\'t open that, use {" or ".join(others)}: choose it under "This computer".'
