"""Races, as anyone with the link may see them."""

import io
from typing import Annotated

import segno

from foighne.protocol.players import MyRaces
from foighne.protocol.views import RaceView
from foighne_server.web import caller
from foighne_server.web.api import Call, Document, Routes

routes = Routes()


@routes.route("GET", "/me/races", "player")
async def my_races(call: Call) -> MyRaces:
    """The ten newest unfinished races that the player races in, watches or is invited to."""
    return await call.services.races.unfinished_of(call.player.id)


@routes.route("GET", "/races/{race}")
async def look_at_race(call: Call, race: str) -> RaceView:
    """A race, by its id or its code."""
    return await call.services.races.look_at(race, call.player_id)


@routes.route("GET", "/races/{race}/qr.svg")
async def race_qr_code(call: Call, race: str) -> Annotated[Document, "image/svg+xml"]:
    """A QR code of the race's link."""
    found = await call.services.races.look_at(race, None)
    settings = call.services.settings
    scheme = "https" if caller.is_secure(call.request, settings) else "http"
    base = settings.public_url or f"{scheme}://{call.request.host[:255]}"
    image = io.BytesIO()
    code = segno.make_qr(f"{base}/race/{found.id}".encode(errors="replace"))
    code.save(image, kind="svg", light="white", omitsize=True, xmldecl=False)
    return Document("image/svg+xml", image.getvalue())
