"""The host's routes. Each needs the admin token."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from foighne.protocol.admin import (
    AdminStats,
    DaySeries,
    Online,
    PlayerChange,
    PlayerPage,
    PlayerRow,
    RacePage,
    ResultPage,
    ResultRow,
    Tally,
)
from foighne.protocol.views import Draw
from foighne_server.store.admin.player_list import Sort
from foighne_server.store.history import Show
from foighne_server.web.api import Call, Document, Routes
from foighne_server.web.queries import Cursor, Dates, Limit, Offset
from foighne_server.web.spreadsheets import CSV, Sheet, as_text, local_time

_TALLIES = [f"draw{draw}_{figure}" for draw in (1, 3) for figure in Tally.__struct_fields__]

routes = Routes()


class OnlineQuery(Struct):
    limit: Limit = 50
    offset: Offset = 0


class RaceQuery(Struct):
    limit: Annotated[int, Meta(ge=1, le=50)] = 20
    offset: Offset = 0


class Search(Dates):
    q: Annotated[str, Meta(max_length=100, description="Part of a name, or an id.")] = ""


class PlayerQuery(Search):
    sort: Sort = "name"
    limit: Limit = 50
    offset: Offset = 0


class ResultQuery(Dates):
    show: Show = "all"
    player: str | None = None
    draw: Draw | None = None
    cursor: Cursor | None = None
    limit: Limit = 50


@routes.route("GET", "/admin/stats", "admin")
async def admin_stats(call: Call, query: Dates) -> AdminStats:
    """Totals for each draw mode, and how many players are online."""
    return await call.services.admin.stats(query.span(call.zone))


@routes.route("GET", "/admin/online", "admin")
async def list_online(call: Call, query: OnlineQuery) -> Online:
    """The players who are connected now."""
    return await call.services.admin.online(query.limit, query.offset)


@routes.route("GET", "/admin/days", "admin")
async def list_days(call: Call, query: Dates) -> DaySeries:
    """A row for each day: by default, from the first game to today."""
    return await call.services.admin.days(query.first, query.last)


@routes.route("GET", "/admin/days.csv", "admin")
async def days_sheet(call: Call, query: Dates) -> Annotated[Document, CSV]:
    """A row for each day, for a spreadsheet."""
    sheet = Sheet("day", "players", *_TALLIES)
    for row in (await list_days(call, query)).days:
        sheet.add(row.day, row.players, *astuple(row.draw1), *astuple(row.draw3))
    call.save_as = "foighne-days.csv"
    return sheet.document()


@routes.route("GET", "/admin/players", "admin")
async def list_players(call: Call, query: PlayerQuery) -> PlayerPage:
    """Every player or, given dates, those who played then, with their figures for those days."""
    span = query.span(call.zone)
    return await call.services.admin.players(span, query.q, query.sort, query.limit, query.offset)


@routes.route("GET", "/admin/players.csv", "admin")
async def players_sheet(call: Call, query: Search) -> Annotated[Document, CSV]:
    """The same players, all of them and by name, for a spreadsheet."""
    sheet = Sheet("id", "name", "listed", "hidden", "created_at", "last_played", *_TALLIES, "bot")
    players = call.services.admin.all_players(query.span(call.zone), query.q)

    def cells(row: PlayerRow) -> tuple[object, ...]:
        times = (local_time(at, call.zone) for at in (row.created_at, row.last_played))
        tallies = astuple(row.draw1) + astuple(row.draw3)
        who = as_text(row.id), as_text(row.name)
        return *who, row.listed, row.hidden, *times, *tallies, row.bot

    call.save_as = "foighne-players.csv"
    return sheet.streamed(cells(row) async for row in players)


@routes.route("PATCH", "/admin/players/{player}", "admin")
async def change_player(call: Call, player: str, body: PlayerChange) -> PlayerRow:
    """Renames a player, locks their name, hides them from the boards, or marks them as a bot."""
    await call.services.players.change(
        player,
        body.name,
        {"hidden": body.hidden, "bot": body.bot, "name_locked": body.name_locked},
        in_past_races=True,
        despite_lock=True,
    )
    return await call.services.admin.player(player)


@routes.route("DELETE", "/admin/players/{player}", "admin")
async def erase_player(call: Call, player: str) -> None:
    """Erases a player and everything of theirs, for good."""
    found = await call.services.admin.player(player)
    await call.services.erasure.erase(found.id)


@routes.route("GET", "/admin/results", "admin")
async def list_results(call: Call, query: ResultQuery) -> ResultPage:
    """Closed games that were played in, newest first."""
    return await call.services.admin.results(
        query.show, query.player, query.draw, query.span(call.zone), query.cursor, query.limit
    )


@routes.route("POST", "/admin/results/{game}/release", "admin")
async def release_result(call: Call, game: str) -> ResultRow:
    """Lets a win that was held for its speed onto the boards."""
    return await call.services.admin.mark(game, "held", on=False)


@routes.route("POST", "/admin/results/{game}/hold", "admin")
async def hold_result(call: Call, game: str) -> ResultRow:
    """Undoes a release."""
    return await call.services.admin.mark(game, "held", on=True)


@routes.route("POST", "/admin/results/{game}/void", "admin")
async def void_result(call: Call, game: str) -> ResultRow:
    """Makes a win count as played but not won, and takes it off the boards."""
    return await call.services.admin.mark(game, "voided", on=True)


@routes.route("POST", "/admin/results/{game}/restore", "admin")
async def restore_result(call: Call, game: str) -> ResultRow:
    """Undoes a void."""
    return await call.services.admin.mark(game, "voided", on=False)


@routes.route("GET", "/admin/races", "admin")
async def list_races(call: Call, query: RaceQuery) -> RacePage:
    """Races that have been run, newest first, with their standings."""
    return await call.services.admin.races(query.limit, query.offset)
