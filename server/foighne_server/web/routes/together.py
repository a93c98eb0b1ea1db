"""The daily deal's calendar, and races as anyone with the link may see them."""

import io
from typing import Annotated

import segno
from msgspec import Meta, Struct

from foighne.protocol.boards import Calendar
from foighne.protocol.players import MyRaces
from foighne.protocol.views import RaceView
from foighne_server.web import caller
from foighne_server.web.api import Call, Document, Routes

routes = Routes()

Month = Annotated[
    str, Meta(pattern=r"^[0-9]{4}-(0[1-9]|1[0-2])$", max_length=7, examples=["2026-03"])
]


class CalendarQuery(Struct):
    month: Month | None = None


@routes.route("GET", "/daily")
async def daily_calendar(call: Call, query: CalendarQuery) -> Calendar:
    """A month of daily deals, this one by default, with the player's attempts and streaks."""
    return await call.services.dailies.calendar(call.player_id, query.month)


@routes.route("GET", "/me/races", "player")
async def my_races(call: Call) -> MyRaces:
    """The ten newest unfinished races that the player is in, to race or to watch."""
    return MyRaces(await call.services.races.attended(call.player.id))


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
