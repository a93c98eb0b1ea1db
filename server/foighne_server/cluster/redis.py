"""The bus and the rate limits of several processes, on Redis or Valkey.

Saving a move never needs Redis. While it is down, each process keeps its own rate limits. When it
returns, every process reloads its sessions and races.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Any, cast

from msgspec import json
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from foighne_server.background import stop_tasks
from foighne_server.cluster.bus import Bus, Topic
from foighne_server.cluster.limits import RateLimit, RateLimiter
from foighne_server.errors import HostError
from foighne_server.play.clock import Clock
from foighne_server.play.ids import new_id

log = logging.getLogger(__name__)

FAULTS = (RedisError, OSError)
CHANNEL = "foighne:news"
PROCESSES = "foighne:processes"
AT_RACES = ":races"  # added to a process's name
HEARTBEAT_SECONDS = 2
# A process that has missed a few heartbeats is dead, and its players are no longer online.
PRESENCE_SECONDS = 3 * HEARTBEAT_SECONDS
RETRY_SECONDS = 0.25
CONNECTIONS = 16

# `RateLimiter._spend` (GCRA) in Lua, on Redis's own clock.
SPEND = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local full_at = math.max(tonumber(redis.call('GET', KEYS[1]) or now), now) + ARGV[3] * ARGV[2]
local wait = full_at - now - ARGV[1] * ARGV[2]
if wait > 0 then return wait end
redis.call('SET', KEYS[1], string.format('%d', full_at), 'PX', math.max(full_at - now, 1))
return 0
"""

# Sends each other process, on its own channel, the lines that concern a player in its hash of
# connections. ARGV is this process, then JSON: {player: [line, ...]}.
ROUTE = """
local lines_for = cjson.decode(ARGV[2])
for _, process in ipairs(redis.call('SMEMBERS', KEYS[1])) do
  if process ~= ARGV[1] then
    local message, included = {ARGV[1]}, {}
    for player, lines in pairs(lines_for) do
      if redis.call('HEXISTS', process, player) == 1 then
        for _, line in ipairs(lines) do
          if not included[line] then table.insert(message, line) end
          included[line] = true
        end
      end
    end
    if #message > 1 then redis.call('PUBLISH', process, table.concat(message, '\\n')) end
  end
end
"""


class RedisBus(Bus):
    """Each process has a hash of its connections and a channel, both under its own name, and a
    set of "RACE/PLAYER" for those that are at races.

    Heartbeats and messages for everyone go on `CHANNEL`. A message is its sender's name, and then
    a line of "topic key" for each piece of news.
    """

    def __init__(self, redis: Redis, bus_client: Redis) -> None:
        """`bus_client` is for messages alone, so that they never queue behind rate-limit checks."""
        super().__init__()
        self.redis = redis
        self._bus_client = bus_client
        self._heard_at: dict[str, float] = {}
        self.connected = False
        self._process = f"foighne:online:{new_id()}"
        self._lines_for_all: set[str] = set()
        self._lines_by_player: dict[str, set[str]] = {}
        self._arrived: set[str] = set()
        self._presence_changed: set[str] = set()
        self._attendance_changed: set[tuple[str, str]] = set()
        self._heartbeat_at = 0.0  # when the next is due
        self._registered = False  # whether our hash should be in Redis
        self._wake = asyncio.Event()

    def publish(self, topic: Topic, key: str, players: Iterable[str] | None = None) -> None:
        if not self.connected:
            return
        line = f"{topic} {key}"
        if players is None:
            self._lines_for_all.add(line)
        for player in players or ():
            self._lines_by_player.setdefault(player, set()).add(line)
        self._wake.set()

    def set_connections(self, player: str, count: int) -> None:
        if self.connected and player not in self._connections:
            self._arrived.add(player)
        super().set_connections(player, count)
        if self.connected:
            self._presence_changed.add(player)
            self._wake.set()

    def set_attendance(self, race: str, player: str, count: int) -> None:
        super().set_attendance(race, player, count)
        if self.connected:
            self._attendance_changed.add((race, player))
            self._wake.set()

    async def connections_of(self, player: str) -> int:
        elsewhere = await self._ask_others("HGET", player)
        return await super().connections_of(player) + sum(int(count or 0) for count in elsewhere)

    async def online(self) -> set[str]:
        return (await super().online()).union(*await self._ask_others("HKEYS")) - {""}

    async def attendance(self) -> set[tuple[str, str]]:
        elsewhere = await self._ask_others("SMEMBERS", suffix=AT_RACES)
        entries = (entry.partition("/") for entries in elsewhere for entry in entries)
        return await super().attendance() | {(race, player) for race, _, player in entries}

    async def run(self, ready: asyncio.Event) -> None:
        """Stays connected until it is cancelled. Raises HostError if the first attempt fails."""
        while True:
            try:
                await self._run_connection(ready)
            except FAULTS as fault:
                cause = str(fault)
            if not ready.is_set():
                raise HostError(f"Cannot use Redis: {cause}")
            if self.connected:
                log.error("lost Redis, and will go on trying: %s", cause)
            self.connected = False
            await asyncio.sleep(RETRY_SECONDS)

    async def _run_connection(self, ready: asyncio.Event) -> None:
        async with self._bus_client.pubsub() as subscription:
            await subscription.subscribe(CHANNEL, self._process)
            for _confirmation in range(2):
                await subscription.get_message(timeout=HEARTBEAT_SECONDS)
            await self._bus_client.delete(self._process, self._process + AT_RACES)
            self.connected = True
            self._presence_changed = set(self._connections)
            self._attendance_changed = set(self._attendance)
            self._heard_at = {self._process: time.monotonic()}
            self._heartbeat_at, self._registered = 0.0, False
            # Messages may have been missed in either direction while we were not connected.
            self.publish("all", "")
            await self._send_queued()
            self.deliver("all", "")
            if ready.is_set():
                log.info("Redis is back")
            ready.set()
            loops = [asyncio.create_task(c) for c in (self._send(), self._receive(subscription))]
            try:
                await asyncio.gather(*loops)
            finally:
                await stop_tasks(loops)

    async def _receive(self, subscription: PubSub) -> None:
        while True:
            if message := await subscription.get_message(True, timeout=HEARTBEAT_SECONDS):
                self._read(message["data"])
            self._check_heartbeats()

    async def withdraw(self) -> None:
        """Takes this process's players offline at once, without waiting for them to expire."""
        with suppress(*FAULTS):
            await self._bus_client.delete(self._process, self._process + AT_RACES)

    def _read(self, message: str) -> None:
        sender, *lines = message.split("\n")
        self._heard_at[sender] = time.monotonic()
        if sender != self._process:
            for line in lines:
                topic, _, key = line.partition(" ")
                self.deliver(topic, key)

    def _check_heartbeats(self) -> None:
        long_ago = time.monotonic() - PRESENCE_SECONDS
        for process in [name for name, at in self._heard_at.items() if at < long_ago]:
            if process == self._process:
                raise TimeoutError("our own heartbeat no longer comes back")
            # It may have died between a commit and publishing it, so reload everything.
            del self._heard_at[process]
            self.deliver("all", "")

    async def _send(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._heartbeat_at - time.monotonic()):
                    await self._wake.wait()
            await self._send_queued()

    async def _send_queued(self) -> None:
        """Sends changes of presence, a heartbeat if one is due, and messages, in one round trip."""
        self._wake.clear()
        for_all, self._lines_for_all = self._lines_for_all, set()
        by_player, self._lines_by_player = self._lines_by_player, {}
        changed, self._presence_changed = self._presence_changed, set()
        moved, self._attendance_changed = self._attendance_changed, set()
        arrived, self._arrived = self._arrived, set()
        batch = self._bus_client.pipeline(transaction=False)
        # The "" field is a marker. If it is new, Redis has lost our hash.
        batch.hset(self._process, "", "0")
        for player in changed:
            if count := self._connections.get(player):
                batch.hset(self._process, player, str(count))
            else:
                batch.hdel(self._process, player)
        at_races = self._process + AT_RACES
        for pair in moved:
            (batch.sadd if pair in self._attendance else batch.srem)(at_races, "/".join(pair))
        if self._attendance:
            batch.expire(at_races, PRESENCE_SECONDS)
        if for_all or time.monotonic() >= self._heartbeat_at:
            self._heartbeat_at = time.monotonic() + HEARTBEAT_SECONDS
            batch.expire(self._process, PRESENCE_SECONDS)
            batch.sadd(PROCESSES, self._process)
            batch.publish(CHANNEL, "\n".join([self._process, *for_all]))
        if by_player:
            batch.eval(ROUTE, 1, PROCESSES, self._process, json.encode(by_player).decode())
        is_new, *_ = await batch.execute()
        if is_new and self._registered:
            raise ConnectionError("it has forgotten who is online")
        self._registered = True
        # Until now, other processes could not know to tell us of these players.
        for player in arrived:
            self.deliver("games", player)

    async def _ask_others(self, command: str, *arguments: str, suffix: str = "") -> list[Any]:
        """Runs a command on each other live process's hash of connections, or its `suffix` key."""
        if not self.connected:
            return []
        try:
            processes = await cast("Awaitable[set[str]]", self.redis.smembers(PROCESSES))
            others = list(processes - {self._process})
            batch = self.redis.pipeline(transaction=False)
            for process in others:
                batch.exists(process)
                batch.execute_command(command, process + suffix, *arguments)
            replies = await batch.execute()
            if dead := [
                name for name, alive in zip(others, replies[::2], strict=True) if not alive
            ]:
                await self.redis.srem(PROCESSES, *dead)
        except FAULTS:
            return []
        return [reply for alive, reply in zip(replies[::2], replies[1::2], strict=True) if alive]


class RedisRateLimiter(RateLimiter):
    def __init__(self, bus: RedisBus, clock: Clock, *, enabled: bool) -> None:
        super().__init__(clock, enabled=enabled)
        self._bus = bus
        self._script = bus.redis.register_script(SPEND)

    async def _spend(self, limit: RateLimit, who: str, uses: int) -> int:
        if limit.shared and self._bus.connected:
            with suppress(*FAULTS):
                key = f"foighne:limit:{limit.name}:{who}"
                return int(await self._script([key], [limit.burst, limit.every_ms, uses]))
        return await super()._spend(limit, who, uses)


@asynccontextmanager
async def open_bus(url: str) -> AsyncIterator[RedisBus]:
    async with _client(url) as redis, _client(url) as bus_client:
        bus, ready = RedisBus(redis, bus_client), asyncio.Event()
        running = asyncio.create_task(bus.run(ready))
        running.add_done_callback(lambda _: ready.set())
        try:
            await ready.wait()
            if running.done():
                running.result()
            yield bus
        finally:
            await stop_tasks([running])
            if bus.connected:
                await bus.withdraw()


def _client(url: str) -> Redis:
    try:
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=CONNECTIONS,
            timeout=HEARTBEAT_SECONDS,
            decode_responses=True,
            socket_timeout=2 * HEARTBEAT_SECONDS,
            socket_connect_timeout=HEARTBEAT_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
        # Unknown options in the URL show only when a connection is made.
        pool.make_connection()  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, RedisError):
        # The library's own message may quote the password.
        raise HostError("The Redis URL must be like redis://:password@host:6379/0.") from None
    return Redis.from_pool(pool)
