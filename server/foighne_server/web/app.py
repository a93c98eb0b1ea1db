"""The aiohttp application."""

from aiohttp import web

from foighne.protocol.site import Health
from foighne_server.store.health import check_health
from foighne_server.web.access import log_reply
from foighne_server.web.api import PREFIX, SERVICES
from foighne_server.web.metrics import Metrics
from foighne_server.web.replies import add_headers, errors_as_json, json_reply
from foighne_server.web.routes import ROUTES
from foighne_server.web.socket import Sockets
from foighne_server.web.static import StaticFiles
from foighne_server.wiring import Services
from foighne_server.workers import SolverPool


def create_app(services: Services, solver: SolverPool | None = None) -> web.Application:
    app = web.Application(middlewares=[errors_as_json])
    app[SERVICES] = services
    sockets = Sockets()
    metrics = Metrics(services, sockets, solver)
    app.router.add_get(f"{PREFIX}/ws", sockets.handle, allow_head=False)
    app.router.add_get("/healthz", _health)
    app.router.add_get("/metrics", metrics.handle)
    for route in ROUTES:
        app.router.add_route(route.method, route.path, route.handle)
    app.add_routes(StaticFiles().routes())
    app.on_response_prepare.extend([add_headers, metrics.count, log_reply])
    app.on_shutdown.append(sockets.stop)
    return app


async def _health(request: web.Request) -> web.Response:
    await check_health(request.app[SERVICES].db)
    return json_reply(Health("ok"))
