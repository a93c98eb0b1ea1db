"""A log line for each request, at the debug level."""

import logging

from aiohttp import web

from foighne_server.web import caller
from foighne_server.web.api import SERVICES

log = logging.getLogger(__name__)


def route_of(request: web.Request) -> str:
    """The route's pattern. The path itself may hold a seed, a race's code or anything at all."""
    resource = request.match_info.route.resource
    return resource.canonical if resource else "unknown"


async def log_reply(request: web.Request, response: web.StreamResponse) -> None:
    if log.isEnabledFor(logging.DEBUG):
        fields = {
            "method": request.method,
            "route": route_of(request),
            "status": response.status,
            "address": caller.client_address(request, request.app[SERVICES].settings),
        }
        log.debug("request", extra=fields)
