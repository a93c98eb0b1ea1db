"""A player's own routes."""

from foighne.protocol.players import Credentials, Me, NewPlayer, Stats
from foighne_server.service.limits import NEW_PLAYERS
from foighne_server.web import caller
from foighne_server.web.api import Call, Routes

routes = Routes()


@routes.route("POST", "/players", status=201)
async def create_player(call: Call, body: NewPlayer) -> Credentials:
    """Makes a guest, with a generated name unless one is given, and sets the cookie."""
    await call.services.limits.take(NEW_PLAYERS, call.address)
    credentials = await call.services.players.create(body.name)
    call.cookie = credentials.token
    return credentials


@routes.route("GET", "/me", "player")
async def me(call: Call) -> Me:
    """The player. Renews the cookie."""
    if not caller.bearer_token(call.request):
        call.cookie = caller.player_token(call.request)
    player = call.player
    return Me(player.id, player.name, player.listed, player.introduced, player.recoverable)


@routes.route("GET", "/me/stats", "player")
async def my_stats(call: Call) -> Stats:
    """The player's statistics for each draw mode."""
    return await call.services.players.stats(call.player.id)
