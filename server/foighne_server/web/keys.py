"""Typed keys for the application's state."""

from aiohttp import web

from foighne_server.wiring import Services

SERVICES = web.AppKey("services", Services)
