"""Everything that is written, in one transaction, when a game closes."""

from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.play.game import Action, Game
from foighne_server.play.race import close_game
from foighne_server.play.ranking import is_past_its_end, is_too_fast, result_of
from foighne_server.settings import Settings
from foighne_server.store import dailies, games, races, results


async def close(db: AsyncConnection, game: Game, action: Action, settings: Settings) -> Game:
    """Writes the action that has closed this game. Gives the game as it was ranked."""
    await games.append_actions(db, [action])
    await games.mark_closed(db, game)
    game = replace(game, held=is_too_fast(game, settings.max_moves_per_second))
    if game.day:
        # The flag is read here, so that no win can rank once anyone has been shown the seed.
        game = replace(game, revealed=await dailies.is_revealed(db, game.day, game.draw))
        game = replace(game, late=is_past_its_end(game, action.at))
    # The end of a race closes many games, and has nothing more to learn from them.
    if game.race and not game.revealed:
        game = await _tell_race(db, game, game.race, action.at)
    if game.started_at is not None:
        await results.record(db, result_of(game, settings.timezone))
    return game


async def _tell_race(db: AsyncConnection, game: Game, race_id: str, wall: int) -> Game:
    won = game.status == "won"
    _, race = await races.change(
        db, race_id, wall, lambda race: close_game(race, game.player, won=won, wall=wall)
    )
    racer = race.member(game.player)
    in_time = racer is not None and racer.status == "won"
    return replace(game, revealed=race.status == "over", late=won and not in_time)
