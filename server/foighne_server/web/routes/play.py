"""The parts of play that are not on the socket."""

from foighne.protocol.games import MAX_OFFLINE_BYTES, Analysis, OfflineGame, OfflineReceipt
from foighne_server.service.limits import QUESTIONS, UPLOADS
from foighne_server.web.api import Call, Routes

routes = Routes()


@routes.route("POST", "/me/offline-games", "player", max_body=MAX_OFFLINE_BYTES, refuses=(422,))
async def upload_offline_game(call: Call, body: OfflineGame) -> OfflineReceipt:
    """Checks a game that was played offline, and counts it once however often it is sent."""
    await call.services.limits.take(UPLOADS, call.who)
    return await call.services.uploads.accept(call.player.id, body)


@routes.route("GET", "/games/{id}/analysis")
async def analyse_game(call: Call, id: str) -> Analysis:  # noqa: A002 (the path's own name)
    """Whether a closed game could have been won, and which move lost it."""
    await call.services.limits.take(QUESTIONS, call.who)
    game = await call.services.games.published(id, call.who)
    return await call.services.hints.analyse(call.who, game)
