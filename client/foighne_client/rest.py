"""How the client calls a REST route."""

import asyncio
import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from types import NoneType
from urllib.error import HTTPError, URLError
from urllib.parse import quote
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

import msgspec

from foighne_client.address import Address
from foighne_client.wire import Model, Unreachable, http_failure, read

TIMEOUT = 10
MAX_ANSWER_BYTES = 4 * 1024 * 1024
DOWNLOAD_BYTES = 64 * 1024


class _NoRedirects(HTTPRedirectHandler):
    """Following a redirect would hand the token to another host, and turn a POST into a GET."""

    def redirect_request(self, *redirect: object, **named: object) -> None:
        return None


class SignedIn:
    """A base for the classes whose methods call routes as one player."""

    def __init__(self, address: Address, token: str) -> None:
        self._address = address
        self.token = token

    async def _call(
        self, route: str, model: type[Model], body: msgspec.Struct | None = None
    ) -> Model:
        return await call(self._address, route, model, token=self.token, body=body)

    async def _download(self, route: str, file: str | os.PathLike[str]) -> None:
        await download(self._address, route, Path(file), token=self.token)


def path(*parts: str) -> str:
    """A route's path. Whatever a part holds, it stays one segment."""
    return "".join(f"/{quote(part, safe='')}" for part in parts)


async def call(
    address: Address,
    route: str,
    model: type[Model],
    *,
    token: str | None = None,
    body: msgspec.Struct | None = None,
) -> Model:
    """Calls a route, such as `GET /me`. Raises Refusal or Unreachable."""
    request = _request(address, route, token)
    if body is not None:
        request.add_header("Content-Type", "application/json")
        request.data = msgspec.json.encode(body)
    answer = await asyncio.to_thread(_fetch, request, address.is_local)
    return read(b"null" if model is NoneType and not answer else answer, model)


async def download(address: Address, route: str, target: Path, *, token: str) -> None:
    """Saves a route's answer as it arrives. `target` is replaced only once all of it has come."""
    request, stopped = _request(address, route, token), threading.Event()
    try:
        await asyncio.to_thread(_save, request, address.is_local, target, stopped)
    finally:
        # Cancelling the caller does not stop a thread.
        stopped.set()


def _fetch(request: Request, direct: bool) -> bytes:
    with _open(request, direct) as response:
        return _read(response, MAX_ANSWER_BYTES)


def _save(request: Request, direct: bool, target: Path, stopped: threading.Event) -> None:
    partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    try:
        with partial.open("wb") as file, _open(request, direct) as response:
            while piece := _read(response, DOWNLOAD_BYTES):
                if stopped.is_set():
                    return
                file.write(piece)
            # A read by size does not complain of an answer that is short of its Content-Length.
            if response.length:
                raise Unreachable("its answer was cut short")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _request(address: Address, route: str, token: str | None) -> Request:
    method, path = route.split()
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return Request(address.api + path, headers=headers, method=method)


def _open(request: Request, direct: bool) -> HTTPResponse:
    opener = build_opener(ProxyHandler({} if direct else None), _NoRedirects)
    with _as_unreachable():
        try:
            response: HTTPResponse = opener.open(request, timeout=TIMEOUT)
            return response
        except HTTPError as error:
            with error:
                answer = error.read(MAX_ANSWER_BYTES)
            location = error.headers["Location"]
            status = error.code
    raise http_failure(status, answer, location)


def _read(response: HTTPResponse, size: int) -> bytes:
    with _as_unreachable():
        return response.read(size)


@contextmanager
def _as_unreachable() -> Iterator[None]:
    try:
        yield
    except (OSError, HTTPException) as error:
        cause = error.reason if isinstance(error, URLError) else error
        raise Unreachable(str(cause) or type(cause).__name__) from error
