"""The analysis and the review of a closed game. Hints are on the socket."""

from foighne.protocol.games import Analysis, GameReview, Pending
from foighne_server.cluster.limits import QUESTIONS
from foighne_server.web.api import Call, Routes

routes = Routes()


@routes.route("GET", "/games/{id}/analysis")
async def analyse_game(call: Call, id: str) -> Analysis:  # noqa: A002 (the path's own name)
    """Whether a closed game could have been won, and which move lost it."""
    await call.services.limits.take(QUESTIONS, call.who)
    game = await call.services.games.public_game(id, call.who)
    return await call.services.reviews.analyse(call.who, game)


@routes.route("GET", "/games/{id}/review")
async def review_game(call: Call, id: str) -> GameReview | Pending:  # noqa: A002
    """A closed game's chances, mistakes and accuracy, judged by what its player had seen."""
    await call.services.limits.take(QUESTIONS, call.who)
    game = await call.services.games.public_game(id, call.who)
    return await call.services.reviews.review(call.who, game)
