"""Challenges: any public game can be played against, on the same deal, at any later time."""

from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.challenges import Challenge, MyChallenges, Side
from foighne.protocol.errors import Refusal
from foighne_server.db.database import Database
from foighne_server.play.clock import Clock
from foighne_server.play.games.game import Game
from foighne_server.service.games.actions import Games
from foighne_server.store import challenges
from foighne_server.store.duels import lifecycle as duels

ATTEMPTS_SHOWN = 50
LATEST_SHOWN = 10


@dataclass
class Challenges:
    """A challenge is named by its game's id.

    Each method that takes one raises `not_found` unless that game is closed, public, played in and
    not voided. Those that write are safe to repeat.
    """

    _clock: Clock
    _db: Database
    _games: Games

    async def view(self, game_id: str, player: str | None, who: str) -> Challenge:
        """A challenge as this player, or a stranger, sees it. `who` pays the rate limit."""
        return await self._shown(*await self._load(game_id, who), player)

    async def share(self, game_id: str, player: str) -> Challenge:
        """Notes that a player has sent their game to someone. Raises `forbidden` for another's.

        A duel's deal is then no longer offered in duels, since anyone may have seen it.
        """
        game, sender = await self._load(game_id, player)
        if game.player != player:
            raise Refusal("forbidden", "Only its own player can send a game.", reason="not_yours")
        wall = self._clock.now().wall

        async def write(db: AsyncConnection) -> None:
            await challenges.share(db, game, wall)
            await duels.withdraw(db, game.seed)

        await self._db.writer.run(write)
        return await self._shown(game, sender, player)

    async def take_up(self, game_id: str, player: str, attempt: str) -> Challenge:
        """Sets the player's game `attempt` against a challenge.

        It must have no move yet, so that nobody can enter only their best game. Raises
        `bad_request` otherwise, and `forbidden` for the player's own challenge.
        """
        game, sender = await self._load(game_id, player)
        if game.player == player:
            raise Refusal("forbidden", "That challenge is your own.", reason="own")
        wall = self._clock.now().wall

        async def write(db: AsyncConnection) -> None:
            if not await challenges.can_take_up(db, game, player, attempt):
                message = "An attempt is your own open game, with this seed and rules and no move."
                raise Refusal("bad_request", message, reason="attempt")
            await challenges.take_up(db, game, sender, player, attempt, wall)
            # The link may have been made by hand, without `share`.
            await duels.withdraw(db, game.seed)

        await self._db.writer.attempt(write)
        return await self._shown(game, sender, player)

    async def of_player(self, player: str) -> MyChallenges:
        """The latest attempts by and against a player, and what nobody has yet taken up."""
        async with self._db.report() as db:
            attempts = await challenges.attempts_of(db, player, LATEST_SHOWN)
            return MyChallenges(attempts, await challenges.waiting(db, player, LATEST_SHOWN))

    async def _load(self, game_id: str, who: str) -> tuple[Game, Side]:
        game = await self._games.public_game(game_id, who)
        async with self._db.report() as db:
            sender = await challenges.side_of(db, game.id)
        if sender is None:
            raise Refusal("not_found", "That game has no result to beat.", reason="no_result")
        return game, sender

    async def _shown(self, game: Game, sender: Side, player: str | None) -> Challenge:
        attempts = []
        if player:
            async with self._db.report() as db:
                attempts = await challenges.attempts_at(db, game, player, ATTEMPTS_SHOWN)
        mine = game.player == player
        return Challenge(game.seed, game.draw, game.variant, game.level, sender, mine, attempts)
