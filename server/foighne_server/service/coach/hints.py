"""Questions to the solver: hints, and whether a game can still be won."""

from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from msgspec import json

from foighne import coach, rules, seeds, solver
from foighne.protocol import commands
from foighne.protocol.errors import Refusal
from foighne.protocol.frames import HintFrame, State
from foighne.protocol.views import Verdict, Why
from foighne_server.play.clock import Clock
from foighne_server.play.games.game import Game, shown_cards
from foighne_server.play.games.view import allows_hints, view
from foighne_server.service.coach.solver import Solver, required
from foighne_server.service.games.actions import Games
from foighne_server.service.games.sessions import Connection, PlayerSession, locked

# For a lost position: whether undoing could save the game, and the length of line to undo to.
WayBack = tuple[Verdict | None, int | None]


@dataclass
class Hints:
    _clock: Clock
    _games: Games
    _solver: Solver | None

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
        if asked.variant != "standard":
            await self._answer_with_house_rules(session, connection, command, asked)
            return
        question = asked.line.table, asked.draw, shown_cards(asked)
        hint = await required(self._solver).ask(asked.player, coach.hint, *question)
        way_back = await self._way_back(asked) if hint.verdict == "unwinnable" else (None, None)
        await self._reply(session, connection, command, hint, way_back)

    async def _answer_with_house_rules(
        self, session: PlayerSession, connection: Connection, command: commands.Hint, asked: Game
    ) -> None:
        """The solver assumes unlimited passes, so only its "unwinnable" holds here."""
        line = asked.line
        solution = await required(self._solver).ask(
            asked.player, solver.solve, line.table, line.draw
        )
        recycles = rules.recycles_left(line)
        hint = coach.Hint("unknown")
        if solution.verdict == "unwinnable" or rules.no_moves_left(line.table, line.draw, recycles):
            hint = coach.Hint("unwinnable")
        elif suggestion := rules.suggest(line.table, recycles):
            hint = coach.Hint("unknown", suggestion[0], cast(Why, suggestion[1]))
        way_back: WayBack = ("unknown" if hint.verdict == "unwinnable" else None, None)
        await self._reply(session, connection, command, hint, way_back)

    @locked()
    async def _reply(
        self,
        session: PlayerSession,
        connection: Connection,
        command: commands.Hint,
        hint: coach.Hint,
        way_back: WayBack,
    ) -> None:
        # Checked again, because the player may have moved while the solver was thinking.
        before = await self._checked(session, command)
        now = self._clock.now()
        assisted, action = self._games.apply(before, "hint", None, command.id, now)
        await self._games.save(session, before, assisted, action)
        await session.update_clocks()
        shown = view(session.games[before.id], now)
        frame = HintFrame(command.id, hint.verdict, None, shown, *way_back)
        if hint.move and hint.why and command.want == "move":
            frame.move, frame.why = hint.move, hint.why
            frame.towards, frame.peeked = hint.towards, hint.peeked
        connection.send(json.encode(frame))
        session.push(State(shown), but=connection)

    async def _checked(self, session: PlayerSession, command: commands.Hint) -> Game:
        game = await self._games.find(session, command.game)
        now = self._clock.now()
        self._games.check_current(game, command, now)
        if not allows_hints(game):
            message = "There are no hints while other people can still play this deal for a place."
            raise self._games.refusal("forbidden", message, game, "no_hints")
        self._games.apply(game, "hint", None, command.id, now)
        return game

    async def _way_back(self, game: Game) -> WayBack:
        with suppress(Refusal):
            review = await self._review(game.player, game)
            return review.start if review.winnable_at is None else "winnable", review.winnable_at
        return "unknown", None

    async def _review(self, asker: str, game: Game) -> solver.Review:
        question = seeds.deal(game.seed), game.draw, rules.moves_of(game.line)
        return await required(self._solver).ask(asker, solver.review, *question)
