"""The leaderboards. With a player's token, each gives that player's own place too."""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct

from foighne.protocol.boards import Board
from foighne.protocol.limits import MAX_PAGE_SIZE
from foighne.protocol.views import Draw
from foighne_server.play.boards import By
from foighne_server.play.games.parse import read_seed
from foighne_server.service.boards import Period
from foighne_server.store.boards.pages import PageRequest
from foighne_server.web.api import Call, Routes
from foighne_server.web.queries import Dates, Offset

routes = Routes()

Rows = Annotated[
    int, Meta(ge=0, le=MAX_PAGE_SIZE, description="With 0, just `me` and `total` are given.")
]


class BoardQuery(Struct):
    by: By = "time"
    limit: Rows = 50
    offset: Offset = 0


class ModeQuery(Dates):
    by: By = "time"
    period: Period = "all"
    limit: Rows = 50
    offset: Offset = 0


@routes.route("GET", "/leaderboards/{draw}")
async def mode_board(call: Call, draw: Draw, query: ModeQuery) -> Board:
    """A draw mode's board, of wins on secret deals.

    `from` or `to` takes the place of `period`. Weeks begin on Monday.
    """
    boards, request = call.services.boards, _page_request(call, query)
    if query.first or query.last:
        return await boards.of_range(draw, query.first, query.last, request, call.who)
    return await boards.of_period(draw, query.period, request)


@routes.route("GET", "/deals/{seed}/leaderboard/{draw}")
async def deal_board(call: Call, seed: str, draw: Draw, query: BoardQuery) -> Board:
    """A deal's own board, of wins by players who chose its seed."""
    return await call.services.boards.of_deal(draw, read_seed(seed), _page_request(call, query))


@routes.route("GET", "/daily/{day}/leaderboard/{draw}")
async def daily_board(call: Call, day: date, draw: Draw, query: BoardQuery) -> Board:
    """A daily deal's board: first attempts, won that day. `game` is null until the day is over."""
    return await call.services.boards.of_daily(draw, day, _page_request(call, query))


def _page_request(call: Call, query: BoardQuery | ModeQuery) -> PageRequest:
    return PageRequest(query.by, query.limit, query.offset, call.player_id)
