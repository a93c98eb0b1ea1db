"""The solver's analysis of a closed game. Hints are on the socket."""

from foighne.protocol.games import Analysis
from foighne_server.cluster.limits import QUESTIONS
from foighne_server.web.api import Call, Routes

routes = Routes()


@routes.route("GET", "/games/{id}/analysis")
async def analyse_game(call: Call, id: str) -> Analysis:  # noqa: A002 (the path's own name)
    """Whether a closed game could have been won, and which move lost it."""
    await call.services.limits.take(QUESTIONS, call.who)
    game = await call.services.games.public_game(id, call.who)
    return await call.services.hints.analyse(call.who, game)
