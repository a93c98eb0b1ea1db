"""QR codes of links to this server's pages."""

import io

import segno

from foighne_server.pacing import in_turn
from foighne_server.web import caller
from foighne_server.web.api import Call, Document

SVG = "image/svg+xml"


async def qr_code(call: Call, path: str) -> Document:
    """A QR code of the link to this path, as SVG."""
    link = caller.site_url(call.request, call.services.settings) + path
    return await in_turn(lambda: _draw(link))


def _draw(link: str) -> Document:
    image = io.BytesIO()
    code = segno.make_qr(link.encode(errors="replace"))
    code.save(image, kind="svg", light="white", omitsize=True, xmldecl=False)
    return Document(SVG, image.getvalue())
