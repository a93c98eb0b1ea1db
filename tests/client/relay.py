"""A relay in front of a real server, which loses or changes frames when a test says so."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed


class Relay:
    """`faults` holds what befalls the next commands, one each.

    "command" and "answer" lose that and cut the socket. "silence" passes the command on and then
    stops reading. A dict is the fields of an error that replaces the server's answer, or with
    `"unsent": True`, of one given without asking the server.
    """

    def __init__(self, server):
        self.faults = []
        self.commands = []
        self.rewrite = lambda frame: [frame]
        self.open = asyncio.Event()  # while clear, new sockets get no hello
        self.open.set()
        self._target = server.url.replace("http", "ws") + "/api/v1/ws"
        self._sockets = set()

    async def __aenter__(self):
        self._server = await serve(self._relay, "127.0.0.1", 0, close_timeout=0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.cut()
        self.open.set()
        self._server.close()
        await self._server.wait_closed()

    def cut(self):
        for socket in self._sockets:
            socket.transport.abort()

    async def _relay(self, near):
        self._sockets.add(near)
        await self.open.wait()
        headers = {"Authorization": near.request.headers["Authorization"]}
        async with connect(self._target, additional_headers=headers, proxy=None) as far:
            doomed = {}
            answers = asyncio.create_task(self._pass_answers(far, near, doomed))
            with suppress(ConnectionClosed):
                await self._pass_commands(near, far, doomed)
            answers.cancel()

    async def _pass_commands(self, near, far, doomed):
        async for text in near:
            command = json.loads(text)
            self.commands.append(command)
            fault = doomed[command["id"]] = self.faults.pop(0) if self.faults else None
            if fault == "command":
                near.transport.abort()
            elif isinstance(fault, dict) and fault.get("unsent"):
                await near.send(_error(command["id"], fault))
            else:
                await far.send(text)

    async def _pass_answers(self, far, near, doomed):
        with suppress(ConnectionClosed):
            async for text in far:
                frame = json.loads(text)
                fault = doomed.pop(frame.get("re"), None)
                if fault == "answer":
                    near.transport.abort()
                elif fault == "silence":
                    near.transport.pause_reading()
                elif fault:
                    await near.send(_error(frame["re"], fault))
                else:
                    for changed in self.rewrite(frame):
                        await near.send(json.dumps(changed))
        near.transport.abort()


def _error(command_id, fields):
    return json.dumps({"type": "error", "re": command_id, "message": "No."} | fields)
