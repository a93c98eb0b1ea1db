"""Prunes the database, a small batch at a time so that moves are not kept waiting."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from sqlalchemy import Select

from foighne_server.cluster.bus import Topic
from foighne_server.play.clock import DAY_MS
from foighne_server.service.players import SEEN_EVERY_MS
from foighne_server.store import pruning
from foighne_server.wiring import Services

log = logging.getLogger(__name__)

BATCH = 100


async def prune(services: Services) -> tuple[int, int]:
    """Returns how many deals and guests it erased. Several processes may run it at once."""
    days = services.settings.prune_days
    if not days:
        return 0, 0
    # `seen_at` is updated only every SEEN_EVERY_MS, so the last visit may be that much later.
    before = services.clock.now().wall - days * DAY_MS - SEEN_EVERY_MS
    deals = await _erase(services, pruning.old_deals, pruning.erase_deals, before, "games")
    # First, since a guest whom a race still lists is kept.
    await _forget_outsiders(services, before)
    guests = await _erase(services, pruning.old_guests, pruning.erase_guests, before, "tokens")
    if deals or guests:
        log.info("pruned", extra={"deals": deals, "guests": guests})
    return deals, guests


async def _forget_outsiders(services: Services, before: int) -> None:
    after = ""
    while True:
        async with services.db.report() as db:
            found = await pruning.find(db, pruning.races_with_outsiders(before), after, BATCH)
        if not found:
            return
        # A race at a time, since a group's may list hundreds.
        for race in found:
            await services.db.writer.run(partial(pruning.erase_outsiders, race=race.id))
        after = found[-1].id


async def _erase(
    services: Services,
    old: Callable[[int], Select[Any, Any]],
    erase: Callable[..., Awaitable[list[str]]],
    before: int,
    topic: Topic,
) -> int:
    bus, erased, after = services.bus, 0, ""
    while True:
        async with services.db.report() as db:
            found = await pruning.find(db, old(before), after, BATCH)
        if not found:
            return erased
        online = await bus.online()
        # Without the bus, there is no telling who is online at another process.
        if not bus.connected:
            return erased
        if ids := [row.id for row in found if row.player not in online]:
            players = await services.db.writer.run(partial(erase, ids=ids, before=before))
            erased += len(players)
            for player in set(players):
                bus.broadcast(topic, player)
        after = found[-1].id
