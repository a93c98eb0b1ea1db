"""Pushes a race's state to its members, a few times a second however fast they move."""

import asyncio
import time

from msgspec import json

from foighne.protocol.errors import Refusal
from foighne.protocol.frames import RaceFrame
from foighne_server.background import Background
from foighne_server.cluster.bus import Bus
from foighne_server.db.database import Database
from foighne_server.play.clock import Clock
from foighne_server.play.races.race import Race
from foighne_server.play.races.view import own_view, race_view
from foighne_server.service.games.sessions import Sessions
from foighne_server.service.races.attendance import Attendance
from foighne_server.store import races

GATHER_SECONDS = 0.15
RETRY_SECONDS = 1


class RaceUpdates:
    def __init__(
        self,
        clock: Clock,
        db: Database,
        bus: Bus,
        sessions: Sessions,
        attendance: Attendance,
        background: Background,
    ) -> None:
        self._clock = clock
        self._db = db
        self._bus = bus
        self._sessions = sessions
        self._attendance = attendance
        self._background = background
        # The races that have a sending task, and whether each has changed since its last read.
        self._changed: dict[str, bool] = {}
        self._outdated: set[str] = set()
        # By race, what its outsiders and removed members were last told, so that each hears only
        # of their own changes. Nothing would clear a finished race's entry, so none is kept.
        self._told: dict[str, set[tuple[str, str, str | None]]] = {}
        # The races that this process has changed since it last told the others.
        self._to_publish: set[str] = set()
        bus.subscribe("race", self._on_own_change)
        bus.subscribe("race_elsewhere", self._on_change)
        bus.subscribe("all", lambda _: background.spawn(self._update_all()))

    def answered(self, race_id: str) -> None:
        """Notes that a reply had a newer view, so that no older update is sent after it."""
        if race_id in self._changed:
            self._outdated.add(race_id)

    def _on_own_change(self, race_id: str) -> None:
        self._to_publish.add(race_id)
        self._on_change(race_id)

    def _on_change(self, race_id: str) -> None:
        if race_id not in self._changed:
            self._background.spawn(self._send_updates(race_id))
        self._changed[race_id] = True

    async def _update_all(self) -> None:
        async with self._db.read() as db:
            unfinished = {race.id for race in await races.unfinished(db)}
        for race_id in unfinished | {race_id for race_id, _ in await self._bus.attendance()}:
            self._on_change(race_id)

    async def _send_updates(self, race_id: str) -> None:
        try:
            while self._changed[race_id]:
                self._changed[race_id] = False
                self._outdated.discard(race_id)
                began = time.monotonic()
                try:
                    async with self._db.read() as db:
                        race = await races.load(db, race_id)
                except Refusal as refusal:
                    self._changed[race_id] = refusal.code == "unavailable"
                    await asyncio.sleep(RETRY_SECONDS)
                    continue
                self._tell_other_processes(race)
                if race_id in self._outdated:
                    self._changed[race_id] = True
                    continue
                self._attendance.follow_rematch(race)
                self._push(race)
                await asyncio.sleep(began + GATHER_SECONDS - time.monotonic())
        finally:
            del self._changed[race_id]
            self._outdated.discard(race_id)
            self._to_publish.discard(race_id)

    def _tell_other_processes(self, race: Race) -> None:
        """Tells those that hold a member. Only the stored race says who its members are."""
        if race.id in self._to_publish:
            self._bus.publish("race_elsewhere", race.id, (m.player for m in race.members))
        # A change that came during the read may have members whom that read missed.
        if not self._changed[race.id]:
            self._to_publish.discard(race.id)

    def _push(self, race: Race) -> None:
        shown = race_view(race, self._clock.now().wall)
        told = self._told.pop(race.id, set())
        outside = {
            member.player: (member.player, member.role, own_view(shown, member).invitation)
            for member in race.members
            if member.role in ("removed", "outsider")
        }
        if outside and race.status != "over":
            self._told[race.id] = set(outside.values())
        to_tell = {player for player, now in outside.items() if now not in told}
        # Watchers all get the same frame, so it is encoded once.
        frames: dict[tuple[str, str | None, str | None], bytes] = {}
        for member in race.members:
            session = self._sessions.by_player.get(member.player)
            if session and (member.present or member.player in to_tell):
                key = member.role, member.game, member.invitation
                if key not in frames:
                    frames[key] = json.encode(RaceFrame(own_view(shown, member)))
                for connection in session.connections:
                    connection.send(frames[key])
