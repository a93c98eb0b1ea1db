"""About the server itself."""

from importlib.metadata import version

from foighne.protocol.site import Site
from foighne_server.play.clock import day_of
from foighne_server.web.api import Call, Routes

VERSION = version("foighne")

routes = Routes()


@routes.route("GET", "/site")
async def site(call: Call) -> Site:
    """The server's version, its public address, and the day in its time zone."""
    settings = call.services.settings
    today = day_of(call.services.clock.now().wall, settings.timezone)
    return Site(VERSION, settings.public_url, settings.timezone.key, today.isoformat())
