"""Games that a page dealt and played offline. They arrive closed, and count once."""

from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection

from foighne import rules
from foighne.protocol.errors import Refusal
from foighne.protocol.games import OfflineGame, OfflineReceipt
from foighne_server.db.database import Database
from foighne_server.pacing import Pace
from foighne_server.play.clock import Clock
from foighne_server.play.games.game import Game, deal, uploaded
from foighne_server.play.games.parse import read_move, read_seed
from foighne_server.service.games.replays import Replays
from foighne_server.settings import Settings
from foighne_server.store import games


@dataclass
class Uploads:
    _settings: Settings
    _clock: Clock
    _db: Database
    _replays: Replays

    async def accept(self, player: str, upload: OfflineGame) -> OfflineReceipt:
        """Checks a game's moves and saves it. Sending it again returns the same receipt.

        Raises `illegal_move`, `bad_request`, or `forbidden` if the game or its id is another's.
        """
        if upload.player not in (None, player):
            raise Refusal("forbidden", "Another player played that game.", reason="other_player")
        wall = self._clock.now().wall
        dealt = deal(
            upload.id, player, "offline", upload.draw, read_seed(upload.seed), wall, upload.variant
        )
        async with self._replays.turn_of(player):
            line = await _checked(dealt, upload.moves)
        game, action = uploaded(dealt, line, upload.undos, wall)

        async def write(db: AsyncConnection) -> bool:
            if earlier := await games.owner_of(db, game.id):
                if (earlier.player, earlier.kind) != (player, "offline"):
                    raise Refusal("forbidden", "That id is another game's.", reason="id_taken")
                return await games.was_won(db, game.id)
            await games.create(db, game)
            await games.mark_started(db, [game])
            await games.close(db, game, action, self._settings)
            return game.status == "won"

        # A deal in which no move was ever made counts for nothing.
        won = bool(upload.moves or upload.undos) and await self._db.writer.attempt(write)
        return OfflineReceipt(game.id, "won" if won else "abandoned")


async def _checked(game: Game, moves: list[str]) -> rules.Line:
    line = game.line
    async for number, text in Pace(len(moves)).through(enumerate(moves, 1)):
        try:
            if rules.is_won(line.table):
                raise Refusal("illegal_move", "The game was already won.", reason="over")
            line = rules.advance(line, read_move(text))
        except rules.IllegalMove as illegal:
            message = f"Move {number}, {read_move(text)}: {illegal}"
            raise Refusal("illegal_move", message, reason=illegal.reason) from None
        except Refusal as refusal:
            raise Refusal(
                refusal.code, f"Move {number}: {refusal}", reason=refusal.reason
            ) from None
    return line
