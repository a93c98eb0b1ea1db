"""What a host may set, and how each setting is read."""

import math
import re
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

import platformdirs
from yarl import URL

Network = IPv4Network | IPv6Network

LOG_LEVELS = ("auto", "debug", "info", "warning", "error")
LOG_FORMATS = ("auto", "json", "text")


@dataclass(frozen=True)
class Settings:
    database: str
    host: str = "127.0.0.1"
    port: int = 8080
    public_url: str | None = None
    trusted_proxies: tuple[Network, ...] = ()
    rate_limits: bool = True
    max_connections: int = 20_000
    admin_token: str | None = None
    max_moves_per_second: float = 10
    timezone: ZoneInfo = ZoneInfo("UTC")  # noqa: RUF009 (a zone is immutable)
    redis_url: str | None = None
    solver_workers: int = 1
    prune_days: int = 30
    log_level: str = "auto"
    log_format: str = "auto"


def default_database() -> str:
    return str(Path(platformdirs.user_data_dir("foighne", appauthor=False), "foighne.db"))


# Each reader takes what was typed, and raises ValueError with what it wanted instead.


def read_count(text: str, most: int, least: int = 0) -> int:
    digits = re.fullmatch(r"[0-9]{1,9}|[0-9]{1,3}([,_ ][0-9]{3}){1,2}", text)
    if not (digits and least <= (count := int(re.sub("[,_ ]", "", text))) <= most):
        raise ValueError(f"a whole number from {least} to {most}")
    return count


def read_choice(text: str, choices: tuple[str, ...]) -> str:
    if text.lower() not in choices:
        raise ValueError(f"{', '.join(choices[:-1])} or {choices[-1]}")
    return text.lower()


def read_switch(text: str) -> bool:
    if text.lower() in ("on", "true", "yes", "1"):
        return True
    if text.lower() in ("off", "false", "no", "0"):
        return False
    raise ValueError("on or off")


def read_rate(text: str) -> float:
    try:
        rate = float(text)
    except ValueError:
        rate = math.nan
    if not 0 <= rate < math.inf:
        raise ValueError("a number, 0 or more, such as 10 or 2.5")
    return rate


def read_timezone(text: str) -> ZoneInfo:
    wanted = text.lower().replace(" ", "_")
    # Listing the zones opens hundreds of files.
    for name in ["UTC"] if wanted == "utc" else available_timezones():
        if name.lower() == wanted:
            return ZoneInfo(name)
    raise ValueError("a time zone such as Europe/Dublin or UTC")


def read_public_url(text: str) -> str:
    wanted = "an address with no path, such as https://cards.example.org"
    try:
        url = URL(text)
    except ValueError:
        raise ValueError(wanted) from None
    if url.scheme not in ("http", "https") or not url.host or url.path_qs not in ("", "/"):
        raise ValueError(wanted)
    return str(url.origin())


def read_networks(text: str) -> tuple[Network, ...]:
    try:
        return tuple(ip_network(part, strict=False) for part in text.replace(",", " ").split())
    except ValueError:
        raise ValueError("addresses or networks, such as 127.0.0.1, 10.0.0.0/8") from None


def read_redis_url(text: str) -> str:
    if not text.startswith(("redis://", "rediss://", "unix://")):
        raise ValueError("a URL such as redis://localhost:6379")
    return text
