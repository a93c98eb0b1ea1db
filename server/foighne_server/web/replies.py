"""What every reply has in common: security headers, and errors as JSON."""

import math

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from msgspec import json

from foighne.protocol.errors import Code, ErrorBody, Refusal

STATUS: dict[Code, int] = {
    "bad_request": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "stale": 409,
    "game_over": 409,
    "limit_reached": 409,
    "illegal_move": 422,
    "rate_limited": 429,
    "unavailable": 503,
}
NOTHING_HERE = "There is nothing at this address. The game is at /, and its API under /api/v1."
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "Foighne",
}


def json_reply(body: object, status: int = 200) -> web.Response:
    return web.Response(body=json.encode(body), status=status, content_type="application/json")


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    if response.status == 101:
        # A WebSocket has no use for these headers, and would keep them in memory while it lives.
        return
    response.headers.update(SECURITY_HEADERS)
    response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")


@web.middleware
async def errors_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Refusal as refusal:
        # One that a task raised is in a cycle with its frames, which may hold a long game.
        return _refused(refusal.with_traceback(None))
    except web.HTTPClientError as error:
        code: Code = "not_found" if error.status == 404 else "bad_request"
        reply = json_reply(ErrorBody(code, _message(request, error)), error.status)
        if hdrs.ALLOW in error.headers:
            reply.headers[hdrs.ALLOW] = error.headers[hdrs.ALLOW]
        return reply


def _message(request: web.Request, error: web.HTTPClientError) -> str:
    if isinstance(error, web.HTTPMethodNotAllowed):
        return f"This address takes {', '.join(sorted(error.allowed_methods))}, not {error.method}."
    if error is request.match_info.http_exception:
        return NOTHING_HERE
    return error.text or error.reason


def _refused(refusal: Refusal) -> web.Response:
    body = ErrorBody(refusal.code, refusal.message, refusal.reason, refusal.retry_after_ms)
    reply = json_reply(body, STATUS[refusal.code])
    if refusal.code == "unauthorized":
        reply.headers[hdrs.WWW_AUTHENTICATE] = "Bearer"
    if refusal.retry_after_ms:
        reply.headers[hdrs.RETRY_AFTER] = str(math.ceil(refusal.retry_after_ms / 1000))
    return reply
