"""Stored games as people play them, and players who have a great many or very long ones."""

import random
import time
from collections.abc import Iterable, Sequence
from datetime import UTC
from itertools import cycle, islice
from typing import NamedTuple

import aiohttp
from msgspec.structs import replace
from sqlalchemy import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from benchmarks import rig
from benchmarks.load import WINS, Win, connected
from foighne.protocol.limits import MAX_ACTIONS
from foighne.protocol.views import Draw
from foighne_server.db.database import Database
from foighne_server.play.clock import Moment
from foighne_server.play.games.game import Action, Game, act, deal
from foighne_server.play.games.packing import pack
from foighne_server.play.games.ranking import result_of
from foighne_server.play.ids import digest, new_game_id, new_id, new_token
from foighne_server.store import games, logs, players, tables
from foighne_server.store.results import stored

WINS_OF_150 = [win for win in WINS if len(win.moves) < 155]
TURNING = Win("1", 3, ["s"] * (MAX_ACTIONS - 1))
GAMES_PER_WRITE = 500
DAY_MS = 86_400_000


class Guest(NamedTuple):
    id: str
    token: str

    def session(self, target: rig.Target) -> aiohttp.ClientSession:
        headers = {"Authorization": f"Bearer {self.token}"}
        return aiohttp.ClientSession(f"{target.url}/api/v1/", headers=headers)


class Played(NamedTuple):
    game: Game
    log: list[Action]


def days_ago(days: int) -> int:
    return time.time_ns() // 1_000_000 - days * DAY_MS


async def add_guest(db: Database) -> Guest:
    guest = Guest(new_id(), new_token())
    row = guest.id, "Imreoir", digest(guest.token), days_ago(0)
    await db.writer.run(lambda writer: players.create(writer, *row))
    return guest


def play(dice: random.Random, player: str, win: Win, wall: int, *, resign: bool = False) -> Played:
    """With a person's pauses, two clocks that round differently, and a page's command ids."""
    draw: Draw = 1 if win.draw == 1 else 3
    game, log = deal(new_game_id(wall), player, "random", draw, win.seed, wall), []
    tab, ms, offset = dice.randbytes(6).hex(), 0.0, dice.random()
    for number, move in enumerate([*win.moves, *[None] * resign]):
        ms += dice.lognormvariate(7.2, 0.8)
        now = Moment(wall + int(ms), int(ms + offset))
        game, action = act(game, "move" if move else "resign", move, f"{tab}-{number}", now)
        log.append(action)
    return Played(game, log)


async def add_packed(db: Database, played: Sequence[tuple[Game, bytes]]) -> None:
    """Closed games with their results. They reach no statistics and no board."""

    async def write(writer: AsyncConnection) -> None:
        closed = [game for game, _ in played]
        await games.create(writer, *closed)
        await games.mark_started(writer, closed)
        await writer.execute(insert(tables.results), [stored(result_of(g, UTC), 0) for g in closed])
        await logs.save_packed(writer, {game.id: log for game, log in played})

    await db.writer.run(write)


async def add_closed(db: Database, player: str, wins: Iterable[Win]) -> list[str]:
    """Games that were resigned after these moves. Gives their ids."""
    played = [play(random.Random(1), player, win, days_ago(1), resign=True) for win in wins]
    await add_packed(db, [(game, pack(log)) for game, log in played])
    return [game.id for game, _ in played]


async def add_open(db: Database, player: str, win: Win) -> None:
    game, log = play(random.Random(1), player, win, days_ago(1))

    async def write(writer: AsyncConnection) -> None:
        await games.create(writer, game)
        await games.save_actions(writer, [(action, None) for action in log])
        await games.mark_started(writer, [game])

    await db.writer.run(write)


async def add_veteran(db: Database, count: int) -> Guest:
    """A player with this many won games of 150 moves, which are copies of a few."""
    guest, dice, began = await add_guest(db), random.Random(1), days_ago(365)
    models = [play(dice, guest.id, win, began) for win in WINS_OF_150]
    copies = islice(cycle([(game, pack(log)) for game, log in models]), count)
    history = []
    for number, (game, log) in enumerate(copies):
        at = began + 364 * DAY_MS * number // count
        history.append((replace(game, id=new_game_id(at), started_at=at, acted_at=at), log))
    for first in range(0, count, GAMES_PER_WRITE):
        await add_packed(db, history[first : first + GAMES_PER_WRITE])
    return guest


async def until_the_worker_answers(target: rig.Target) -> None:
    """On a first start it has to compile."""
    async with connected(target, 1) as (player,):
        while (await (await player.post(type="new", draw=1, kind="winnable"))).code:
            pass
