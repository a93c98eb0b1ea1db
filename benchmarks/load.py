"""Players that play the recorded games, as cheaply as can be, so that the server is the limit."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager
from itertools import cycle, islice
from operator import length_hint
from pathlib import Path
from typing import Any

import aiohttp
from msgspec import Raw, Struct, json

from benchmarks.rig import Target, in_groups


class Win(Struct):
    seed: str
    draw: int
    moves: list[str]


class Game(Struct):
    id: str


class Frame(Struct):
    type: str
    re: str | None = None
    code: str | None = None
    game: Raw = Raw()
    race: Raw = Raw()


WINS = json.Decoder(Win).decode_lines(
    (Path(__file__).parent.parent / "tests" / "data" / "wins.jsonl").read_bytes()
)
_FRAME = json.Decoder(Frame)


class Player:
    """Sends without waiting, and notes how long after it was due each answer came."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse, number: int, is_echo: bool) -> None:
        self.socket = socket
        self.id = ""
        self.game = "0" * 28
        self.seq = 0
        self.moves: Iterator[str] = iter(())
        self.delays: list[float] = []
        self.on_push: Callable[[Frame], None] = lambda _: None
        self._is_echo = is_echo
        self._games = islice(cycle(WINS), number % len(WINS), None)
        self._waiting: deque[tuple[float, asyncio.Future[Frame]]] = deque()
        self.reader = asyncio.create_task(self._read())

    async def post(self, due: float | None = None, **command: Any) -> asyncio.Future[Frame]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((due or time.perf_counter(), answer))
        await self.socket.send_frame(json.encode({"id": "c1", **command}), aiohttp.WSMsgType.TEXT)
        return answer

    async def ask(self, **command: Any) -> Frame:
        return accepted(await (await self.post(**command)))

    async def deal(self, win: Win | None = None) -> None:
        win = win or next(self._games)
        answer = await self.ask(type="new", draw=win.draw, seed=win.seed)
        self.moves, self.seq = iter(win.moves), 0
        if not self._is_echo:
            self.game = json.decode(answer.game, type=Game).id

    async def post_move(self, due: float | None = None) -> asyncio.Future[Frame]:
        """The next move, after a new deal if the last game is won."""
        move = next(self.moves, None)
        if move is None:
            await self.deal()
            move = next(self.moves)
        self.seq += 1
        return await self.post(due, type="move", game=self.game, seq=self.seq - 1, move=move)

    async def play(self, moves: int) -> None:
        """Each move waits for the answer to the one before."""
        for _ in range(moves):
            accepted(await (await self.post_move()))

    async def _read(self) -> None:
        async for message in self.socket:
            frame = _FRAME.decode(message.data)
            if frame.re or self._is_echo:
                due, answer = self._waiting.popleft()
                self.delays.append(time.perf_counter() - due)
                if not answer.cancelled():
                    answer.set_result(frame)
            else:
                self.on_push(frame)


def accepted(frame: Frame) -> Frame:
    if frame.type == "error":
        raise RuntimeError(f"The server refused a command: {frame.code}")
    return frame


@asynccontextmanager
async def connected(target: Target, count: int) -> AsyncIterator[list[Player]]:
    connector, jar = aiohttp.TCPConnector(limit=0), aiohttp.DummyCookieJar()
    async with aiohttp.ClientSession(target.url, connector=connector, cookie_jar=jar) as session:

        async def arrive(number: int) -> Player:
            guest = {"id": "", "token": ""}
            if not target.is_echo:
                async with session.post("/api/v1/players") as reply:
                    guest = await reply.json()
            headers = {"Authorization": f"Bearer {guest['token']}"}
            socket = await session.ws_connect("/api/v1/ws", headers=headers)
            player = Player(socket, number, target.is_echo)
            player.id = guest["id"]
            return player

        players = await in_groups(count, arrive)
        try:
            yield players
        finally:
            await in_groups(count, lambda number: players[number].socket.close())


async def on_schedule(players: Sequence[Player], rate: int, seconds: int) -> list[float]:
    """Sends so many moves a second in all, whatever the answers do. Gives each one's delay."""
    await asyncio.gather(*(player.deal() for player in players if not length_hint(player.moves)))
    for player in players:
        player.delays.clear()
    began = time.perf_counter()
    answers = []
    dealing: dict[Player, asyncio.Task[None]] = {}
    for number in range(rate * seconds):
        due = began + number / rate
        if (early := due - time.perf_counter()) > 0:
            await asyncio.sleep(max(early, 0.001))
        player = players[number % len(players)]
        if length_hint(player.moves):
            answers.append(await player.post_move(min(due, time.perf_counter())))
        elif player not in dealing or dealing[player].done():
            # A new deal takes this move's turn, and the schedule does not wait for it.
            dealing[player] = asyncio.create_task(player.deal())
    await asyncio.gather(*dealing.values())
    for answer in answers:
        accepted(await answer)
    return [delay for player in players for delay in player.delays]
