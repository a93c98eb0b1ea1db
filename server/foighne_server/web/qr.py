"""QR codes of links to this server's pages."""

import io

import segno

from foighne_server.pacing import in_turn
from foighne_server.web import caller
from foighne_server.web.api import Call, Document

SVG = "image/svg+xml"


async def qr_code(call: Call, path: str) -> Document:
    """The link has the server's public address or, failing that, the one that the caller used."""
    settings = call.services.settings
    scheme = "https" if caller.is_secure(call.request, settings) else "http"
    base = settings.public_url or f"{scheme}://{call.request.host[:255]}"
    return await in_turn(lambda: _draw(f"{base}{path}"))


def _draw(link: str) -> Document:
    image = io.BytesIO()
    code = segno.make_qr(link.encode(errors="replace"))
    code.save(image, kind="svg", light="white", omitsize=True, xmldecl=False)
    return Document(SVG, image.getvalue())
