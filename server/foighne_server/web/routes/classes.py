"""A leader's routes for managed players and progress."""

from typing import Annotated

from foighne.protocol.classes import (
    GroupProgress,
    LoginCode,
    ManagedPlayers,
    NameList,
    NewMembers,
    NewName,
    PastedList,
)
from foighne.protocol.limits import MAX_LIST_BYTES
from foighne_server.play.classes.login_codes import LENGTH
from foighne_server.play.ids import tidy_code
from foighne_server.web.api import Call, Document, Routes
from foighne_server.web.qr import SVG, qr_code
from foighne_server.web.queries import Dates
from foighne_server.web.spreadsheets import CSV, Sheet, as_text

routes = Routes()


@routes.route("POST", "/groups/{group}/name-list", "player", max_body=MAX_LIST_BYTES)
async def read_name_list(call: Call, group: str, body: PastedList) -> NameList:
    """The names in a list as it was pasted, for the leader to check. Nobody is made."""
    return await call.services.managed.read_list(group, call.player.id, body)


@routes.route(
    "POST", "/groups/{group}/members", "player", status=201, max_body=MAX_LIST_BYTES, refuses=(409,)
)
async def create_members(call: Call, group: str, body: NewMembers) -> ManagedPlayers:
    """Makes a managed player for each name, all or none. For the leader."""
    create = call.services.managed.create
    return ManagedPlayers(await create(group, call.player.id, body.names, body.key, call.address))


@routes.route("POST", "/groups/{group}/members/{player}/login-code", "player")
async def renew_login_code(call: Call, group: str, player: str) -> LoginCode:
    """Replaces a managed player's login code, and signs them out everywhere. For the leader."""
    return LoginCode(await call.services.managed.renew_code(group, call.player.id, player))


@routes.route("PATCH", "/groups/{group}/managed-players/{player}", "player")
async def rename_managed_player(call: Call, group: str, player: str, body: NewName) -> None:
    """Renames a managed player. For the leader."""
    await call.services.managed.rename(group, call.player.id, player, body.name)


@routes.route("DELETE", "/groups/{group}/managed-players/{player}", "player")
async def erase_managed_player(call: Call, group: str, player: str) -> None:
    """Erases a managed player and everything of theirs, for good. For the leader."""
    await call.services.managed.erase(group, call.player.id, player)


@routes.route("POST", "/login-code/qr.svg", "player")
async def login_qr_code(call: Call, body: LoginCode) -> Annotated[Document, SVG]:
    """A QR code of the link that signs in with a login code. The code is not checked.

    It is posted, and the link has it after `#`, so that it is in no server's or proxy's log.
    """
    return await qr_code(call, f"/login#{tidy_code(body.login_code)[:LENGTH]}")


@routes.route("GET", "/groups/{group}/progress", "player", refuses=(403,))
async def group_progress(call: Call, group: str, query: Dates) -> GroupProgress:
    """Each member's games, wins, mean cards home and race places. For the leader."""
    return await call.services.progress_tables.of(group, call.player.id, query.span(call.zone))


@routes.route("GET", "/groups/{group}/progress.csv", "player", refuses=(403,))
async def progress_sheet(call: Call, group: str, query: Dates) -> Annotated[Document, CSV]:
    """The same rows, for a spreadsheet."""
    races = "races", "best_place", "places"
    sheet = Sheet("id", "name", "games", "wins", "mean_home", *races, "bot")
    for row in (await group_progress(call, group, query)).members:
        best = min((race.place for race in row.places), default=None)
        # Not 3/12, which a spreadsheet would turn into a date.
        places = ", ".join(f"{race.place} of {race.racers}" for race in row.places)
        who = as_text(row.id), as_text(row.name)
        sheet.add(*who, row.games, row.wins, row.mean_home, len(row.places), best, places, row.bot)
    call.save_as = "foighne-progress.csv"
    return sheet.document()
