"""REST routes as typed functions. Their annotations say how to read a request and what it gives.

A handler takes a Call, then its path's parameters by name, and may take `query` and `body`, each a
Struct. It returns a Struct, a Document, Pending for 202, or None for 204.
"""

import inspect
from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import dataclass
from datetime import tzinfo
from typing import Any, Literal, TypeVar, get_type_hints

import msgspec
from aiohttp import web

from foighne.protocol.errors import Refusal
from foighne.protocol.games import Pending
from foighne.protocol.limits import MAX_FRAME_BYTES
from foighne_server.cluster.limits import REQUESTS
from foighne_server.store.players import Visitor
from foighne_server.web import caller, tokens
from foighne_server.web.parameters import read_parameter, read_query
from foighne_server.web.replies import json_reply
from foighne_server.web.streaming import stream
from foighne_server.wiring import Services

SERVICES = web.AppKey("services", Services)
PREFIX = "/api/v1"
JSON = "application/json"

Access = Literal["anyone", "player", "admin"]
Handler = Callable[..., Awaitable[Any]]
H = TypeVar("H", bound=Handler)


@dataclass
class Call:
    services: Services
    request: web.Request
    address: str
    visitor: Visitor | None
    token: str | None = None  # the one by which the visitor is known
    # A token for the reply to set as the cookie; "" removes it.
    cookie: str | None = None
    # A file name, to have a browser save the reply.
    save_as: str | None = None

    @property
    def player(self) -> Visitor:
        if self.visitor is None:
            raise caller.unknown_player()
        return self.visitor

    @property
    def player_id(self) -> str | None:
        return self.visitor.id if self.visitor else None

    @property
    def zone(self) -> tzinfo:
        return self.services.settings.timezone

    @property
    def who(self) -> str:
        """Whose rate limit the request counts against."""
        return self.player_id or self.address


@dataclass(frozen=True)
class Document:
    """A reply as bytes, whole or to be streamed. For OpenAPI, annotate it with its media type or
    its Struct.
    """

    content_type: str
    body: bytes | AsyncGenerator[bytes, None]


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handler: Handler
    access: Access
    status: int
    max_body: int
    takes: dict[str, Any]
    gives: Any
    # Statuses for OpenAPI, beyond those implied by its method and arguments.
    refuses: tuple[int, ...]

    async def handle(self, request: web.Request) -> web.StreamResponse:
        call = await self._authorize(request)
        arguments = {
            name: await self._read(request, name, kind) for name, kind in self.takes.items()
        }
        outcome = await self.handler(call, **arguments)
        if outcome is None:
            reply = web.Response(status=204)
        elif isinstance(outcome, Document):
            reply = web.Response(headers={"Content-Type": outcome.content_type})
        else:
            reply = json_reply(outcome, 202 if isinstance(outcome, Pending) else self.status)
        if call.save_as:
            reply.headers["Content-Disposition"] = f'attachment; filename="{call.save_as}"'
        if call.cookie is not None:
            secure = caller.is_secure(request, call.services.settings)
            tokens.set_cookies(request, reply, call.token, call.cookie, secure=secure)
        if isinstance(outcome, Document):
            if not isinstance(outcome.body, bytes):
                return await stream(request, reply, outcome.body)
            reply.body = outcome.body
        return reply

    async def _authorize(self, request: web.Request) -> Call:
        services = request.app[SERVICES]
        settings = services.settings
        if self.method != "GET":
            caller.check_origin(request, settings)
        call = Call(services, request, caller.client_address(request, settings), None)
        if self.access != "admin":
            call.visitor, call.token = await tokens.identify(request, services.players)
        await services.limits.take(REQUESTS, call.who)
        if self.access == "admin":
            caller.require_admin(request, settings)
        elif self.access == "player" and call.visitor is None:
            raise caller.unknown_player()
        return call

    async def _read(self, request: web.Request, name: str, kind: Any) -> Any:
        try:
            if name == "body":
                body = await self._body(request)
                value = msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf") or b"{}", type=kind)
                _require_storable(*msgspec.structs.astuple(value))
                return value
            if name == "query":
                _require_storable(*request.query.values())
                return read_query(request.query, kind)
            _require_storable(request.match_info[name])
            return read_parameter(name, request.match_info[name], kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Refusal("bad_request", f"The {name} cannot be read: {error}") from None

    async def _body(self, request: web.Request) -> bytes:
        body = b""
        size = request.content_length or 0
        while size <= self.max_body:
            try:
                piece = await request.content.readany()
            except (web.RequestPayloadError, ConnectionError) as error:
                raise Refusal("bad_request", f"The body cannot be read: {error}") from None
            if not piece:
                return body
            body += piece
            size = len(body)
        text = f"The body may be at most {self.max_body // 1024} KiB."
        raise web.HTTPRequestEntityTooLarge(self.max_body, size, text=text)


class Routes(list[Route]):
    def route(
        self,
        method: str,
        path: str,
        access: Access = "anyone",
        *,
        status: int = 200,
        max_body: int = MAX_FRAME_BYTES,
        refuses: tuple[int, ...] = (),
    ) -> Callable[[H], H]:
        def add(handler: H) -> H:
            hints = get_type_hints(handler, include_extras=True)
            takes = {name: hints[name] for name in list(inspect.signature(handler).parameters)[1:]}
            gives = hints["return"]
            self.append(
                Route(
                    method, PREFIX + path, handler, access, status, max_body, takes, gives, refuses
                )
            )
            return handler

        return add


def _require_storable(*values: object) -> None:
    """No database takes a stray surrogate, and PostgreSQL takes no NUL."""
    for value in values:
        if isinstance(value, str) and b"\0" in value.encode():
            raise UnicodeError("it holds the character NUL")
