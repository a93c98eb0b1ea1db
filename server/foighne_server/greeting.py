"""What a host is told once the server is up."""

import sys
from dataclasses import replace

from foighne_server.db.engines import database_url, describe
from foighne_server.lan import lan_addresses
from foighne_server.play.ids import new_token
from foighne_server.settings import Settings

_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def for_this_machine(settings: Settings) -> list[str]:
    local = _url(_LOOPBACK_OF.get(settings.host, settings.host), settings.port)
    public = f", for players at {settings.public_url}" if settings.public_url else ""
    return [f"Foighne is at {local}{public}"]


def for_the_network(settings: Settings) -> tuple[Settings, list[str]]:
    """The greeting for `--lan`, and settings with the public URL and admin token it shows."""
    hosts = lan_addresses() if settings.host in _LOOPBACK_OF else [settings.host]
    first, *others = [_url(host, settings.port) for host in hosts]
    url = settings.public_url or first
    token = settings.admin_token or new_token()
    # After a `#`, the token never reaches a log. One that the host chose is not printed at all.
    admin = f"{url}/admin" + ("" if settings.admin_token else f"#token={token}")
    lines = [
        f"Foighne is at {url} for everyone on this network.",
        *(f"  This machine is also at {other}" for other in others),
        f"Admin, for you alone: {admin}",
        f"If others cannot open it, let TCP port {settings.port} through this machine's firewall.",
    ]
    return replace(settings, public_url=url, admin_token=token), lines


def greet(settings: Settings, lines: list[str]) -> None:
    kept = f"Games are kept in {describe(database_url(settings.database))}"
    # Under a service manager there is no keyboard.
    stop = ["Press Ctrl-C to stop."] if sys.stdout and sys.stdout.isatty() else []
    print(*lines, kept, *stop, sep="\n", flush=True)


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"
