"""What the app holds for its handlers."""

from aiohttp import web

from foighne_server.wiring import Services

SERVICES = web.AppKey("services", Services)
