"""The daily deal's calendar."""

from msgspec import Struct

from foighne.protocol.boards import Calendar
from foighne_server.web.api import Call, Routes
from foighne_server.web.queries import Month

routes = Routes()


class CalendarQuery(Struct):
    month: Month | None = None


@routes.route("GET", "/daily")
async def daily_calendar(call: Call, query: CalendarQuery) -> Calendar:
    """A month of daily deals, this one by default, with the player's attempts and streaks."""
    return await call.services.daily.calendar(call.player_id, query.month)
