"""The OpenAPI document, made from the route table and the models that the routes use."""

import inspect
from collections.abc import Iterable
from functools import cache
from http import HTTPStatus
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

import msgspec

from foighne.protocol.commands import AnyCommand
from foighne.protocol.errors import ErrorBody
from foighne.protocol.frames import AnyFrame
from foighne.protocol.games import Pending
from foighne.protocol.site import Health
from foighne_server.web.api import JSON, PREFIX, Access, Call, Document, Route, Routes
from foighne_server.web.caller import COOKIE
from foighne_server.web.parameters import when_given

Json = dict[str, Any]

_SCHEMES = {
    "cookie": {"type": "apiKey", "in": "cookie", "name": COOKIE},
    "token": {"type": "http", "scheme": "bearer", "description": "A player's token."},
    "admin": {"type": "http", "scheme": "bearer", "description": "FOIGHNE_ADMIN_TOKEN."},
}
_SECURITY: dict[Access, list[Json]] = {
    "anyone": [{}, {"token": []}, {"cookie": []}],
    "player": [{"token": []}, {"cookie": []}],
    "admin": [{"admin": []}],
}
_SOCKET = """The handshake of the WebSocket on which games are played.

Each text frame is JSON. A client sends what `x-commands` describes, and gets `x-frames`.
"""


def describing(table: list[Route], version: str) -> list[Route]:
    """The routes, and one more that describes them all."""
    own = Routes()

    @cache
    def encoded() -> bytes:
        return msgspec.json.encode(document([*table, *own], version))

    @own.route("GET", "/openapi.json")
    async def openapi(_call: Call) -> Annotated[Document, JSON]:
        """This document."""
        return Document(JSON, encoded())

    return [*table, *own]


def document(table: list[Route], version: str) -> Json:
    schemas = _Schemas()
    paths = _outside_the_table(schemas)
    for route in table:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Foighne", "version": version, "summary": "Klondike solitaire."},
        "paths": paths,
        "components": {"schemas": schemas.fill(), "securitySchemes": _SCHEMES},
    }


class _Schemas:
    """Hands out empty schemas, then fills them in one call so that they share their components."""

    def __init__(self) -> None:
        self._wanted: list[tuple[Any, Json]] = []

    def of(self, kind: Any) -> Json:
        schema: Json = {}
        self._wanted.append((kind, schema))
        return schema

    def fill(self) -> Json:
        kinds = [kind for kind, _ in self._wanted]
        made, components = msgspec.json.schema_components(
            kinds, ref_template="#/components/schemas/{name}"
        )
        for (_, schema), filled in zip(self._wanted, made, strict=True):
            schema.update(filled)
        return components


def _operation(route: Route, schemas: _Schemas) -> Json:
    operation = {
        **_heading(route.handler.__name__, inspect.getdoc(route.handler) or "", route.access),
        "tags": [route.handler.__module__.rpartition(".")[2]],
        "parameters": list(_parameters(route, schemas)),
        "responses": _success(route, schemas) | _errors(_refusals(route), schemas),
    }
    if body := route.takes.get("body"):
        required = any(field.required for field in msgspec.structs.fields(body))
        operation["requestBody"] = {"required": required, **_content(JSON, schemas.of(body))}
    return operation


def _heading(name: str, text: str, access: Access) -> Json:
    summary, _, more = text.strip().partition("\n\n")
    heading = {"operationId": name, "summary": summary, "security": _SECURITY[access]}
    return heading | {"description": more} if more else heading


def _parameters(route: Route, schemas: _Schemas) -> Iterable[Json]:
    for name, kind in route.takes.items():
        if name == "query":
            for field in msgspec.structs.fields(kind):
                schema = schemas.of(when_given(field.type))
                if field.default not in (None, ""):
                    schema["default"] = field.default
                yield {"name": field.encode_name, "in": "query", "schema": schema}
        elif name != "body":
            yield {"name": name, "in": "path", "required": True, "schema": schemas.of(kind)}


def _success(route: Route, schemas: _Schemas) -> Json:
    if route.gives is NoneType:
        return _response(204)
    if Pending in get_args(route.gives):
        ready, pending = (_content(JSON, schemas.of(kind)) for kind in get_args(route.gives))
        return _response(route.status, ready) | _response(202, pending)
    gives = get_args(route.gives)[1] if get_origin(route.gives) is Annotated else route.gives
    content = _content(gives, {}) if isinstance(gives, str) else _content(JSON, schemas.of(gives))
    return _response(route.status, content)


def _refusals(route: Route) -> set[int]:
    statuses = {429, 503, *route.refuses}
    if route.takes:
        statuses.add(400)
    if route.access != "anyone":
        statuses.add(401)
    if route.method != "GET":
        statuses.add(403)
    if "{" in route.path:
        statuses.add(404)
    if "body" in route.takes:
        statuses.add(413)
    return statuses


def _errors(statuses: set[int], schemas: _Schemas) -> Json:
    """Includes a `default` response, since a later version may add statuses."""
    error = _content(JSON, schemas.of(ErrorBody))
    known = {str(n): {"description": HTTPStatus(n).phrase, **error} for n in sorted(statuses)}
    return known | {"default": {"description": "Any other refusal", **error}}


def _outside_the_table(schemas: _Schemas) -> dict[str, Json]:
    socket = _heading("connect", _SOCKET, "player") | {
        "responses": _response(101) | _errors({400, 401, 403, 429, 503}, schemas),
        "x-commands": schemas.of(AnyCommand),
        "x-frames": schemas.of(AnyFrame),
    }
    health = _heading("health", "Whether the server can play.", "anyone") | {
        "responses": _response(200, _content(JSON, schemas.of(Health))) | _errors({503}, schemas),
    }
    metrics = _heading("metrics", "This process's figures, as Prometheus text.", "admin") | {
        "responses": _response(200, _content("text/plain", {})) | _errors({401}, schemas),
    }
    described = {f"{PREFIX}/ws": socket, "/healthz": health, "/metrics": metrics}
    return {path: {"get": {**get, "tags": ["site"]}} for path, get in described.items()}


def _response(status: int, content: Json | None = None) -> Json:
    return {str(status): {"description": HTTPStatus(status).phrase, **(content or {})}}


def _content(media_type: str, schema: Json) -> Json:
    return {"content": {media_type: {"schema": schema}}}
