"""One socket to the server, replaced whenever it fails, and commands resent until answered."""

import asyncio
import contextlib
import random
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from foighne.protocol.commands import MAX_FRAME_BYTES, Command
from foighne.protocol.errors import Refusal
from foighne.protocol.frames import CLOSE_SIGNED_OUT, ErrorFrame, Frame, Hello
from foighne_client.address import Address
from foighne_client.wire import Unreachable, http_failure, read_frame

# In seconds. A silent socket is dropped after a ping's interval and timeout and a close's timeout.
PING = 4
CLOSE_TIMEOUT = 1
OPEN_TIMEOUT = 10
FIRST_DELAY = 0.05
LONGEST_DELAY = 2

_SILENCE = "it does not answer"


class Answer(NamedTuple):
    frame: Frame
    resent: bool  # so an earlier copy of the command may have been applied


class Link:
    """Gives every frame to `heard`. On each new socket it first sends what `restore` returns."""

    def __init__(
        self,
        address: Address,
        token: str,
        patience: float,
        heard: Callable[[Frame], None],
        restore: Callable[[], Iterable[Command]],
    ) -> None:
        self._address = address
        self._token = token
        self._patience = patience
        self._heard = heard
        self._restore = restore
        self._socket: ClientConnection | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._ended: Refusal | Unreachable | None = None
        self._trouble = _SILENCE
        self._answers: dict[str, Frame | Unreachable | None] = {}
        self._news = asyncio.Event()

    async def open(self) -> None:
        """The first attempt is not repeated: a wrong address should be told at once."""
        self._socket = await self._dial()
        self._keeper = asyncio.create_task(self._keep(self._socket))

    async def close(self) -> None:
        socket = self._socket
        self._end(Unreachable("the client is closed"))
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        if socket:
            await socket.close()

    async def ask(self, command: Command) -> Answer:
        """Sends a command, the same one each time, until it has an answer worth returning."""
        text = msgspec.json.encode(command)
        if len(text) > MAX_FRAME_BYTES:
            raise Refusal("bad_request", f"A command has at most {MAX_FRAME_BYTES:,} bytes.")
        clock = asyncio.get_running_loop().time
        deadline = clock() + self._patience
        delays = _backoff()
        refused: Answer | None = None
        resent = False
        while True:
            try:
                frame = await self._exchange(command.id, text, deadline)
            except Unreachable:
                if refused and self._socket:  # the server is there, and has said why it is slow
                    return refused
                raise
            if frame is None:
                resent = True
                continue
            answer = Answer(frame, resent)
            if not (isinstance(frame, ErrorFrame) and _will_pass(frame)):
                return answer
            delay = frame.retry_after_ms / 1000 if frame.retry_after_ms else next(delays)
            if clock() + delay >= deadline:
                return answer
            if frame.code == "unavailable":
                refused, resent = answer, True
            await asyncio.sleep(delay)

    async def until(self, happened: Callable[[], object]) -> None:
        """Waits for as long as it takes, unless the server stays away past our patience."""
        clock = asyncio.get_running_loop().time
        deadline = None
        while not happened():
            if self._ended:
                raise self._ended
            deadline = None if self._socket else deadline or clock() + self._patience
            await self._next_news(deadline)

    async def _exchange(self, command: str, text: bytes, deadline: float) -> Frame | None:
        """The answer, or None if the socket was lost before it came."""
        while (socket := self._socket) is None:
            if self._ended:
                raise self._ended
            await self._next_news(deadline)
        self._answers[command] = None
        try:
            with contextlib.suppress(ConnectionClosed):
                await socket.send(text, text=True)
            while (answer := self._answers[command]) is None and self._socket is socket:
                await self._next_news(deadline)
        finally:
            del self._answers[command]
        if isinstance(answer, Unreachable):
            raise answer
        return answer

    async def _next_news(self, deadline: float | None) -> None:
        try:
            async with asyncio.timeout_at(deadline):
                await self._news.wait()
        except TimeoutError:
            raise Unreachable(_SILENCE if self._socket else self._trouble) from None

    def announce(self) -> None:
        """Wakes everything that waits, to look again."""
        self._news.set()
        self._news = asyncio.Event()

    def _end(self, cause: Refusal | Unreachable) -> None:
        self._socket, self._ended = None, self._ended or cause
        self.announce()

    async def _keep(self, socket: ClientConnection) -> None:
        try:
            while True:
                await self._listen(socket)
                if socket.close_code == CLOSE_SIGNED_OUT:
                    raise Refusal("unauthorized", "This player has been signed out.")
                self._socket = None
                self.announce()
                self._socket = socket = await self._redial()
                self.announce()
        except Refusal as refusal:
            self._end(refusal)

    async def _listen(self, socket: ClientConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            async for data in socket:
                command, frame = read_frame(data)
                if isinstance(frame, Frame):
                    self._heard(frame)
                if command is not None and command in self._answers:
                    self._answers[command] = frame
                self.announce()

    async def _redial(self) -> ClientConnection:
        delays = _backoff()
        while True:
            await asyncio.sleep(next(delays))
            try:
                return await self._dial()
            except (Refusal, Unreachable) as failure:
                if isinstance(failure, Refusal) and failure.code == "unauthorized":
                    raise
                self._trouble = str(failure)

    async def _dial(self) -> ClientConnection:
        try:
            async with asyncio.timeout(OPEN_TIMEOUT), contextlib.AsyncExitStack() as on_failure:
                socket = await connect(
                    self._address.socket,
                    additional_headers={"Authorization": f"Bearer {self._token}"},
                    proxy=None if self._address.is_local else True,
                    compression=None,
                    ping_interval=PING,
                    ping_timeout=PING,
                    close_timeout=CLOSE_TIMEOUT,
                )
                on_failure.callback(socket.transport.abort)
                await self._greet(socket)
                on_failure.pop_all()
                return socket
        except InvalidStatus as error:
            raise http_failure(error.response.status_code, bytes(error.response.body)) from None
        except (OSError, WebSocketException, ImportError) as error:  # SOCKS needs a package
            raise Unreachable(str(error) or _SILENCE) from error

    async def _greet(self, socket: ClientConnection) -> None:
        frame = None
        while not isinstance(frame, Hello):
            _, frame = read_frame(await socket.recv())
            if isinstance(frame, Unreachable):
                raise frame
        self._heard(frame)
        for command in self._restore():
            await socket.send(msgspec.json.encode(command), text=True)


def _will_pass(error: ErrorFrame) -> bool:
    """A reason with no time to wait is one that lasts, such as a server that has no solver."""
    lasting = error.reason is not None and error.retry_after_ms is None
    return error.code in ("rate_limited", "unavailable") and not lasting


def _backoff() -> Iterator[float]:
    delay = FIRST_DELAY
    while True:
        # At random, so that a server's clients do not all come back in the same instant.
        yield delay * random.uniform(0.5, 1)
        delay = min(delay * 2, LONGEST_DELAY)
