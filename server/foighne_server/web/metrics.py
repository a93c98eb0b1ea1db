"""`/metrics`. It reads counters that are kept anyway, so a move pays nothing for it."""

from collections import Counter
from collections.abc import Iterator

from aiohttp import hdrs, web
from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, InfoMetricFamily, Metric
from prometheus_client.registry import Collector

from foighne_server.cluster.limits import REQUESTS
from foighne_server.db import faults
from foighne_server.web import caller
from foighne_server.web.access import route_of
from foighne_server.web.routes.site import VERSION
from foighne_server.web.socket import Sockets
from foighne_server.wiring import Services
from foighne_server.workers import SolverPool

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"


class Metrics(Collector):
    """This process's metrics. They need no query, so they work while the database is down."""

    def __init__(self, services: Services, sockets: Sockets, solver: SolverPool | None) -> None:
        self._services = services
        self._sockets = sockets
        self._solver = solver
        self._replies: Counter[tuple[str, int]] = Counter()
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    async def count(self, request: web.Request, response: web.StreamResponse) -> None:
        self._replies[route_of(request), response.status] += 1

    async def handle(self, request: web.Request) -> web.Response:
        settings = self._services.settings
        await self._services.limits.take(REQUESTS, caller.client_address(request, settings))
        caller.require_admin(request, settings)
        text = generate_latest(self._registry)
        return web.Response(body=text, headers={hdrs.CONTENT_TYPE: CONTENT_TYPE})

    def collect(self) -> Iterator[Metric]:
        yield InfoMetricFamily("foighne", "The server's version.", {"version": VERSION})
        for name, meaning, value in self._gauges():
            yield GaugeMetricFamily(f"foighne_{name}", meaning, value)
        writer = self._services.db.writer
        for name, meaning, value in (
            ("writes", "Moves and other changes saved.", writer.writes),
            ("commits", "Transactions that saved them.", writer.batches),
            ("database_faults", "Reads and commits that failed.", faults.reported.total()),
        ):
            yield CounterMetricFamily(f"foighne_{name}", meaning, value)
        replies = CounterMetricFamily(
            "foighne_http_replies", "HTTP replies, handshakes included.", labels=["route", "status"]
        )
        for (route, status), count in sorted(self._replies.items()):
            replies.add_metric([route, str(status)], count)
        yield replies

    def _gauges(self) -> Iterator[tuple[str, str, int]]:
        services = self._services
        sessions = services.sessions.by_player.values()
        yield "connections", "Open sockets.", len(self._sockets.connections)
        yield "max_connections", "Past this, more are refused.", services.settings.max_connections
        yield (
            "players_online",
            "Players with a socket here.",
            sum(bool(s.connections) for s in sessions),
        )
        yield "games_in_memory", "Open games that are loaded.", sum(len(s.games) for s in sessions)
        yield "database_failing", "1 if the last commit failed.", services.db.writer.failing
        if services.settings.redis_url:
            yield "redis_connected", "0 while Redis is away.", services.bus.connected
        if self._solver:
            yield "solver_workers", "Solver workers that are ready.", self._solver.alive
            yield "solver_waiting", "Questions that wait for a worker.", self._solver.waiting
