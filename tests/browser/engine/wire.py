"""A network that can be slow, silent or down: a TCP proxy on loopback."""

import asyncio
import contextlib


class Wire:
    def __init__(self, port):
        self.round_trip = 0
        self.down = False
        self._target = port
        self._links = []
        self._tasks = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.unplug()
        await asyncio.gather(*self._tasks)

    def mute(self, *directions):
        """The connections now open lose what goes "up" to the server or "down" to the page."""
        for muted, _ in self._links:
            muted.update(directions)

    def cut(self):
        while self._links:
            for writer in self._links.pop()[1]:
                writer.transport.abort()

    def unplug(self):
        self.down = True
        self.cut()

    def plug_in(self):
        self.down = False

    async def _connect(self, from_page, to_page):
        self._tasks.add(asyncio.current_task())
        with contextlib.suppress(OSError), contextlib.closing(to_page):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
            with contextlib.closing(to_server):
                if self.down:
                    return
                muted = set()
                self._links.append((muted, (to_page, to_server)))
                await asyncio.gather(
                    self._carry(from_page, to_server, lambda: "up" in muted),
                    self._carry(from_server, to_page, lambda: "down" in muted),
                )

    async def _carry(self, reader, writer, is_muted):
        loop = asyncio.get_running_loop()
        packets = asyncio.Queue()

        async def deliver():
            while packet := await packets.get():
                due, data = packet
                await asyncio.sleep(due - loop.time())
                if not writer.is_closing():
                    writer.write(data)
            writer.close()

        delivery = asyncio.create_task(deliver())
        with contextlib.suppress(OSError):
            while data := await reader.read(65536):
                if not is_muted():
                    packets.put_nowait((loop.time() + self.round_trip / 2, data))
        packets.put_nowait(None)
        await delivery
