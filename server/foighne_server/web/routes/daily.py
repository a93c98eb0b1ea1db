"""The daily deal's calendar."""

from typing import Annotated

from msgspec import Meta, Struct

from foighne.protocol.boards import Calendar
from foighne_server.web.api import Call, Routes

routes = Routes()

Month = Annotated[
    str, Meta(pattern=r"^[0-9]{4}-(0[1-9]|1[0-2])$", max_length=7, examples=["2026-03"])
]


class CalendarQuery(Struct):
    month: Month | None = None


@routes.route("GET", "/daily")
async def daily_calendar(call: Call, query: CalendarQuery) -> Calendar:
    """A month of daily deals, this one by default, with the player's attempts and streaks."""
    return await call.services.daily.calendar(call.player_id, query.month)
