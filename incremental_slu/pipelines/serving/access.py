"""Access control: tokens, allowed origins and allowed client addresses."""

import hmac
import ipaddress
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from incremental_slu.errors import InputError


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


@dataclass(frozen=True)
class WebAccess:
    """Access rules for the WebSocket: its token and allowed origins."""

    host: str
    token: str | None
    origins: Sequence[str]  # of other sites whose pages may connect

    def __post_init__(self) -> None:
        if not self.token and not is_loopback(self.host):
            raise InputError(
                f"other machines can reach {self.host or 'every address'}, so a token is needed:"
                " set INCREMENTAL_SLU_TOKEN, or give --token"
            )
        for origin in self.origins:
            if _origin(origin) is None:
                raise InputError(f"{origin} is not an origin, such as https://example.org:8443")

    def accepts_token(self, given: str) -> bool:
        return not self.token or hmac.compare_digest(_bytes(given), _bytes(self.token))

    def accepts_page(self, origin: str, host_header: str) -> bool:
        """Whether a page from `origin` may connect.

        A browser lets any page open a WebSocket to any server, but says which page it is.
        """
        if not (page := _origin(origin)):
            return False
        if page in map(_origin, self.origins):
            return True
        # Another site can make its own name resolve to this machine. It cannot know the token.
        ours = _origin(f"{page[0]}://{host_header}")
        return page == ours and (bool(self.token) or is_loopback(page[1]))


@dataclass(frozen=True)
class WyomingAccess:
    """The address allowlist for remote Wyoming clients, since the protocol has no passwords."""

    host: str
    networks: Sequence[ipaddress.IPv4Network | ipaddress.IPv6Network]

    def __post_init__(self) -> None:
        if not self.networks and not is_loopback(self.host):
            raise InputError(
                f"other machines can reach {self.host or 'every address'}, and Wyoming has no"
                " token: name its clients with --wyoming-allow ADDRESS"
            )

    def accepts(self, client: str) -> bool:
        address = ipaddress.ip_address(client)
        return address.is_loopback or any(address in network for network in self.networks)


def _origin(text: str) -> tuple[str, str, int] | None:
    try:
        url = urlsplit(text)
        port = url.port or {"http": 80, "https": 443}.get(url.scheme, 0)
    except ValueError:
        return None
    return (url.scheme, url.hostname, port) if url.scheme and url.hostname else None


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
