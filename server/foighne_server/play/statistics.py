"""A player's statistics and board rows, as they follow from results."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from foighne.protocol.players import ModeStats
from foighne.protocol.views import Draw, Level, Variant
from foighne_server.play.boards import Standing, boards_reached, with_win
from foighne_server.play.games.ranking import Result, sets_records


class Category(NamedTuple):
    """The games that one row of statistics counts. A `level` of None stands for all of them."""

    draw: Draw
    variant: Variant
    level: Level | None


def counted(before: ModeStats, result: Result) -> ModeStats:
    """A player's statistics after one more result."""
    won = result.won and not result.voided
    streak = before.streak + 1 if won else 0
    best_ms, fewest = before.best_ms, before.fewest_moves
    if sets_records(result) and result.elapsed_ms is not None:
        best_ms = result.elapsed_ms if best_ms is None else min(best_ms, result.elapsed_ms)
        fewest = result.moves if fewest is None else min(fewest, result.moves)
    best_streak = max(before.best_streak, streak)
    return ModeStats(before.played + 1, before.won + won, best_ms, fewest, streak, best_streak)


@dataclass
class Recount:
    """What one player's results add up to so far."""

    figures: dict[Category, ModeStats] = field(default_factory=dict)
    standings: dict[str, Standing] = field(default_factory=dict)  # by board

    def add(self, result: Result) -> None:
        """Streaks need the results of each draw mode and variant in the order of their closing."""
        for level in {None, result.level if result.variant == "standard" else None}:
            category = Category(result.draw, result.variant, level)
            self.figures[category] = counted(self.figures.get(category) or ModeStats(), result)
        for board in boards_reached(result):
            self.standings[board] = with_win(self.standings.get(board), board, result)

    def part(self, boards: Iterable[str]) -> "Recount":
        """A copy, with the rows of just these boards."""
        rows = {board: self.standings[board] for board in boards if board in self.standings}
        return Recount(dict(self.figures), rows)
