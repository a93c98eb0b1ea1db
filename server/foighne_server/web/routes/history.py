"""The records of closed games, and a player's history."""

from typing import Annotated

from msgspec import Struct

from foighne.protocol.games import ClosedGame, GamePage, GameProgress, GameTables
from foighne.protocol.players import Progress
from foighne.protocol.views import Draw
from foighne_server.web.api import Call, Document, Routes
from foighne_server.web.json_lists import listing
from foighne_server.web.queries import Cursor, Limit

routes = Routes()


class HistoryQuery(Struct):
    cursor: Cursor | None = None
    limit: Limit = 20
    draw: Draw | None = None


@routes.route("GET", "/games/{id}")
async def game_record(call: Call, id: str) -> ClosedGame:  # noqa: A002 (the path's own name)
    """The record of a closed game whose seed is no longer secret."""
    return await call.services.history.record(id, call.who)


@routes.route("GET", "/games/{id}/tables")
async def game_tables(call: Call, id: str) -> Annotated[Document, GameTables]:  # noqa: A002
    """A closed game's position at the deal and after each move."""
    return listing(GameTables([]), {"tables": await call.services.history.tables(id, call.who)})


@routes.route("GET", "/games/{id}/progress")
async def game_progress(call: Call, id: str) -> GameProgress:  # noqa: A002
    """How many cards a closed game had home at each moment of its ranked time."""
    return await call.services.history.game_progress(id, call.who)


@routes.route("GET", "/me/games", "player")
async def my_games(call: Call, query: HistoryQuery) -> GamePage:
    """The games that the player has made a move in, newest first."""
    return await call.services.history.page(call.player.id, query.draw, query.cursor, query.limit)


@routes.route("GET", "/me/progress/{draw}", "player")
async def my_progress(call: Call, draw: Draw) -> Progress:
    """The player's recent results by day, and winning times, for plots."""
    return await call.services.history.progress(call.player.id, draw)
