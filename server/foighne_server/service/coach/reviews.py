"""Reviews and analyses of closed games. Each is worked out once, and stored."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec import json

from foighne import coach, rules, seeds, solver
from foighne.protocol.errors import Refusal
from foighne.protocol.games import Analysis, GameReview, Pending, ReviewedMistake
from foighne.protocol.views import Verdict
from foighne_server.background import Background
from foighne_server.db.database import Database
from foighne_server.pacing import collect
from foighne_server.play.games.game import Action, Game
from foighne_server.service.coach.solver import Solver, required
from foighne_server.store import games
from foighne_server.store.coach import reviews

# How long a request waits for its review before it is told to ask again.
WAIT_SECONDS = 3.0
RETRY_AFTER_MS = 1000
# How many reviews that the workers were too busy to finish are kept, to go on from.
MAX_INTERRUPTED = 100


@dataclass
class Reviews:
    _db: Database
    _solver: Solver | None
    _background: Background
    _running: dict[str, asyncio.Task[GameReview | Pending]] = field(default_factory=dict)
    _interrupted: dict[str, coach.PartialReview] = field(default_factory=dict)

    async def review(self, asker: str, game: Game) -> GameReview | Pending:
        """Ask again after `Pending`: no work is lost. Raises `unavailable` if no worker runs."""
        task = self._running.get(game.id)
        if task is None:
            task = self._running[game.id] = self._background.spawn(self._try_review(asker, game))
            task.add_done_callback(lambda _: self._running.pop(game.id))
        await asyncio.wait([task], timeout=WAIT_SECONDS)
        return task.result() if task.done() else Pending(RETRY_AFTER_MS)

    async def analyse(self, asker: str, game: Game) -> Analysis:
        """Whether a public game could have been won, and which move lost it."""
        if game.status == "won":
            return Analysis("winnable", "winnable")
        if stored := await self._load(game, "analysis"):
            return json.decode(stored, type=Analysis)
        if game.variant != "standard":
            verdict = await self._verdict_with_house_rules(asker, game)
            return Analysis(verdict, verdict)
        question = seeds.deal(game.seed), game.draw, rules.moves_of(game.line)
        found = await required(self._solver).ask(asker, solver.review, *question)
        has_better = found.lost_at is not None or found.end == "winnable"
        better = found.line[0] if has_better and found.line else None
        analysis = Analysis(found.start, found.end, found.lost_at, better)
        # Anything less may only mean that the workers were short of time.
        if found.start == "unwinnable" or has_better:
            await self._save(game, "analysis", analysis)
        return analysis

    async def _verdict_with_house_rules(self, asker: str, game: Game) -> Verdict:
        """The solver assumes unlimited passes, so only its "unwinnable" holds here."""
        found = await required(self._solver).ask(
            asker, solver.solve, seeds.deal(game.seed), game.draw
        )
        return "unwinnable" if found.verdict == "unwinnable" else "unknown"

    async def _try_review(self, asker: str, game: Game) -> GameReview | Pending:
        try:
            return await self._review(asker, game)
        except Refusal as refusal:
            if refusal.reason not in ("solver_busy", "solver_late"):
                raise
            return Pending(RETRY_AFTER_MS)

    async def _review(self, asker: str, game: Game) -> GameReview:
        if game.variant != "standard":
            if game.status == "won":
                return GameReview([], None, None, [], None)
            hopeless = await self._verdict_with_house_rules(asker, game) == "unwinnable"
            return GameReview([], None, "deal" if hopeless else "unknown", [], None)
        if stored := await self._load(game, "review"):
            return json.decode(stored, type=GameReview)
        async with self._db.report() as db:
            saved = await games.read(db, game.id)
        actions = await collect(coach_actions(saved.new_actions() if saved else ()))
        question = seeds.deal(game.seed), game.draw, actions
        found = await self._in_steps(asker, game.id, question)
        review = GameReview(
            [round(chance, 3) for chance in found.chances],
            found.accuracy,
            found.lost_by,
            [ReviewedMistake(*mistake) for mistake in found.mistakes],
            found.lost_at,
        )
        # "unknown" may only mean that the workers were short of time.
        if review.lost_by != "unknown":
            await self._save(game, "review", review)
        return review

    async def _in_steps(self, asker: str, game_id: str, question: Sequence[object]) -> coach.Review:
        """Asks in steps, so that a long game neither runs out of time nor holds up hints."""
        workers = required(self._solver)
        so_far = self._interrupted.pop(game_id, coach.PartialReview())
        while True:
            try:
                answer = await workers.ask(asker, coach.review_step, *question, so_far)
            except Refusal:
                self._interrupted[game_id] = so_far
                if len(self._interrupted) > MAX_INTERRUPTED:
                    del self._interrupted[next(iter(self._interrupted))]
                raise
            if isinstance(answer, coach.Review):
                return answer
            so_far = answer

    async def _load(self, game: Game, kind: reviews.Kind) -> str | None:
        async with self._db.report() as db:
            return await reviews.load(db, game.id, kind)

    async def _save(self, game: Game, kind: reviews.Kind, answer: Analysis | GameReview) -> None:
        text = json.encode(answer).decode()
        # A full disk must not cost the asker an answer that has been worked out.
        with suppress(Refusal):
            await self._db.writer.run(lambda db: reviews.save(db, game.id, kind, text))


def coach_actions(log: Iterable[Action]) -> Iterator[coach.Action]:
    """A log as the coach reads it: moves, and for each undo the number of moves that it leaves."""
    played: list[str] = []
    undone: list[str] = []
    for action in log:
        if action.type in ("undo", "restart"):
            to = 0 if action.type == "restart" else int(action.detail or len(played) - 1)
            undone += reversed(played[to:])
            del played[to:]
            yield to
        elif action.type == "redo":
            played.append(undone.pop())
            yield played[-1]
        elif action.type in ("move", "finish", "upload"):
            moves = (action.detail or "").split()
            played += moves
            yield from moves
