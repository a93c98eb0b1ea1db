"""The socket to the server. It reconnects, and resends each command until it is answered."""

import asyncio
import contextlib
import random
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from foighne.protocol.commands import Command
from foighne.protocol.errors import Refusal
from foighne.protocol.frames import CLOSE_SIGNED_OUT, ErrorFrame, Frame, Hello
from foighne.protocol.limits import MAX_FRAME_BYTES
from foighne_client.address import Address
from foighne_client.wire import Unreachable, http_failure, read_frame

# In seconds. A silent socket is dropped within 2 * PING + CLOSE_TIMEOUT.
PING = 4
CLOSE_TIMEOUT = 1
OPEN_TIMEOUT = 10
FIRST_DELAY = 0.05
LONGEST_DELAY = 2

_NO_ANSWER = "it does not answer"


class Answer(NamedTuple):
    frame: Frame
    resent: bool  # if so, an earlier copy of the command may have been applied


class Connection:
    """Passes every frame to `on_frame`. On each new socket it first sends `restore()`."""

    def __init__(
        self,
        address: Address,
        token: str,
        timeout: float,
        on_frame: Callable[[Frame], None],
        restore: Callable[[], Iterable[Command]],
    ) -> None:
        self._address = address
        self._token = token
        self._timeout = timeout
        self._on_frame = on_frame
        self._restore = restore
        self._socket: ClientConnection | None = None
        self._reader: asyncio.Task[None] | None = None
        self._closed_by: Refusal | Unreachable | None = None
        self._last_failure = _NO_ANSWER
        self._answers: dict[str, Frame | Unreachable | None] = {}
        self._changed = asyncio.Event()

    @property
    def is_open(self) -> bool:
        return self._socket is not None

    async def open(self) -> None:
        """Tries only once, so that a wrong address is reported at once."""
        self._socket = await self._connect()
        self._reader = asyncio.create_task(self._read_and_reconnect(self._socket))

    async def close(self) -> None:
        socket = self._socket
        self._shut_down(Unreachable("the client is closed"))
        if self._reader:
            self._reader.cancel()
            await asyncio.wait([self._reader])
        if socket:
            await socket.close()

    async def request(self, command: Command) -> Answer:
        """Sends a command, and retries after a lost socket or a temporary refusal."""
        text = msgspec.json.encode(command)
        if len(text) > MAX_FRAME_BYTES:
            raise Refusal("bad_request", f"A command has at most {MAX_FRAME_BYTES:,} bytes.")
        clock = asyncio.get_running_loop().time
        deadline = clock() + self._timeout
        delays = _backoff()
        refused: Answer | None = None
        resent = False
        while True:
            try:
                frame = await self._exchange(command.id, text, deadline)
            except Unreachable:
                if refused and self._socket:  # connected, so the last refusal says more
                    return refused
                raise
            if frame is None:
                resent = True
                continue
            answer = Answer(frame, resent)
            if not (isinstance(frame, ErrorFrame) and _is_retryable(frame)):
                return answer
            delay = frame.retry_after_ms / 1000 if frame.retry_after_ms else next(delays)
            if clock() + delay >= deadline:
                return answer
            if frame.code == "unavailable":
                refused, resent = answer, True
            await asyncio.sleep(delay)

    async def wait_until(self, condition: Callable[[], object]) -> None:
        """Waits for `condition()`. The timeout runs only while there is no socket."""
        clock = asyncio.get_running_loop().time
        deadline = None
        while not condition():
            if self._closed_by:
                raise self._closed_by
            deadline = None if self._socket else deadline or clock() + self._timeout
            await self._wait_for_change(deadline)

    async def _exchange(self, command: str, text: bytes, deadline: float) -> Frame | None:
        """The answer, or None if the socket was lost before it came."""
        while (socket := self._socket) is None:
            if self._closed_by:
                raise self._closed_by
            await self._wait_for_change(deadline)
        self._answers[command] = None
        try:
            with contextlib.suppress(ConnectionClosed):
                await socket.send(text, text=True)
            while (answer := self._answers[command]) is None and self._socket is socket:
                await self._wait_for_change(deadline)
        finally:
            del self._answers[command]
        if isinstance(answer, Unreachable):
            raise answer
        return answer

    async def _wait_for_change(self, deadline: float | None) -> None:
        try:
            async with asyncio.timeout_at(deadline):
                await self._changed.wait()
        except TimeoutError:
            raise Unreachable(_NO_ANSWER if self._socket else self._last_failure) from None

    def notify(self) -> None:
        """Wakes every waiting task, so that it checks its condition again."""
        self._changed.set()
        self._changed = asyncio.Event()

    def _shut_down(self, cause: Refusal | Unreachable) -> None:
        self._socket, self._closed_by = None, self._closed_by or cause
        self.notify()

    async def _read_and_reconnect(self, socket: ClientConnection) -> None:
        try:
            while True:
                await self._listen(socket)
                if socket.close_code == CLOSE_SIGNED_OUT:
                    raise Refusal("unauthorized", "This player has been signed out.")
                self._socket = None
                self.notify()
                self._socket = socket = await self._reconnect()
                self.notify()
        except Refusal as refusal:
            self._shut_down(refusal)

    async def _listen(self, socket: ClientConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            async for data in socket:
                command, frame = read_frame(data)
                if isinstance(frame, Frame):
                    self._on_frame(frame)
                if command is not None and command in self._answers:
                    self._answers[command] = frame
                self.notify()

    async def _reconnect(self) -> ClientConnection:
        delays = _backoff()
        while True:
            await asyncio.sleep(next(delays))
            try:
                return await self._connect()
            except (Refusal, Unreachable) as failure:
                if isinstance(failure, Refusal) and failure.code == "unauthorized":
                    raise
                self._last_failure = str(failure)

    async def _connect(self) -> ClientConnection:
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
                await self._handshake(socket)
                on_failure.pop_all()
                return socket
        except InvalidStatus as error:
            raise http_failure(error.response.status_code, bytes(error.response.body)) from None
        except (OSError, WebSocketException, ImportError) as error:  # SOCKS needs a package
            raise Unreachable(str(error) or _NO_ANSWER) from error

    async def _handshake(self, socket: ClientConnection) -> None:
        frame = None
        while not isinstance(frame, Hello):
            _, frame = read_frame(await socket.recv())
            if isinstance(frame, Unreachable):
                raise frame
        self._on_frame(frame)
        for command in self._restore():
            await socket.send(msgspec.json.encode(command), text=True)


def _is_retryable(error: ErrorFrame) -> bool:
    """Whether a retry could succeed. A reason with no retry time, like `no_solver`, is final."""
    final = error.reason is not None and error.retry_after_ms is None
    return error.code in ("rate_limited", "unavailable") and not final


def _backoff() -> Iterator[float]:
    delay = FIRST_DELAY
    while True:
        # Jitter stops all of a server's clients from reconnecting in the same instant.
        yield delay * random.uniform(0.5, 1)
        delay = min(delay * 2, LONGEST_DELAY)
