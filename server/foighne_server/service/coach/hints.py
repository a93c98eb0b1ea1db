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
from foighne_server.service.games.sessions import Link, PlayerSession, Sessions

LINES_KEPT = 2_000


class Advice(NamedTuple):
    verdict: Verdict
    move: str | None = None
    back: Verdict | None = None
    winnable_at: int | None = None


class Hints:
    def __init__(
        self, clock: Clock, sessions: Sessions, games: Games, solver: Solver | None
    ) -> None:
        self._clock = clock
        self._seats = sessions
        self._games = games
        self._workers = solver
        # For each game, the line that its hints are following, and the table where that begins.
        self._lines: dict[str, tuple[rules.Table, Sequence[str]]] = {}

    async def admit(self, seat: PlayerSession, link: Link, command: commands.Hint) -> Game:
        """Checks a question in its turn among the player's commands, and gives its game."""

        async def step() -> Game:
            game = await self._checked(seat, command)
            await self._seats.show(seat, link, game.id)
            return game

        return await self._seats.alone(seat, step)

    async def answer(
        self, seat: PlayerSession, link: Link, command: commands.Hint, asked: Game
    ) -> None:
        """Play goes on while the solver thinks, so the question is checked again afterwards."""
        advice = await self._advise(asked)

        async def step() -> None:
            before = await self._checked(seat, command)
            now = self._clock.now()
            marked = self._games.apply(before, "hint", None, command.id, now)
            await self._games.commit(seat, before, *marked)
            await self._seats.set_clocks(seat)
            shown = view(seat.games[before.id], now)
            verdict, move, back, winnable_at = advice
            move = move if command.want == "move" else None
            link.send(json.encode(HintFrame(command.id, verdict, move, shown, back, winnable_at)))
            seat.push(State(shown), but=link)

        await self._seats.alone(seat, step)

    async def analyse(self, asker: str, game: Game) -> Analysis:
        """Of a closed game whose seed is no longer secret."""
        if game.status == "won":
            return Analysis("winnable", "winnable")
        review = await self._review(asker, game)
        has_better = review.lost_at is not None or review.end == "winnable"
        better = review.line[0] if has_better and review.line else None
        return Analysis(review.start, review.end, review.lost_at, better)

    async def _checked(self, seat: PlayerSession, command: commands.Hint) -> Game:
        game = await self._games.find(seat, command.game)
        now = self._clock.now()
        self._games.check_turn(game, command, now)
        if is_shared_secret(game):
            message = "There are no hints while other people can still play this deal for a place."
            raise self._games.refusal("forbidden", message, game, "no_hints")
        self._games.apply(game, "hint", None, command.id, now)
        return game

    async def _advise(self, game: Game) -> Advice:
        table = game.line.table
        # A fresh solution each time could undo the last one's move, and so on for ever.
        if move := self._next_in_line(game):
            return Advice("winnable", move)
        solution = await self._solver().solve(game.player, table, game.draw)
        if solution.verdict == "winnable":
            self._follow(game, table, solution.moves)
            return Advice("winnable", solution.moves[0])
        if solution.verdict == "unknown":
            return Advice("unknown")
        with suppress(Refusal):
            review = await self._review(game.player, game)
            if review.winnable_at is None:
                return Advice("unwinnable", back=review.start)
            self._follow(game, rules.undo(game.line, review.winnable_at).table, review.line)
            return Advice("unwinnable", back="winnable", winnable_at=review.winnable_at)
        return Advice("unwinnable", back="unknown")

    def _follow(self, game: Game, start: rules.Table, moves: Sequence[str]) -> None:
        self._lines.pop(game.id, None)
        self._lines[game.id] = start, moves
        if len(self._lines) > LINES_KEPT:
            del self._lines[next(iter(self._lines))]

    def _next_in_line(self, game: Game) -> str | None:
        table, moves = self._lines.get(game.id, (game.line.table, ()))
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
