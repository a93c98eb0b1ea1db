"""A later server says things that this client has never heard of."""

import pytest

from foighne.protocol.views import GameView
from foighne_client import Refusal, Unreachable, connect


def from_the_future(frame):
    news = {"type": "tournament", "re": frame.get("re"), "game": 7}
    if game := frame.get("game"):
        game |= {"kind": "duel", "unranked_because": "curfew", "weather": {"rain": True}}
        game["last"] = game["last"] and game["last"] | {"type": "swap", "by": "x"}
        game["columns"][0]["glow"] = 1
    if frame["type"] == "hello":
        frame["open"].append({"id": "x", "kind": "duel", "draw": 2})
    if frame["type"] == "race":
        frame["race"]["status"] = "warming_up"
        frame["race"]["players"][0]["status"] = "asleep"
    if frame["type"] == "hint":
        frame["verdict"] = "probably"
    if frame["type"] == "error":
        frame["code"] = "too_sleepy"
    return [news, frame | {"trace": [1, 2]}]


async def test_unknown_fields_frames_codes_and_values_do_no_harm(app, relay):
    relay.rewrite = from_the_future
    async with connect(relay.url, token=(await app.player())["token"]) as client:
        game = await client.move(await client.new(3, seed=1), "AS")
        assert isinstance(game, GameView)
        assert (game.kind, game.last.type, game.score) == ("duel", "swap", 15)
        with pytest.raises(Refusal) as refused:
            await client.move(game, "2C>f")
        assert refused.value.code == "too_sleepy"
        assert (await client.hint(game)).verdict == "probably"
        assert (await client.create_race()).players[0].status == "asleep"


async def test_an_unreadable_answer_fails_its_own_call_and_no_other(relay, relayed):
    relay.rewrite = lambda frame: ["junk", frame | {"game": {"id": 1}}]
    with pytest.raises(Unreachable, match="not that of a Foighne server"):
        await relayed.new()
    relay.rewrite = lambda frame: [frame]
    assert (await relayed.create_race()).status == "waiting"
