"""Whether a port can be had, and finding one that can."""

import errno
import os
import socket

from cardrally.computer.choices import choose, set_by_host, stored_choices
from scoring.errors import BadInput

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"


def check_port(host: str, port: int) -> None:
    """granian would share the port with another Card Rally, and each would get half of the cards."""
    try:
        _bind(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(
                f"Port {port} is in use, perhaps by Card Rally itself. Stop that, or choose another --port."
            ) from error
        raise BadInput(f"Can't use port {port}: {error.strerror}. Choose another --port.") from error


def is_free(port: int) -> bool:
    """For phones too. Windows and macOS let one program have loopback while another has the rest."""
    try:
        _bind(LOOPBACK, port)
        _bind(EVERY_ADDRESS, port)
    except OSError:
        return False
    return True


def keep_a_free_port() -> None:
    """Moves only if it must, and then for good, since phones store their cards by address."""
    chosen = stored_choices()
    port = next(filter(is_free, range(chosen.port, 65536)), None)
    if port is None:
        raise BadInput("This computer lets Card Rally use no port. Restart it, and try again.")
    if port != chosen.port:
        known_to_phones = chosen.lan or chosen.public_url or set_by_host("lan")
        choose(port=port, lost_port=chosen.port if known_to_phones else 0)


def _bind(host: str, port: int) -> None:
    """Without listening, which is what makes a firewall ask its question."""
    with socket.socket() as probe:
        if os.name == "posix":  # passes over closed connections. On Windows it would pass over a server too.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))
