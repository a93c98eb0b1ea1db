"""Who a request is from: its address, its origin and its bearer token."""

import hmac
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp import hdrs, web
from yarl import URL

from foighne.protocol.errors import Refusal
from foighne_server.play.ids import digest
from foighne_server.settings import Settings

COOKIE = "foighne"


def bearer_token(request: web.Request) -> str | None:
    scheme, _, token = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def require_admin(request: web.Request, settings: Settings) -> None:
    given, wanted = bearer_token(request), settings.admin_token
    if not (given and wanted and hmac.compare_digest(digest(given), digest(wanted))):
        raise Refusal("unauthorized", "This needs the admin token, as Authorization: Bearer.")


def unknown_player() -> Refusal:
    return Refusal("unauthorized", "This needs a player: POST /api/v1/players makes one.")


def check_origin(request: web.Request, settings: Settings) -> None:
    """Another site's page must not act with our visitor's cookie. Programs send no Origin."""
    origin = request.headers.get(hdrs.ORIGIN)
    if origin is None:
        return
    try:
        theirs = URL(origin).origin()
        ours = URL(f"{theirs.scheme}://{request.host}")
        if (theirs.host, theirs.port) == (ours.host, ours.port):
            return
        if str(theirs) == settings.public_url:
            return
    except ValueError:
        pass
    raise Refusal("forbidden", "That page is not this server's. A host sets FOIGHNE_PUBLIC_URL.")


def is_secure(request: web.Request, settings: Settings) -> bool:
    if _is_trusted(_address(request.remote), settings):
        scheme = request.headers.get(hdrs.X_FORWARDED_PROTO, "").split(",")[0].strip()
        if scheme:
            return scheme.lower() == "https"
    # Someone who reaches us by another address, on plain HTTP, cannot store a Secure cookie.
    origin = request.headers.get(hdrs.ORIGIN, "https://")
    return (settings.public_url or "").startswith("https://") and origin.startswith("https://")


def site_url(request: web.Request, settings: Settings) -> str:
    """The server's public address or, failing that, the one that the caller used."""
    scheme = "https" if is_secure(request, settings) else "http"
    return settings.public_url or f"{scheme}://{request.host[:255]}"


def client_address(request: web.Request, settings: Settings) -> str:
    """The nearest hop that is not a trusted proxy. One IPv6 network counts as one address."""
    address = _address(request.remote)
    hops = ",".join(request.headers.getall(hdrs.X_FORWARDED_FOR, ())).split(",")
    while hops and _is_trusted(address, settings) and (hop := _address(_host(hops.pop().strip()))):
        address = hop
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False)) if int(address) >> 64 else "::"
    return str(address)


def _host(hop: str) -> str:
    """Some proxies add the client's port: 203.0.113.9:4711, or [2001:db8::9]:4711."""
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop


def _address(text: str | None) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text or "")
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _is_trusted(address: IPv4Address | IPv6Address | None, settings: Settings) -> bool:
    return address is not None and any(address in network for network in settings.trusted_proxies)
