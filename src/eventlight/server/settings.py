"""Where the server listens, whom it answers, and how much it takes on."""

import re
import socket
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address

from eventlight.errors import EventlightError

TOKEN_VARIABLE = "EVENTLIGHT_TOKEN"
SHORTEST_TOKEN = 16
# A name or an address, and perhaps a port, as in a Host header.
AUTHORITY = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::[0-9]{1,5})?", re.ASCII)
MAKE_TOKEN = "python -c 'import secrets; print(secrets.token_urlsafe())'"


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Making one checks that no other machine gets in without a token.

    Args:
        host: The address to listen on.
        port: With 0, any that is free.
        token: What a request must have after "Authorization: Bearer".
        allowed_hosts: Further names by which clients reach the server, such as a proxy's.
        max_body: Bytes in one request.
        max_queue: Requests with documents that may be waiting or under way.
    """

    host: str = "127.0.0.1"
    port: int = 8000
    token: str | None = field(default=None, repr=False)
    allowed_hosts: tuple[str, ...] = ()
    max_body: int = 5_000_000
    max_queue: int = 64

    def __post_init__(self) -> None:
        object.__setattr__(self, "host", self.host.strip().strip("[]").lower())
        object.__setattr__(self, "allowed_hosts", tuple(each.strip().lower() for each in self.allowed_hosts))
        if not 0 <= self.port <= 65535:
            raise EventlightError(f"a port lies between 0 and 65535, not {self.port}.")
        if min(self.max_body, self.max_queue) < 1:
            raise EventlightError("--max_body and --max_queue are at least 1.")
        if wrong := [each for each in self.allowed_hosts if not host_of(each)]:
            raise EventlightError(f'--allow_host takes a name such as events.example.org, not "{wrong[0]}".')
        if self.token is not None and not re.fullmatch(rf"[!-~]{{{SHORTEST_TOKEN},}}", self.token):
            raise EventlightError(
                f"a token has at least {SHORTEST_TOKEN} ASCII characters, and no space. `{MAKE_TOKEN}` makes one."
            )
        if not self.token and (shared := [each for each in self._names if not is_loopback(each)]):
            raise EventlightError(
                f'other machines can reach "{shared[0]}", so the server needs a token.\n'
                f"Put one in ${TOKEN_VARIABLE}, or in a file that --token_file names. `{MAKE_TOKEN}` makes one."
            )

    @property
    def _names(self) -> list[str]:
        return [self.host, *map(host_of, self.allowed_hosts)]

    def is_own_host(self, header: str, reached: str | None) -> bool:
        """Whether a Host header names this server. `reached` is the address at which the connection came in.

        A web page can point a name of its own at any address, so no other name will do. Tunnels change the port.
        """
        if not (name := host_of(header.lower())):
            return False
        if is_loopback(name) or name in self._names:
            return True
        is_reached = _address(name) is not None and _address(name) == _address(reached or "")
        return not is_loopback(self.host) and (is_reached or name == socket.gethostname().lower())

    def is_own_origin(self, origin: str, host: str) -> bool:
        """Whether a page at `origin` is this server's. Another port of the same machine is another program."""
        scheme, _, authority = origin.lower().partition("://")
        return scheme in ("http", "https") and authority in (host.lower(), *self.allowed_hosts)


def host_of(authority: str) -> str:
    """Without its port. Empty if it is malformed."""
    found = AUTHORITY.fullmatch(authority)
    return found["address"] or found["name"] if found else ""


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None
