"""A peer that is slow, has stopped reading, or is gone."""

import asyncio
import gc
import struct
import weakref
from socket import SO_LINGER, SOL_SOCKET

import pytest

from foighne.protocol.frames import CLOSE_SIGNED_OUT
from foighne.protocol.limits import MAX_FRAME_BYTES
from tests.support.servers import eventually

FRAME = b'{"type": "pong", "re": null, "padding": "%s"}' % (b"x" * 50_000)


async def test_a_peer_that_stops_reading_is_dropped_and_leaves_no_task(app):
    bot = await app.bot()
    sessions = app.services.sessions.by_player
    [connection] = sessions[bot.id].connections
    bot.socket.transport.pause_reading()
    for _ in range(1_000):
        connection.send(FRAME)
        await asyncio.sleep(0)
    await eventually(lambda: bot.id not in sessions)
    assert not [task for task in asyncio.all_tasks() if "_send_outbox" in repr(task)]


def cut_off(bot, _connection):
    bot.socket.transport.abort()


def reset(bot, _connection):
    linger = struct.pack("ii", 1, 0)
    bot.socket.transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_LINGER, linger)
    bot.socket.transport.abort()


def fall_silent(_bot, connection):
    for _ in range(3):
        connection.heartbeat()


def send_too_much(bot, _connection):
    bot.socket.protocol.send_text(b"x" * (MAX_FRAME_BYTES + 2))
    bot.socket.send_data()


def be_signed_out(_bot, connection):
    connection.close(CLOSE_SIGNED_OUT)


@pytest.mark.parametrize("drop", [cut_off, reset, fall_silent, send_too_much, be_signed_out])
async def test_a_dropped_socket_is_freed_without_the_cycle_collector(app, drop):
    bot = await app.bot()
    await bot.new()
    [connection] = app.services.sessions.by_player[bot.id].connections
    parts = [weakref.ref(connection._socket), weakref.ref(connection._socket._req)]
    gc.disable()
    try:
        drop(bot, connection)
        del connection
        await eventually(lambda: not any(part() for part in parts), patience=5)
    finally:
        gc.enable()
