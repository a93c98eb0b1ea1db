"""A bare socket client, which sends what it is told to and hides nothing."""

import asyncio
import itertools
import json

from websockets.asyncio.client import connect

# Only a failing test waits this long.
PATIENCE = 60

_ids = itertools.count(1)


class Bot:
    """`game` is the last view in an answer; `frames` is everything received, in order."""

    def __init__(self, socket, player):
        self.socket = socket
        self.player = player
        self.id = player["id"]
        self.token = player["token"]
        self.frames = []
        self.unread = []
        self.hello = None
        self.game = None

    @classmethod
    async def connect(cls, url, player, **options):
        headers = {"Authorization": f"Bearer {player['token']}", **options.pop("headers", {})}
        socket = await connect(
            url.replace("http", "ws", 1) + "/api/v1/ws",
            additional_headers=headers,
            **{
                "open_timeout": PATIENCE,
                "close_timeout": 1,
                "max_queue": None,
                "proxy": None,
                **options,
            },
        )
        bot = cls(socket, player)
        bot.hello = await bot.wait_for(lambda frame: frame["type"] == "hello")
        bot.game = bot.hello["game"]
        return bot

    async def wait_for(self, wanted):
        """The first frame not yet taken for which `wanted` is true."""
        for frame in self.unread:
            if wanted(frame):
                self.unread.remove(frame)
                return frame
        async with asyncio.timeout(PATIENCE):
            while True:
                frame = json.loads(await self.socket.recv())
                self.frames.append(frame)
                if wanted(frame):
                    return frame
                self.unread.append(frame)

    async def pushed(self, kind, wanted=lambda _: True):
        """The game or race in the next push of this type that `wanted` likes."""
        key = "race" if kind == "race" else "game"
        frame = await self.wait_for(
            lambda f: f["type"] == kind and "re" not in f and wanted(f[key])
        )
        return frame[key]

    async def post(self, kind, /, **fields):
        """Sends a command without waiting. Gives its id."""
        command = {"id": f"c{next(_ids)}", "type": kind, **fields}
        await self.socket.send(json.dumps(command))
        return command["id"]

    async def answer(self, command_id):
        frame = await self.wait_for(lambda frame: frame.get("re", ...) == command_id)
        self.game = frame.get("game") or self.game
        return frame

    async def send(self, kind, /, **fields):
        """Gives the answer, whatever it is."""
        return await self.answer(await self.post(kind, **fields))

    async def attempt(self, kind, /, **fields):
        """Sends a command about the present game. Gives the answer, whatever it is."""
        return await self.send(kind, **{"game": self.game["id"], "seq": self.game["seq"], **fields})

    async def act(self, kind, /, **fields):
        """The same, but it must succeed. Gives the view."""
        return _accepted(await self.attempt(kind, **fields))["game"]

    async def new(self, draw=3, **fields):
        return _accepted(await self.send("new", draw=draw, **fields))["game"]

    async def race(self, kind, /, **fields):
        return _accepted(await self.send(f"race_{kind}", **fields))["race"]

    async def play(self, moves):
        """Sends the moves ahead, all at once. Gives the last view."""
        game, seq = self.game["id"], self.game["seq"]
        sent = [
            await self.post("move", game=game, seq=seq + n, move=m) for n, m in enumerate(moves)
        ]
        for command_id in sent:
            _accepted(await self.answer(command_id))
        return self.game

    async def close(self):
        await self.socket.close()


def _accepted(frame):
    assert frame["type"] != "error", frame
    return frame
