"""Questions to the solver: hints, whether a game can still be won, and where one was lost."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import json

from foighne import rules, seeds
from foighne.protocol import commands
from foighne.protocol.errors import Refusal
from foighne.protocol.frames import HintFrame, State
from foighne.protocol.games import Analysis
from foighne.protocol.views import Verdict
from foighne.solver import Review
from foighne_server.play.clock import Clock
from foighne_server.play.games.game import Game
from foighne_server.play.games.view import is_shared_secret, view
from foighne_server.service.coach.solver import Solver
from foighne_server.service.games.actions import Games
from foighne_server.service.games.sessions import Connection, PlayerSession, locked

CACHED_SOLUTIONS = 2_000


class Advice(NamedTuple):
    verdict: Verdict
    move: str | None = None
    back: Verdict | None = None  # for a lost position: whether undoing could save the game
    winnable_at: int | None = None  # if so, the length of line to undo to


class Hints:
    def __init__(self, clock: Clock, games: Games, solver: Solver | None) -> None:
        self._clock = clock
        self._games = games
        self._workers = solver
        # By game: the solution that its hints are following, and the table where that starts.
        self._solutions: dict[str, tuple[rules.Table, Sequence[str]]] = {}

    @locked()
    async def accept(
        self, session: PlayerSession, connection: Connection, command: commands.Hint
    ) -> Game:
        """Checks a hint request in order with the player's other commands. Returns its game.

        Raises as `Games.act` does, or `forbidden` while the deal is a shared secret.
        """
        game = await self._checked(session, command)
        await session.show(connection, game.id)
        return game

    async def answer(
        self, session: PlayerSession, connection: Connection, command: commands.Hint, asked: Game
    ) -> None:
        """Asks the solver about an accepted request, marks the game as assisted, and replies."""
        await self._reply(session, connection, command, await self._advise(asked))

    @locked()
    async def _reply(
        self, session: PlayerSession, connection: Connection, command: commands.Hint, advice: Advice
    ) -> None:
        # Checked again, because the player may have moved while the solver was thinking.
        before = await self._checked(session, command)
        now = self._clock.now()
        assisted, action = self._games.apply(before, "hint", None, command.id, now)
        await self._games.save(session, before, assisted, action)
        await session.update_clocks()
        shown = view(session.games[before.id], now)
        verdict, move, back, winnable_at = advice
        move = move if command.want == "move" else None
        connection.send(json.encode(HintFrame(command.id, verdict, move, shown, back, winnable_at)))
        session.push(State(shown), but=connection)

    async def analyse(self, asker: str, game: Game) -> Analysis:
        """Whether a public game could have been won, and which move lost it."""
        if game.status == "won":
            return Analysis("winnable", "winnable")
        review = await self._review(asker, game)
        has_better = review.lost_at is not None or review.end == "winnable"
        better = review.line[0] if has_better and review.line else None
        return Analysis(review.start, review.end, review.lost_at, better)

    async def _checked(self, session: PlayerSession, command: commands.Hint) -> Game:
        game = await self._games.find(session, command.game)
        now = self._clock.now()
        self._games.check_current(game, command, now)
        if is_shared_secret(game):
            message = "There are no hints while other people can still play this deal for a place."
            raise self._games.refusal("forbidden", message, game, "no_hints")
        self._games.apply(game, "hint", None, command.id, now)
        return game

    async def _advise(self, game: Game) -> Advice:
        table = game.line.table
        # Follow one solution: a fresh one for each hint could reverse the last hint's move.
        if move := self._cached_move(game):
            return Advice("winnable", move)
        solution = await self._solver().solve(game.player, table, game.draw)
        if solution.verdict == "winnable":
            self._cache_solution(game, table, solution.moves)
            return Advice("winnable", solution.moves[0])
        if solution.verdict == "unknown":
            return Advice("unknown")
        with suppress(Refusal):
            review = await self._review(game.player, game)
            if review.winnable_at is None:
                return Advice("unwinnable", back=review.start)
            self._cache_solution(game, rules.undo(game.line, review.winnable_at).table, review.line)
            return Advice("unwinnable", back="winnable", winnable_at=review.winnable_at)
        return Advice("unwinnable", back="unknown")

    def _cache_solution(self, game: Game, start: rules.Table, moves: Sequence[str]) -> None:
        self._solutions.pop(game.id, None)
        self._solutions[game.id] = start, moves
        if len(self._solutions) > CACHED_SOLUTIONS:
            del self._solutions[next(iter(self._solutions))]

    def _cached_move(self, game: Game) -> str | None:
        table, moves = self._solutions.get(game.id, (game.line.table, ()))
        found = None
        for move in moves:
            if table == game.line.table:
                found = move
            table = rules.play(table, move, game.draw)
        return found

    async def _review(self, asker: str, game: Game) -> Review:
        moves = rules.moves_of(game.line)
        return await self._solver().review(asker, seeds.deal(game.seed), game.draw, moves)

    def _solver(self) -> Solver:
        if self._workers is None:
            raise Refusal("unavailable", "This server runs no solver.", reason="no_solver")
        return self._workers
