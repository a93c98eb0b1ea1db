"""A duel's opponent and outcome. It is started and played on the socket."""

from foighne.protocol.duels import Duel
from foighne_server.web.api import Call, Routes

routes = Routes()


@routes.route("GET", "/duels/{game}", "player")
async def my_duel(call: Call, game: str) -> Duel:
    """One of the player's own duels: the opponent, their progress, and how it ended."""
    return await call.services.duels.view(call.player.id, game)
