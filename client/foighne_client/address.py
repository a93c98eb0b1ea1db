"""A server's address, as people type or paste it."""

import ipaddress
import re
from typing import NamedTuple
from urllib.parse import urlsplit

DEFAULT_SERVER = "http://127.0.0.1:8080"

_SECURE = {"http": False, "ws": False, "https": True, "wss": True}


class BadAddress(ValueError):
    """The text is not the address of a server."""


class Address(NamedTuple):
    secure: bool
    host: str
    port: int

    @property
    def origin(self) -> str:
        """The standard spelling of this address, such as `http://127.0.0.1:8080`."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _usual_port(self.secure) else f":{self.port}"
        return f"{'https' if self.secure else 'http'}://{host}{port}"

    @property
    def api(self) -> str:
        return f"{self.origin}/api/v1"

    @property
    def socket(self) -> str:
        return f"ws{self.api.removeprefix('http')}/ws"

    @property
    def is_local(self) -> bool:
        """Whether this is a loopback address, which must be reached without any proxy."""
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"


def read_address(typed: str) -> Address:
    """Takes a host with or without its scheme, or a link to any page of the server."""
    text = typed.strip()
    bad = BadAddress(f"{typed!r} is not a server's address, such as {DEFAULT_SERVER}.")
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise bad from None
    if parts.scheme not in _SECURE or not re.fullmatch(r"[\w.:-]+", host):
        raise bad
    secure = _SECURE[parts.scheme]
    return Address(secure, host, _usual_port(secure) if port is None else port)


def _usual_port(secure: bool) -> int:
    return 443 if secure else 80
