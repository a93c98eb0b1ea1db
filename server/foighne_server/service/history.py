"""Games that have been played: records for anyone, and a player's own history."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import tzinfo

from foighne import rules, seeds
from foighne.protocol.errors import Refusal
from foighne.protocol.games import ClosedGame, GamePage, GameProgress, GameSummary
from foighne.protocol.players import DayResults, Progress
from foighne.protocol.views import TableView, visible
from foighne_server.cluster.limits import RateLimit, RateLimiter
from foighne_server.db.database import Database
from foighne_server.pacing import SHORT_STEPS, Pace, collect, in_turn
from foighne_server.play.clock import Clock, day_of, timestamp
from foighne_server.play.games.game import Game
from foighne_server.play.games.progress import progress_of
from foighne_server.play.games.ranking import (
    board_kinds,
    off_boards_because,
    score_of,
    summary_of,
    unranked_because,
)
from foighne_server.play.games.summary import Summary
from foighne_server.play.games.view import is_secret
from foighne_server.service.games.actions import Games
from foighne_server.service.games.replays import Replays
from foighne_server.store import games, history, players, races
from foighne_server.store.duels.lifecycle import rating_points
from foighne_server.store.history import Cursor

LONG_REPLAYS = RateLimit("long replays", 40, 2_000)
PLOTS = RateLimit("plots", 60, 1_000)
# Making a row of a list costs about as much as this many moves.
STEPS_PER_ROW = 5
# How far back the plots go.
PLOTTED_GAMES = 5_000
PLOTTED_DAYS = 366
PLOTTED_WINS = 500
PLOTTED_DUELS = 500


@dataclass
class History:
    _zone: tzinfo
    _clock: Clock
    _db: Database
    _limits: RateLimiter
    _games: Games
    _replays: Replays

    async def record(self, game_id: str, who: str) -> ClosedGame:
        """A public game's record, or raises `not_found`. `who` is charged for the rate limit."""
        game = await self._games.public_game(game_id, who)
        async with self._db.report() as db:
            player = await players.if_shown(db, game.player)
            race_ms = await races.winning_time(db, game.race, game.player) if game.race else None
        summary = summary_of(game, self._clock.now().wall)
        return ClosedGame(
            id=game.id,
            draw=game.draw,
            seed=game.seed,
            status=game.status,
            moves=rules.moves_of(game.line),
            kind=game.kind,
            seed_sha256=game.seed_sha256,
            player=player,
            elapsed_ms=summary.elapsed_ms,
            ranked_ms=summary.ranked_ms,
            undos=game.undos,
            score=score_of(game),
            closed_at=timestamp(game.acted_at),
            variant=game.variant,
            race_ms=race_ms,
            off_boards_because=off_boards_because(game),
            level=game.level,
        )

    async def tables(self, game_id: str, who: str) -> AsyncIterator[TableView]:
        """A public game's position at the deal and after each move. Raises as `record` does."""
        game = await self._games.public_game(game_id, who)
        await self._charge_if_long(game, who)
        return _tables(seeds.deal(game.seed), game.draw, rules.moves_of(game.line))

    async def game_progress(self, game_id: str, who: str) -> GameProgress:
        """A public game's cards home over time, or raises `not_found`."""
        game = await self._games.public_game(game_id, who)
        await self._charge_if_long(game, who)
        async with self._db.report() as db:
            stored = await games.read(db, game.id)
        if stored is None:
            raise Refusal("not_found", "That game has been erased.")
        return GameProgress(progress_of(await collect(stored.new_actions())))

    async def page(self, player: str, draw: int | None, cursor: str | None, limit: int) -> GamePage:
        """The games that a player has moved in, open ones included, newest first."""
        async with self._db.report() as db:
            found = await history.played(db, player, draw, read_cursor(cursor), limit + 1)
            ids, following = cut_page(found, limit)
            closed = await history.summaries(db, ids)
        summaries = []
        for game_id in ids:
            if game_id in closed:
                summaries.append(closed[game_id][0])
            elif game := await self._replays.load(game_id, player):
                summaries.append(summary_of(game, self._clock.now().wall))
        rows = await in_turn(lambda: list(map(listed, summaries)), STEPS_PER_ROW * len(summaries))
        return GamePage(rows, following)

    async def progress(self, player: str, draw: int) -> Progress:
        """A player's recent results by day, winning times and ratings, oldest first."""
        await self._limits.take(PLOTS, player)
        async with self._db.report() as db:
            outcomes = await history.outcomes(db, player, draw, PLOTTED_GAMES)
            wins = await history.winning_times(db, player, draw, PLOTTED_WINS)
            ratings = await rating_points(db, player, draw, PLOTTED_DUELS)
        days: dict[str, DayResults] = {}
        async for closed_at, won in Pace(len(outcomes)).through(reversed(outcomes)):
            day = day_of(closed_at, self._zone).isoformat()
            row = days.setdefault(day, DayResults(day, 0, 0))
            row.played += 1
            row.won += won
        # The earliest day of a list that was cut short may lack some of its games.
        cut_short = len(outcomes) == PLOTTED_GAMES and len(days) > 1
        return Progress(list(days.values())[cut_short:][-PLOTTED_DAYS:], wins[::-1], ratings)

    async def _charge_if_long(self, game: Game, who: str) -> None:
        if max(game.seq, game.line.length) > SHORT_STEPS:
            await self._limits.take(LONG_REPLAYS, who)


async def _tables(table: rules.Table, draw: int, moves: list[str]) -> AsyncIterator[TableView]:
    yield TableView(*visible(table))
    async for move in Pace(len(moves)).through(moves):
        table = rules.play(table, move, draw)
        yield TableView(*visible(table))


def listed(game: Summary) -> GameSummary:
    """A game as its player's history and export list it."""
    unranked = unranked_because(game)
    return GameSummary(
        id=game.id,
        draw=game.draw,
        kind=game.kind,
        status=game.status,
        seed=None if is_secret(game) else game.seed,
        seed_sha256=seeds.seed_sha256(game.seed),
        ranked=unranked is None,
        unranked_because=unranked,
        assisted=game.assisted,
        held=game.held,
        voided=game.voided,
        moves=game.moves,
        elapsed_ms=game.elapsed_ms,
        ranked_ms=game.ranked_ms,
        started_at=timestamp(game.started_at),
        day=game.day,
        race=game.race,
        level=game.level,
        variant=game.variant,
        boards=board_kinds(game),
        off_boards_because=off_boards_because(game),
        race_ms=game.race_ms,
    )


def read_cursor(text: str | None) -> Cursor | None:
    """Parses the `next` of an earlier page, or raises `bad_request`."""
    if text is None:
        return None
    at, _, game = text.partition(".")
    if not (at.isascii() and at.isdigit() and len(at) <= 15 and game):
        raise Refusal("bad_request", "A cursor is the `next` of an earlier page.", reason="cursor")
    return Cursor(int(at), game)


def cut_page(found: list[Cursor], limit: int) -> tuple[list[str], str | None]:
    """Splits up to `limit + 1` games into a page's ids and the next page's cursor, if any."""
    page = found[:limit]
    following = f"{page[-1].at}.{page[-1].game}" if len(found) > limit else None
    return [cursor.game for cursor in page], following
