"""The built page's files, read once and served from memory.

One hash of them all is the client's version, by which a cached page knows that it is out of date.
"""

import asyncio
import gzip
import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from importlib.resources import files
from pathlib import Path, PurePosixPath

import brotli
from aiohttp import hdrs, web
from msgspec import json

from foighne.catalogues import Catalogue
from foighne.protocol.pages import CHALLENGE, PAGES
from foighne_server.web.languages import choose_language, read_catalogues
from foighne_server.web.previews import challenge_tags
from foighne_server.web.replies import NOTHING_HERE

# These go inside index.html, so that the first move waits for no catalogue.
FIRST_TOPICS = ("language", "shell", "table", "play", "level")

# The server reads the client's files, and imports none of its code.
_CLIENT = Path(str(files("foighne_client")))
# A page that works offline has no use for these.
_ONLINE_ONLY = (".map", "index.html", "sw.js", "licences.txt")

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
    ".map": "application/json",
}
_COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    # The best setting takes seconds on the large files, and those are loaded late anyway.
    "br": lambda body: brotli.compress(body, quality=11 if len(body) < 100_000 else 7),
    "gzip": gzip.compress,
}


@dataclass
class File:
    content_type: str
    body: bytes
    compressed: dict[str, bytes] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.etag = f'W/"{sha256(self.body).hexdigest()[:20]}"'


class StaticFiles:
    def __init__(self) -> None:
        self._catalogues = catalogues = read_catalogues()
        sources = dict(_read_client())
        sources["rules.json"] = json.encode(dict(_read_rules()))
        sources |= {f"texts/{tag}.json": json.encode(texts) for tag, texts in catalogues.items()}
        self.version = sha256(json.encode(sources)).hexdigest()[:16]
        urls = [f"/static/{name}" for name in sources if not name.endswith(_ONLINE_ONLY)]
        sources["assets.json"] = json.encode({"version": self.version, "files": urls})
        sources["sw.js"] = _fill(sources["sw.js"], {"VERSION": self.version})
        index = sources.pop("index.html")
        self._pages = {
            tag: File(_TYPES[".html"], _fill(index, self._page_values(tag, catalogues)))
            for tag in catalogues
        }
        self._files = {
            name: File(_TYPES.get(PurePosixPath(name).suffix, "text/plain" + _TEXT), body)
            for name, body in sources.items()
        }

    def _page_values(self, tag: str, catalogues: dict[str, Catalogue]) -> dict[str, str]:
        texts = catalogues[tag]
        embedded = {
            "languages": {other: catalogues[other]["language"]["name"] for other in catalogues},
            "texts": {topic: texts[topic] for topic in FIRST_TOPICS},
        }
        return {
            "VERSION": self.version,
            "LANGUAGE": tag,
            # Escaped so that no text can close its <script> element.
            "TEXTS": json.encode(embedded).decode().replace("<", r"\u003c"),
            **{f"shell.{key}": html.escape(text) for key, text in texts["shell"].items()},
        }

    def routes(self) -> list[web.RouteDef]:
        return [
            *(
                web.get(page, self._challenge if page == CHALLENGE else self._page)
                for page in PAGES
            ),
            web.get("/sw.js", self._service_worker),
            web.get("/static/{name:.*}", self._named),
            web.get("/{lost:(?!api/).*}", self._lost),
        ]

    async def _lost(self, request: web.Request) -> web.Response:
        """A person who mistypes an address gets the page, which says so in their language."""
        if "text/html" not in request.headers.get(hdrs.ACCEPT, ""):
            raise web.HTTPNotFound(text=NOTHING_HERE)
        page = self._pages[self._language_of(request)]
        return web.Response(status=404, body=page.body, headers={"Content-Type": page.content_type})

    def _language_of(self, request: web.Request) -> str:
        accepted = request.headers.get(hdrs.ACCEPT_LANGUAGE, "").split(",")
        return choose_language([request.query.get("lang", ""), *accepted], self._pages)

    async def _page(self, request: web.Request) -> web.Response:
        vary = "Accept-Encoding, Accept-Language"
        return await self._serve(request, self._pages[self._language_of(request)], vary=vary)

    async def _challenge(self, request: web.Request) -> web.Response:
        """The page with a preview in its head. It is never cached, since the name may change."""
        tag = self._language_of(request)
        page, preview = self._pages[tag], await challenge_tags(request, self._catalogues[tag])
        reply = web.Response(
            body=page.body.replace(b"</head>", f"{preview}</head>".encode(), 1),
            headers={"Content-Type": page.content_type, "Foighne-Version": self.version},
        )
        reply.enable_compression()
        return reply

    async def _service_worker(self, request: web.Request) -> web.Response:
        return await self._serve(request, self._files["sw.js"])

    async def _named(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in self._files:
            raise web.HTTPNotFound(text="There is no such file.")
        # A file in app/ is named by its contents, so it never changes.
        caching = "max-age=31536000, immutable" if name.startswith("app/") else "no-cache"
        return await self._serve(request, self._files[name], caching=caching)

    async def _serve(
        self,
        request: web.Request,
        file: File,
        caching: str = "no-cache",
        vary: str = "Accept-Encoding",
    ) -> web.Response:
        headers = {
            "ETag": file.etag,
            "Cache-Control": caching,
            "Vary": vary,
            "Foighne-Version": self.version,
        }
        if file.etag in request.headers.get(hdrs.IF_NONE_MATCH, ""):
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = file.content_type
        offered = request.headers.get(hdrs.ACCEPT_ENCODING, "").replace(" ", "").split(",")
        accepted = {offer.partition(";")[0] for offer in offered if not offer.endswith("q=0")}
        for coding, compress in _COMPRESSORS.items():
            if coding in accepted:
                if coding not in file.compressed:
                    file.compressed[coding] = await asyncio.to_thread(compress, file.body)
                headers["Content-Encoding"] = coding
                return web.Response(body=file.compressed[coding], headers=headers)
        return web.Response(body=file.body, headers=headers)


def _fill(template: bytes, values: dict[str, str]) -> bytes:
    """Replaces each __NAME__ with its value."""
    return re.sub(r"__([\w.]+?)__", lambda blank: values[blank[1]], template.decode()).encode()


def _read_client() -> Iterator[tuple[str, bytes]]:
    root = _CLIENT / "static"
    if not root.is_dir():
        raise FileNotFoundError(f"The page is not built: {root} is missing. Run `make page`.")
    for path in sorted(root.rglob("*")):
        if path.is_file():
            yield path.relative_to(root).as_posix(), path.read_bytes()


def _read_rules() -> Iterator[tuple[str, str]]:
    """The Python that the page runs, by its path there."""
    for path in sorted(Path(str(files("foighne.rules"))).glob("*.py")):
        yield f"foighne/rules/{path.name}", path.read_text(encoding="utf-8")
    for path in sorted((_CLIENT / "web" / "games" / "python").glob("*.py")):
        # MicroPython has no `typing` module of its own.
        name = path.relative_to(_CLIENT.parent).as_posix()
        yield "typing.py" if path.stem == "typing_shim" else name, path.read_text(encoding="utf-8")
