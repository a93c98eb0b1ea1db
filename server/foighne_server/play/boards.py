"""Which boards a win reaches, and how it changes its player's row on each."""

from datetime import date, timedelta
from typing import Final, Literal, NamedTuple

from foighne.protocol.views import Kind, Level
from foighne_server.play.clock import DAY_MS
from foighne_server.play.games.ranking import Result, off_boards_because
from foighne_server.play.periods import monday_of

By = Literal["time", "wins"]

# The start of a board's name in a stored row. It keeps bots and those who are off the public
# boards out of the indexes and counts that rank everyone else.
Listing = Literal["", "bots:", "unlisted:"]
PEOPLE: Final = ""
BOTS: Final = "bots:"
UNLISTED: Final = "unlisted:"


class Audience(NamedTuple):
    """Whom a board ranks: people or bots, among everyone who is listed or in a group."""

    group: str | None = None
    bots: bool = False

    def names(self, boards: list[str]) -> list[str]:
        """The names under which its rows on these boards are stored."""
        if self.group is not None:
            return stored_names(boards)
        return [(BOTS if self.bots else PEOPLE) + board for board in boards]


class Standing(NamedTuple):
    """A player's row on a board. From `time_ms` on, it describes their fastest win there."""

    player: str
    board: str
    minus_wins: int
    last_at: int
    time_ms: int
    moves: int
    best_at: int
    kind: Kind
    game: str
    level: Level | None


class RankBucket(NamedTuple):
    """A short range of a board's order, named by the first two sort keys at which it starts.

    The database counts the rows in each, so that a rank is a sum of counts and not a scan.
    """

    board: str
    ranked_by: By
    key1: int
    key2: int


# Bucket boundaries and board names are stored, so changing either needs a migration.

_BUCKET_MS = {"day": DAY_MS // 24, "daily": DAY_MS // 24, "week": DAY_MS // 4}


def rank_buckets_of(row: Standing) -> tuple[RankBucket, ...]:
    """A row's buckets: by time, within 2-3%; and by wins, equal wins reached at about one time."""
    if row.board.startswith(UNLISTED):
        return ()
    low_bits = max(row.time_ms.bit_length() - 6, 0)
    _, period, *_ = f"{row.board}/".split("/")
    width = _BUCKET_MS.get(period, 10 * DAY_MS)
    return (
        RankBucket(row.board, "time", row.time_ms >> low_bits << low_bits, 0),
        RankBucket(row.board, "wins", row.minus_wins, row.last_at - row.last_at % width),
    )


def stored_names(boards: list[str]) -> list[str]:
    return [listing + board for board in boards for listing in (PEOPLE, BOTS, UNLISTED)]


def plain_name(stored: str) -> str:
    return stored.removeprefix(BOTS).removeprefix(UNLISTED)


def listed_as(row: Standing, listing: Listing) -> Standing:
    return row._replace(board=listing + plain_name(row.board))


def all_time_board(draw: int) -> str:
    return f"{draw}"


def week_board(draw: int, day: date) -> str:
    return f"{draw}/week/{monday_of(day)}"


def day_board(draw: int, day: date) -> str:
    return f"{draw}/day/{day}"


def deal_board(draw: int, seed: str) -> str:
    return f"{draw}/deal/{seed}"


def daily_board(draw: int, day: str) -> str:
    return f"{draw}/daily/{day}"


def boards_covering(draw: int, first: date, last: date) -> list[str]:
    """The fewest boards of weeks and days that make up a range of days."""
    boards = []
    while first <= last:
        whole_week = first.weekday() == 0 and (last - first).days >= 6
        boards.append(week_board(draw, first) if whole_week else day_board(draw, first))
        first += timedelta(days=7 if whole_week else 1)
    return boards


def boards_reached(result: Result) -> list[str]:
    draw = result.draw
    if not result.won or off_boards_because(result):
        return []
    if result.kind == "seeded":
        return [deal_board(draw, result.seed)]
    if result.kind in ("random", "winnable"):
        day = date.fromisoformat(result.day)
        return [all_time_board(draw), week_board(draw, day), day_board(draw, day)]
    return [daily_board(draw, result.daily)] if result.daily else []


def with_win(before: Standing | None, board: str, win: Result) -> Standing:
    """A player's row on a board after one more win."""
    at = win.closed_at
    best = win.ranked_ms or 0, win.moves, at, win.kind, win.game, win.level
    new = Standing(win.player, board, -1, at, *best)
    return new if before is None else merged(before, new)


def merged(one: Standing, other: Standing) -> Standing:
    """Two rows of one player as one: the wins of both, and the faster of their best games."""
    best = min(one, other, key=lambda row: (row.time_ms, row.moves, row.best_at))
    minus_wins = one.minus_wins + other.minus_wins
    return best._replace(minus_wins=minus_wins, last_at=max(one.last_at, other.last_at))
