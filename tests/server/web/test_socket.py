"""Sending to a peer that is slow, or has stopped reading."""

import asyncio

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
