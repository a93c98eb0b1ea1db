"""Deals, and uploads of offline games. Play itself is on the socket."""

from foighne import seeds
from foighne.protocol.games import Deal, OfflineGame, OfflineReceipt
from foighne.protocol.limits import MAX_OFFLINE_BYTES
from foighne_server.cluster.limits import UPLOADS
from foighne_server.play.games.parse import read_seed
from foighne_server.web.api import Call, Routes

routes = Routes()


@routes.route("GET", "/deals/{seed}")
async def deal(_call: Call, seed: str) -> Deal:
    """Every card of a seed's deal. The seed is read as people type it, and comes back tidied."""
    tidied = read_seed(seed)
    return Deal.of(tidied, seeds.deal(tidied))


@routes.route("POST", "/me/offline-games", "player", max_body=MAX_OFFLINE_BYTES, refuses=(422,))
async def upload_offline_game(call: Call, body: OfflineGame) -> OfflineReceipt:
    """Checks a game that was played offline, and counts it once however often it is sent."""
    await call.services.limits.take(UPLOADS, call.who)
    return await call.services.uploads.accept(call.player.id, body)
