"""The few REST calls that the client makes."""

import asyncio
from http.client import HTTPException, HTTPResponse
from urllib.error import HTTPError, URLError
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

import msgspec

from foighne_client.address import Address
from foighne_client.wire import Model, Unreachable, http_failure, read

TIMEOUT = 10
MAX_ANSWER_BYTES = 4 * 1024 * 1024


class _NoRedirects(HTTPRedirectHandler):
    """Following a redirect would hand the token to another host, and turn a POST into a GET."""

    def redirect_request(self, *redirect: object, **named: object) -> None:
        return None


async def call(
    address: Address,
    route: str,
    model: type[Model],
    *,
    token: str | None = None,
    body: msgspec.Struct | None = None,
) -> Model:
    """Calls a route, such as `GET /me`. Raises Refusal or Unreachable."""
    method, path = route.split()
    request = Request(address.api + path, method=method)
    if token:
        request.add_header("Authorization", f"Bearer {token}")
    if body is not None:
        request.add_header("Content-Type", "application/json")
        request.data = msgspec.json.encode(body)
    return read(await asyncio.to_thread(_fetch, request, address.is_local), model)


def _fetch(request: Request, direct: bool) -> bytes:
    opener = build_opener(ProxyHandler({} if direct else None), _NoRedirects)
    try:
        try:
            response: HTTPResponse = opener.open(request, timeout=TIMEOUT)
            with response:
                return response.read(MAX_ANSWER_BYTES)
        except HTTPError as error:
            with error:
                answer = error.read(MAX_ANSWER_BYTES)
            failure = http_failure(error.code, answer, error.headers["Location"])
    except (OSError, HTTPException) as error:
        cause = error.reason if isinstance(error, URLError) else error
        raise Unreachable(str(cause) or type(cause).__name__) from error
    raise failure
