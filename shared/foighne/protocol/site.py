"""REST bodies about the server itself."""

from msgspec import Struct


class Site(Struct):
    """`public_url` is what links for other people start with; null means the page's own origin."""

    version: str
    public_url: str | None
    timezone: str
    today: str


class Health(Struct):
    status: str
