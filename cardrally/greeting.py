"""What the server prints as it starts: where to find it, and what to do next."""

import sys

import segno
from django.conf import settings

from rally.accounts import first_run_path
from rally.addresses import is_loopback, lan_addresses, remember_address, server_address


def greet() -> None:
    address = server_address()
    if not is_loopback(address):
        segno.make(f"{address}/", micro=False).terminal(sys.stdout, compact=True, border=2)
    print(f"Card Rally is at {address}/ and keeps its data in {settings.DATA_DIR}")
    for line in _advice(address):
        print(line)
    if path := first_run_path():
        print(f"\nOpen this link to make the first organizer. It works once:\n\n    {address}{path}\n")
    print("Leave this window open. Ctrl+C stops the server.")


def _advice(address: str) -> list[str]:
    lines = []
    if settings.LAN and not settings.PUBLIC_URL:
        if is_loopback(address):
            lines.append("This computer is on no network. Join the hotspot, then start Card Rally again.")
        elif others := [f"http://{one}:{settings.PORT}/" for one in lan_addresses()[1:]]:
            lines.append(f"If phones can't open that, try {' or '.join(others)}")
    elif is_loopback(address) and not settings.PUBLIC_URL:
        lines.append("Only this computer can open it. To let phones in, start it with --lan.")
    if earlier := remember_address(address):
        lines.append(f"The address has changed from {earlier}. Phones that used it need the new one.")
    return lines
