"""The web client's files, read once and served from memory.

One hash of them all is the client's version, by which a cached page knows that it is out of date.
"""

import asyncio
import gzip
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from importlib.resources import files
from pathlib import Path, PurePosixPath

import brotli
from aiohttp import hdrs, web
from msgspec import json

from foighne_server.web.replies import NOTHING_HERE

PAGES = (
    "/", "/deal/{seed:.*}", "/help", "/stats", "/leaderboard", "/replay/{game}", "/admin",
    "/account", "/daily", "/race", "/race/{race}",
)  # fmt: skip

# Our own list, since Windows takes these from a registry that often calls JavaScript plain text.
_TEXT = "; charset=utf-8"
_TYPES = {
    ".html": "text/html" + _TEXT,
    ".js": "text/javascript" + _TEXT,
    ".mjs": "text/javascript" + _TEXT,
    ".css": "text/css" + _TEXT,
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
}
_SQUEEZERS: dict[str, Callable[[bytes], bytes]] = {
    # The best setting takes seconds on the large files, and those are loaded late anyway.
    "br": lambda body: brotli.compress(body, quality=11 if len(body) < 30_000 else 7),
    "gzip": gzip.compress,
}


@dataclass
class File:
    content_type: str
    body: bytes
    squeezed: dict[str, bytes] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.etag = f'W/"{sha256(self.body).hexdigest()[:20]}"'


class StaticFiles:
    def __init__(self) -> None:
        sources = dict(_read_client())
        sources["rules.json"] = json.encode(dict(_read_rules()))
        self.version = sha256(json.encode(sources)).hexdigest()[:16]
        for name in sources.keys() & {"index.html", "sw.js"}:
            sources[name] = sources[name].replace(b"__VERSION__", self.version.encode())
        urls = [f"/static/{name}" for name in sources]
        sources["assets.json"] = json.encode({"version": self.version, "files": urls})
        self._files = {
            name: File(_TYPES.get(PurePosixPath(name).suffix, "text/plain" + _TEXT), body)
            for name, body in sources.items()
        }

    def routes(self) -> list[web.RouteDef]:
        return [
            *(web.get(page, self._page) for page in PAGES),
            web.get("/sw.js", self._service_worker),
            web.get("/static/{name:.*}", self._named),
            web.get("/{lost:(?!api/).*}", self._lost),
        ]

    async def _lost(self, request: web.Request) -> web.Response:
        """A person who mistypes an address gets the page, which says so in their language."""
        if "text/html" not in request.headers.get(hdrs.ACCEPT, ""):
            raise web.HTTPNotFound(text=NOTHING_HERE)
        page = self._files["index.html"]
        return web.Response(status=404, body=page.body, headers={"Content-Type": page.content_type})

    async def _page(self, request: web.Request) -> web.Response:
        return await self._serve(request, "index.html")

    async def _service_worker(self, request: web.Request) -> web.Response:
        return await self._serve(request, "sw.js")

    async def _named(self, request: web.Request) -> web.Response:
        return await self._serve(request, request.match_info["name"])

    async def _serve(self, request: web.Request, name: str) -> web.Response:
        file = self._files.get(name)
        if file is None:
            raise web.HTTPNotFound(text="There is no such file.")
        headers = {
            "ETag": file.etag,
            "Cache-Control": "no-cache",
            "Vary": "Accept-Encoding",
            "Foighne-Version": self.version,
        }
        if file.etag in request.headers.get(hdrs.IF_NONE_MATCH, ""):
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = file.content_type
        offered = request.headers.get(hdrs.ACCEPT_ENCODING, "").replace(" ", "").split(",")
        accepted = {offer.partition(";")[0] for offer in offered if not offer.endswith("q=0")}
        for coding, squeeze in _SQUEEZERS.items():
            if coding in accepted:
                if coding not in file.squeezed:
                    file.squeezed[coding] = await asyncio.to_thread(squeeze, file.body)
                headers["Content-Encoding"] = coding
                return web.Response(body=file.squeezed[coding], headers=headers)
        return web.Response(body=file.body, headers=headers)


def _read_client() -> Iterator[tuple[str, bytes]]:
    # By name: the server reads the client's files, and imports none of its code.
    root = Path(str(files("foighne_client") / "web"))
    for path in sorted(root.rglob("*")):
        if path.is_file() and path.suffix not in (".ts", ".pyc"):
            yield path.relative_to(root).as_posix(), path.read_bytes()


def _read_rules() -> Iterator[tuple[str, str]]:
    for path in sorted(Path(str(files("foighne.rules"))).glob("*.py")):
        yield f"foighne/rules/{path.name}", path.read_text(encoding="utf-8")
