"""The leaderboards. With a player's token, each gives that player's own place too."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct

from foighne.protocol.boards import Board
from foighne.protocol.limits import MAX_PAGE_SIZE
from foighne.protocol.views import Draw
from foighne_server.play.boards import Audience, By
from foighne_server.play.games.parse import read_seed
from foighne_server.service.boards import Period
from foighne_server.store.boards.pages import PageRequest
from foighne_server.web.api import Call, Routes
from foighne_server.web.queries import Dates, Month, Offset

routes = Routes()

Rows = Annotated[
    int, Meta(ge=0, le=MAX_PAGE_SIZE, description="With 0, just `me` and `total` are given.")
]
InGroup = Annotated[
    str | None,
    Meta(description="Ranks one of the player's groups, with members who are off the boards."),
]
OfBots = Annotated[bool, Meta(description="Ranks bots in place of people.")]


class PageQuery(Struct):
    limit: Rows = 50
    offset: Offset = 0
    group: InGroup = None
    bots: OfBots = False


class BoardQuery(PageQuery):
    by: By = "time"


class ModeQuery(Dates):
    by: Literal["time", "wins", "rating"] = "time"
    period: Period = "all"
    limit: Rows = 50
    offset: Offset = 0
    group: InGroup = None
    bots: OfBots = False


@routes.route("GET", "/leaderboards/{draw}")
async def mode_board(call: Call, draw: Draw, query: ModeQuery) -> Board:
    """A draw mode's board, of wins on secret deals.

    `from` or `to` takes the place of `period`. Weeks begin on Monday. With `by=rating` it is the
    board of duels, which is of ratings as they are now, whatever the period or dates.
    """
    boards, request = call.services.boards, _page_request(call, query)
    if query.by == "rating":
        return await boards.of_rating(draw, request, call.who)
    if query.first or query.last:
        return await boards.of_range(draw, query.first, query.last, request, call.who)
    return await boards.of_period(draw, query.period, request)


@routes.route("GET", "/deals/{seed}/leaderboard/{draw}")
async def deal_board(call: Call, seed: str, draw: Draw, query: BoardQuery) -> Board:
    """A deal's own board, of wins by players who chose its seed, or made while it was secret."""
    return await call.services.boards.of_deal(draw, read_seed(seed), _page_request(call, query))


@routes.route("GET", "/daily/{day}/leaderboard/{draw}")
async def daily_board(call: Call, day: date, draw: Draw, query: BoardQuery) -> Board:
    """A daily deal's board: first attempts, won that day. `game` is null until the day is over."""
    return await call.services.boards.of_daily(draw, day, _page_request(call, query))


@routes.route("GET", "/daily/months/{month}/leaderboard/{draw}")
async def month_board(call: Call, month: Month, draw: Draw, query: PageQuery) -> Board:
    """A month's table of the daily deal: by days won at the first attempt, and then by time.

    An entry's `wins` are its days, and its `time_ms` and `moves` are their totals.
    """
    audience = Audience(query.group, query.bots)
    request = PageRequest("wins", query.limit, query.offset, call.player_id, audience)
    return await call.services.boards.of_month(draw, month, request, call.who)


def _page_request(call: Call, query: BoardQuery | ModeQuery) -> PageRequest:
    by: By = "wins" if query.by == "wins" else "time"
    audience = Audience(query.group, query.bots)
    return PageRequest(by, query.limit, query.offset, call.player_id, audience)
