"""A player's own routes."""

from typing import Annotated

from msgspec import UNSET

from foighne.protocol.errors import Refusal
from foighne.protocol.games import Export
from foighne.protocol.players import (
    Credentials,
    DraftChoice,
    DraftCode,
    Me,
    MeChange,
    NewPlayer,
    RecoveryCode,
    Stats,
)
from foighne_server.cluster.limits import NEW_PLAYERS, RateLimit
from foighne_server.store.players import Visitor
from foighne_server.web import caller
from foighne_server.web.api import Call, Document, Routes
from foighne_server.web.json_lists import listing

CHANGES = RateLimit("changes", 30, 2_000)

routes = Routes()


@routes.route("POST", "/players", status=201)
async def create_player(call: Call, body: NewPlayer) -> Credentials:
    """Makes a guest, with a generated name unless one is given, and sets the cookie."""
    await call.services.limits.take(NEW_PLAYERS, call.address)
    credentials = await call.services.players.create(body.name, bot=body.bot)
    call.cookie = credentials.token
    return credentials


@routes.route("POST", "/players/recover", refuses=(404,))
async def recover_player(call: Call, body: RecoveryCode) -> Credentials:
    """Gives a new token, and the cookie, for the player whose recovery or login code this is.

    Case, spaces and dashes in the code do not matter. The code stays good.
    """
    credentials = await call.services.players.recover(body.code, call.address, call.player_id)
    call.cookie = credentials.token
    return credentials


@routes.route("GET", "/me", "player")
async def me(call: Call) -> Me:
    """The player. Renews the cookie."""
    if not caller.bearer_token(call.request):
        call.cookie = call.token
    return _me(call.player)


@routes.route("PATCH", "/me", "player", refuses=(403,))
async def change_me(call: Call, body: MeChange) -> Me:
    """Renames the player, takes them off the boards or back on, or declares that it is a bot."""
    if body.name is not UNSET or body.listed is True or body.bot is True:
        _refuse_if_managed(call)
    if body.bot is False and call.player.bot:
        raise Refusal("forbidden", "Only an admin can unmark a bot.", reason="bot")
    players = call.services.players
    await call.services.limits.take(CHANGES, call.who)
    await players.change(
        call.player.id,
        body.name,
        {"listed": body.listed, "introduced": body.introduced, "bot": body.bot or UNSET},
    )
    call.visitor = await players.identify(call.token or "")
    return _me(call.player)


@routes.route("DELETE", "/me", "player")
async def erase_me(call: Call) -> None:
    """Erases the player and everything of theirs, for good."""
    _refuse_if_managed(call)
    await call.services.erasure.erase(call.player.id)
    call.cookie = ""


@routes.route("POST", "/me/sign-out", "player")
async def sign_out(call: Call) -> None:
    """Revokes this token and clears the cookie. The player's other devices stay signed in."""
    await call.services.players.sign_out(call.player)
    call.cookie = ""


@routes.route("POST", "/me/recovery-code", "player", status=201)
async def new_recovery_code(call: Call) -> RecoveryCode:
    """Makes a recovery code in place of any earlier one. It cannot be shown again."""
    _refuse_if_managed(call)
    await call.services.limits.take(CHANGES, call.who)
    players, player = call.services.players, call.player.id
    draft = players.draft_recovery_code(player).draft
    return RecoveryCode(await players.set_recovery_code(player, draft))


@routes.route("POST", "/me/recovery-code/draft", "player")
async def draft_recovery_code(call: Call) -> DraftCode:
    """Gives a new recovery code, and changes nothing. Show the code, then PUT the draft."""
    _refuse_if_managed(call)
    return call.services.players.draft_recovery_code(call.player.id)


@routes.route("PUT", "/me/recovery-code", "player")
async def set_recovery_code(call: Call, body: DraftChoice) -> None:
    """Puts a draft's code in place of any earlier one. Sending it again is harmless."""
    _refuse_if_managed(call)
    await call.services.limits.take(CHANGES, call.who)
    await call.services.players.set_recovery_code(call.player.id, body.draft)


@routes.route("GET", "/me/stats", "player")
async def my_stats(call: Call) -> Stats:
    """The player's statistics for each draw mode."""
    return await call.services.players.stats(call.player.id)


@routes.route("DELETE", "/me/vegas-balance", "player")
async def reset_vegas_balance(call: Call) -> Stats:
    """Sets the Vegas balance back to 0. A game that is still open counts when it closes."""
    return await call.services.players.reset_vegas_balance(call.player.id)


@routes.route("GET", "/me/export", "player")
async def export_me(call: Call) -> Annotated[Document, Export]:
    """Everything of the player's, as a file. Secret seeds and hidden cards stay out of it."""
    call.save_as = "foighne-export.json"
    return listing(*await call.services.exports.begin(_me(call.player)))


def _refuse_if_managed(call: Call) -> None:
    if call.player.managed:
        message = "This player is managed by their group's leader, and cannot do that."
        raise Refusal("forbidden", message, reason="managed")


def _me(player: Visitor) -> Me:
    return Me(
        player.id,
        player.name,
        player.listed,
        player.introduced,
        player.recoverable,
        player.bot,
        player.managed,
    )
