"""The half of `Client` that needs no socket: figures, boards, records and challenges."""

import asyncio
import os
from datetime import date
from typing import Literal
from urllib.parse import urlencode

from msgspec import Struct, convert

from foighne.protocol.boards import Board
from foighne.protocol.challenges import Challenge, MyChallenges
from foighne.protocol.duels import Duel
from foighne.protocol.games import (
    ClosedGame,
    GameProgress,
    GameReview,
    ProgressPoint,
    ReviewedMistake,
)
from foighne.protocol.players import Me, MeChange, Stats
from foighne.protocol.site import Site
from foighne.protocol.views import Draw, Player
from foighne.records import Record
from foighne_client import rest


class _ReviewOrPending(Struct):
    chances: list[float] | None = None
    accuracy: int | None = None
    lost_by: str | None = None
    mistakes: list[ReviewedMistake] | None = None
    lost_at: int | None = None
    retry_after_ms: int | None = None


class RestCalls(rest.SignedIn):
    """Each method raises Refusal or Unreachable."""

    player: Player

    async def stats(self) -> Stats:
        return await self._call("GET /me/stats", Stats)

    async def leaderboard(
        self,
        draw: Draw = 1,
        *,
        limit: int = 10,
        by: Literal["time", "wins", "rating"] = "time",
        period: Literal["all", "week", "day"] = "all",
        seed: str | None = None,
        day: date | None = None,
        month: str | None = None,
        group: str | None = None,
        bots: bool = False,
    ) -> Board:
        """The top of a board, and this player's place or why they have none.

        It is a mode's board, or with `seed` that deal's, or with `day` that daily deal's, or with
        `month` (YYYY-MM) the daily deal's table. `group` ranks the members of one of the player's
        groups, and `bots` ranks bots in place of people.
        """
        if sum(given is not None for given in (seed, day, month)) > 1:
            raise ValueError("Give only one of a seed, a day and a month.")
        if seed is not None:
            path = f"{rest.path('deals', seed)}/leaderboard/{draw}"
        elif month is not None:
            path = f"{rest.path('daily', 'months', month)}/leaderboard/{draw}"
        else:
            path = f"/daily/{day}/leaderboard/{draw}" if day else f"/leaderboards/{draw}"
        query = {
            "limit": limit,
            "by": by,
            "period": period,
            "group": group or "",
            "bots": int(bots),
        }
        route = f"GET {path}?{urlencode(query)}"
        return await self._call(route, Board)

    async def reset_vegas_balance(self) -> Stats:
        return await self._call("DELETE /me/vegas-balance", Stats)

    async def me(self) -> Me:
        """The player as the server has them now. Also updates `player`."""
        me = await self._call("GET /me", Me)
        self.player = Player(me.id, me.name, me.bot)
        return me

    async def rename(self, name: str) -> Player:
        change = MeChange(name=name)
        me = await self._call("PATCH /me", Me, change)
        self.player = Player(me.id, me.name, me.bot)
        return self.player

    async def export(self, path: str | os.PathLike[str]) -> None:
        """Saves everything of the player's as a JSON file. A failure leaves `path` as it was."""
        await self._download("GET /me/export", path)

    async def record(self, game_id: str) -> Record:
        """Anyone's closed game, once its seed is no longer secret."""
        game = await rest.call(self._address, f"GET {rest.path('games', game_id)}", ClosedGame)
        return Record(game.seed, game.draw, tuple(game.moves), game.variant)

    async def progress(self, game_id: str) -> list[ProgressPoint]:
        """A public game's cards home over its ranked time, as pairs of milliseconds and cards."""
        route = f"GET {rest.path('games', game_id, 'progress')}"
        found = await rest.call(self._address, route, GameProgress)
        return [(ms, home) for ms, home in found.progress]

    async def duel_state(self, game_id: str) -> Duel:
        """A duel's opponent and their progress and, once it has closed, its outcome."""
        route = f"GET {rest.path('duels', game_id)}"
        return await self._call(route, Duel)

    async def challenge(self, game_id: str) -> Challenge:
        """A public game as a challenge, with the attempts at it that concern this player."""
        route = f"GET {rest.path('challenges', game_id)}"
        return await self._call(route, Challenge)

    async def send_challenge(self, game_id: str) -> str:
        """Shares one of this player's closed games, and returns the link for a friend."""
        await self._call(f"PUT {rest.path('challenges', game_id)}", Challenge)
        site = await rest.call(self._address, "GET /site", Site)
        return (site.public_url or self._address.origin) + rest.path("challenge", game_id)

    async def challenges(self) -> MyChallenges:
        """This player's latest challenges, sent and taken up."""
        return await self._call("GET /me/challenges", MyChallenges)

    async def review(self, game_id: str) -> GameReview:
        """A closed game's chances, mistakes and accuracy. Waits while they are worked out."""
        route = f"GET {rest.path('games', game_id, 'review')}"
        while True:
            answer = await self._call(route, _ReviewOrPending)
            if answer.retry_after_ms is None:
                return convert(answer, GameReview, from_attributes=True)
            await asyncio.sleep(answer.retry_after_ms / 1000)
