"""The baseline: a bare aiohttp JSON echo, on the standard loop and json, with compression off."""

import asyncio
import json
import socket

from aiohttp import web


async def echo(request: web.Request) -> web.WebSocketResponse:
    peer = web.WebSocketResponse(compress=False)
    await peer.prepare(request)
    async for message in peer:
        await peer.send_str(json.dumps(json.loads(message.data)))
    return peer


async def serve() -> None:
    app = web.Application()
    app.router.add_get("/api/v1/ws", echo)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    listener = socket.create_server(("127.0.0.1", 0))
    await web.SockSite(runner, listener, backlog=4096).start()
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(serve())
