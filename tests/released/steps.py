"""Takes one step of `replies.jsonl` on a server. Recording and checking share this."""

import csv
import io

from tests.support.servers import ADMIN_TOKEN


class Caller:
    def __init__(self, app, players):
        self._app = app
        self._players = players | {"admin": {"token": ADMIN_TOKEN}}
        self._bots = {}

    async def take(self, step):
        """Gives the reply. A step has `wait`, or else `by` and one of `http`, `connect`, `send`."""
        if "wait" in step:
            return await self._app.advance(step["wait"])
        player = self._players.get(step["by"], {})
        if "connect" in step:
            self._bots[step["by"]] = await self._app.bot(player)
            hello = self._bots[step["by"]].hello
            # The protocol promises no order, and the two databases differ in it.
            return hello | {"open": sorted(hello["open"], key=lambda game: game["id"])}
        if "send" in step:
            fields = dict(step["send"])
            return await self._bots[step["by"]].send(fields.pop("type"), **fields)
        method, path = step["http"].split()
        status, body, headers = await self._app.request(
            method, path, player.get("token"), json=step.get("body")
        )
        media_type = headers.get("Content-Type", "").partition(";")[0]
        if media_type == "text/csv":
            # By column name, so that a new column is an addition like any other.
            body = list(csv.DictReader(io.StringIO(body.decode())))
        return {"status": status, "type": media_type, "body": None if body == b"" else body}
