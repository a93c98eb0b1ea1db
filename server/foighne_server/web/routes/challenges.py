"""Challenges. Each is named by the id of the game to beat."""

from foighne.protocol.challenges import Challenge, MyChallenges, NewAttempt
from foighne_server.web.api import Call, Routes

routes = Routes()


@routes.route("GET", "/challenges/{game}")
async def get_challenge(call: Call, game: str) -> Challenge:
    """A public game as a challenge: its deal, the result to beat, and attempts at it."""
    return await call.services.challenges.view(game, call.player_id, call.who)


@routes.route("PUT", "/challenges/{game}", "player", refuses=(403,))
async def share_challenge(call: Call, game: str) -> Challenge:
    """Notes that the player has sent their own game as a challenge."""
    return await call.services.challenges.share(game, call.player.id)


@routes.route("POST", "/challenges/{game}/attempts", "player", refuses=(403,))
async def take_up_challenge(call: Call, game: str, body: NewAttempt) -> Challenge:
    """Sets a game that the player has just dealt against a challenge. Repeating it is harmless."""
    return await call.services.challenges.take_up(game, call.player.id, body.attempt)


@routes.route("GET", "/me/challenges", "player")
async def my_challenges(call: Call) -> MyChallenges:
    """The player's latest challenges, sent and taken up."""
    return await call.services.challenges.of_player(call.player.id)
