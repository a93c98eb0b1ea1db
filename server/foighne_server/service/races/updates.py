"""Tells the people in a race how it stands, a few times a second however fast they move."""

import asyncio
import time

from msgspec import json

from foighne.protocol.errors import Refusal
from foighne.protocol.frames import RaceFrame
from foighne_server.background import Background
from foighne_server.cluster.bus import Bus
from foighne_server.db.database import Database
from foighne_server.play.clock import Clock
from foighne_server.play.races import Race, own_view, race_view
from foighne_server.service.games.sessions import Sessions
from foighne_server.store import races

GATHER_SECONDS = 0.15
RETRY_SECONDS = 1


class RaceUpdates:
    def __init__(
        self, clock: Clock, db: Database, bus: Bus, sessions: Sessions, background: Background
    ) -> None:
        self._clock = clock
        self._db = db
        self._sessions = sessions
        self._background = background
        # The races that are being reported, and whether each has changed since it was last read.
        self._changed: dict[str, bool] = {}
        self._overtaken: set[str] = set()
        self._told_of_removal: dict[str, set[str]] = {}
        bus.subscribe("race", self._note)
        bus.subscribe("all", lambda _: background.spawn(self._note_all()))

    def answered(self, race_id: str) -> None:
        """Someone has been given a newer view, which one read before it must not follow."""
        if race_id in self._changed:
            self._overtaken.add(race_id)

    def _note(self, race_id: str) -> None:
        if race_id not in self._changed:
            self._background.spawn(self._report(race_id))
        self._changed[race_id] = True

    async def _note_all(self) -> None:
        async with self._db.read() as db:
            for race, _ in await races.unfinished(db):
                self._note(race.id)

    async def _report(self, race_id: str) -> None:
        try:
            while self._changed[race_id]:
                self._changed[race_id] = False
                self._overtaken.discard(race_id)
                began = time.monotonic()
                try:
                    async with self._db.read() as db:
                        race = await races.load(db, race_id)
                except Refusal as refusal:
                    self._changed[race_id] = refusal.code == "unavailable"
                    await asyncio.sleep(RETRY_SECONDS)
                    continue
                if race_id in self._overtaken:
                    self._changed[race_id] = True
                    continue
                self._push(race)
                await asyncio.sleep(began + GATHER_SECONDS - time.monotonic())
        finally:
            del self._changed[race_id]
            self._overtaken.discard(race_id)

    def _push(self, race: Race) -> None:
        shown = race_view(race, self._clock.now().wall)
        told = self._told_of_removal.pop(race.id, set())
        removed = {member.player for member in race.members if member.role == "removed"}
        if removed and race.status != "over":
            self._told_of_removal[race.id] = removed
        # Watchers all get the same frame, so it is encoded once.
        frames: dict[tuple[str, str | None], bytes] = {}
        for member in race.members:
            session = self._sessions.by_player.get(member.player)
            if session and (member.present or member.player in removed - told):
                key = member.role, member.game
                if key not in frames:
                    frames[key] = json.encode(RaceFrame(own_view(shown, member)))
                for connection in session.connections:
                    connection.send(frames[key])
