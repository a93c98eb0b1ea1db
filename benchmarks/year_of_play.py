"""Fills a database with a busy year: a million results from 100,000 players, ending now."""

import random
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from datetime import UTC
from itertools import chain
from pathlib import Path

from msgspec.structs import asdict

from foighne.protocol.players import ModeStats
from foighne.protocol.views import DRAWS, LEVELS, Kind
from foighne_server.db.database import open_database
from foighne_server.play.boards import Standing, boards_reached, rank_buckets_of, with_win
from foighne_server.play.clock import day_of
from foighne_server.play.games.ranking import Result
from foighne_server.play.ids import digest
from foighne_server.play.statistics import counted
from foighne_server.store.results import stored

PLAYERS = 100_000
RESULTS = 1_000_000
YEAR_MS = 365 * 24 * 3_600_000
WIN_RATE = 0.3
GROUP, GROUP_SIZE = "club", 200
POPULAR_SEED = "popular"  # not a recorded deal, which the moving players would top

_KINDS: dict[Kind, int] = {"random": 7, "winnable": 1, "seeded": 1, "daily": 1}

Rows = Iterable[Mapping[str, object]]


def token_of(player: str) -> str:
    return f"token-{player}"


async def fill(path: Path, players: int = PLAYERS, results: int = RESULTS) -> None:
    """Everyone has a ranked win in draw 3, so that board is as long as it can be."""
    async with open_database(str(path)):
        pass
    dice, now = random.Random(1), time.time_ns() // 1_000_000
    ids = [f"{dice.getrandbits(64):016x}" for _ in range(players)]
    history = list(_results(dice, ids, now, results))
    figures: dict[tuple[str, int], ModeStats] = {}

    def numbered() -> Rows:
        for result in history:
            key = result.player, result.draw
            figures[key] = counted(figures.get(key) or ModeStats(), result)
            yield stored(result, figures[key].played)

    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA cache_size=-1000000")
        _add(db, "facts", [{"name": "timezone", "value": "UTC"}])
        _add(db, "players", _players(dice, ids, now))
        tokens = ({"hash": digest(token_of(p)), "player": p, "created_at": now} for p in ids)
        _add(db, "tokens", tokens)
        members = ids[:: max(players // GROUP_SIZE, 1)]
        group = {"id": GROUP, "name": "Club", "code": "CLUB", "leader": ids[0], "created_at": now}
        _add(db, "groups", [group])
        _add(
            db, "group_members", ({"group": GROUP, "player": p, "joined_at": now} for p in members)
        )
        # Marked as packed, or the server would set about packing them while it is measured.
        _add(db, "games", (_game(result) | {"packed": True} for result in history))
        # Half of the players have left a game open.
        left = (r._replace(game=f"open{r.player}", kind="random") for r in history[::10])
        latest = list({result.player: result for result in left}.values())[: (players + 1) // 2]
        _add(db, "games", (_game(result) | {"slot": "casual"} for result in latest))
        _add(db, "results", numbered())
        _add(db, "stats", ({"player": p, "draw": d} | asdict(s) for (p, d), s in figures.items()))
        rated = {"draw": 3, "deviation": 80, "duels": 20, "wins": 10, "last_at": now}
        scores = ({"player": p, "rating": round(dice.gauss(1500, 200))} for p in ids[::10])
        _add(db, "ratings", (row | rated for row in scores))
        rows = _standings(history)
        _add(db, "standings", (row._asdict() for row in rows))
        sizes = Counter(bucket for row in rows for bucket in rank_buckets_of(row))
        _add(db, "bands", (bucket._asdict() | {"players": size} for bucket, size in sizes.items()))


def _standings(history: list[Result]) -> list[Standing]:
    rows: dict[tuple[str, str], Standing] = {}
    for result in history:
        for board in boards_reached(result):
            rows[result.player, board] = with_win(rows.get((result.player, board)), board, result)
    return list(rows.values())


def _results(dice: random.Random, ids: list[str], now: int, count: int) -> Iterator[Result]:
    kinds = [kind for kind, tenths in _KINDS.items() for _ in range(tenths)]
    every = count // len(ids)
    for number in range(count):
        at = now - YEAR_MS + YEAR_MS * number // count
        day = day_of(at, UTC).isoformat()
        is_sure = number % every == 0
        kind = "random" if is_sure else dice.choice(kinds)
        time_ms = 45_000 + int(dice.lognormvariate(12, 0.6))
        yield Result(
            variant="standard",
            game=f"{at // 1000:08x}{dice.getrandbits(80):020x}",
            player=ids[number // every] if is_sure else dice.choice(ids),
            draw=3 if is_sure else dice.choice(DRAWS),
            kind=kind,
            seed=POPULAR_SEED if kind == "seeded" else f"{dice.getrandbits(128):032x}",
            daily=day if kind == "daily" else None,
            won=is_sure or dice.random() < WIN_RATE,
            assisted=False,
            held=False,
            repeat=False,
            late=False,
            voided=False,
            moves=dice.randrange(90, 200),
            undos=0,
            score=0,
            elapsed_ms=time_ms,
            ranked_ms=time_ms,
            closed_at=at,
            level=LEVELS[number % 4] if kind in ("winnable", "daily") else None,
            home=52,
            day=day,
        )


def _players(dice: random.Random, ids: list[str], now: int) -> Rows:
    flags = {"listed": True, "hidden": False, "introduced": True, "played": True}
    for number, player in enumerate(ids):
        name = f"imreoir {dice.randrange(PLAYERS)}"
        times = {"created_at": now - YEAR_MS + number, "seen_at": now}
        yield {"id": player, "name": name, "folded_name": name, **flags, **times}


def _game(result: Result) -> dict[str, object]:
    row = {name: getattr(result, name) for name in ("player", "kind", "draw", "seed", "repeat")}
    times = {"created_at": result.closed_at, "started_at": result.closed_at, "elapsed_ms": 0}
    return {"id": result.game, **row, **times}


def _add(db: sqlite3.Connection, table: str, rows: Rows) -> None:
    rows = iter(rows)
    first = next(rows)
    columns, marks = ", ".join(f'"{name}"' for name in first), ", ".join("?" * len(first))
    values = (tuple(row.values()) for row in chain([first], rows))
    db.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", values)
