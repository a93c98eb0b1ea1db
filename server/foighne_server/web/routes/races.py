"""Races, as anyone with the link may see them."""

from typing import Annotated

from foighne.protocol.players import MyRaces
from foighne.protocol.views import RaceView
from foighne_server.web.api import Call, Document, Routes
from foighne_server.web.qr import SVG, qr_code

routes = Routes()


@routes.route("GET", "/me/races", "player")
async def my_races(call: Call) -> MyRaces:
    """The ten newest unfinished races that the player races in, watches or is invited to."""
    return await call.services.races.unfinished_of(call.player.id)


@routes.route("GET", "/races/{race}", refuses=(403,))
async def look_at_race(call: Call, race: str) -> RaceView:
    """A race, by its id or its code. One that is for a group's members only is 403 to others."""
    return await call.services.races.look_at(race, call.player_id)


@routes.route("GET", "/races/{race}/qr.svg", refuses=(403,))
async def race_qr_code(call: Call, race: str) -> Annotated[Document, SVG]:
    """A QR code of the race's link."""
    found = await call.services.races.look_at(race, call.player_id)
    return await qr_code(call, f"/race/{found.id}")
