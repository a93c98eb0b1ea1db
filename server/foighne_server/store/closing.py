"""Everything that is written, in one transaction, when a game closes."""

from datetime import tzinfo

from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.play import race as racing
from foighne_server.play.game import Game
from foighne_server.play.ranking import result_of
from foighne_server.store import dailies, games, races, results


async def close(db: AsyncConnection, game: Game, zone: tzinfo) -> Game:
    """Call it once the closing action is in the log. Gives the game as it was ranked."""
    await games.mark_closed(db, game)
    wall = game.acted_at
    if game.day:
        # The flag is read here, so that no win can rank once anyone has been shown the seed.
        revealed = await dailies.is_revealed(db, game.day, game.draw)
        game = replace(game, revealed=revealed, late=revealed or wall >= (game.ends_at or 0))
    if game.race:
        won = game.status == "won"
        _, race = await races.change(
            db,
            game.race,
            wall,
            lambda race: racing.close_game(race, game.player, won=won, wall=wall),
        )
        racer = race.member(game.player)
        in_time = racer is not None and racer.status == "won"
        game = replace(game, revealed=race.status == "over", late=won and not in_time)
    if game.started_at is not None:
        await results.record(db, result_of(game, zone))
    return game
