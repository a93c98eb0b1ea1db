import json

from tests.browser.engine.tab import BARE, table_of
from tests.support.data import win

MOVES = win()


async def test_an_offline_game_stands_beside_the_servers_and_counts_when_left(app, wire, tab):
    await tab.play(["AS"])
    waiting = await tab.saved()
    wire.unplug()
    await tab.until("client.connection === 'away'")
    assert await tab.refusal("client.deal({ draw: 1 })") == ["offline", None]
    for seed, refusal in [
        ("Oíche", ["needs_server", "seed"]),
        ("a/b", ["bad_request", "seed_character"]),
    ]:
        assert await tab.refusal(f"client.dealOffline({{ draw: 1, seed: '{seed}' }})") == refusal

    await tab.deal_offline(draw=1)  # never touched, so never counted
    await tab.deal_offline(draw=1)
    await tab.play(["s"])
    view = await tab.run("client.game.undo(), client.game.view")
    assert (view["kind"], view["seed"], view["moves"], view["undos"]) == ("offline", None, 0, 1)
    assert await tab.run("client.waiting.view.id") == waiting["id"]
    await tab.run("client.backOnline()")
    assert await tab.run("client.uploads.map(({ status }) => status)") == ["abandoned"]
    wire.plug_in()
    await tab.until("client.uploads.length === 0")
    assert table_of(await tab.saved()) == table_of(waiting)
    assert await tab.counted(app, draw=1) == (1, 0)


async def test_two_tabs_share_an_offline_game(app, tab, open_tab):
    other = await open_tab()
    await tab.deal_offline(seed=" #001 ")
    for start, player in [(0, tab), (10, other), (20, tab)]:
        await player.until(f"client.game.view.seed === '1' && client.game.view.seq === {start}")
        await player.play(MOVES[start : start + 10])
    await other.until("client.game.view.seq === 30")
    await other.play(MOVES[30:])
    await tab.until("client.game.view.status === 'won' && !client.uploads.length")
    assert table_of(await tab.view()) == table_of(await other.view())
    assert await tab.counted(app) == (1, 1)


async def test_a_refused_upload_is_kept_with_its_reason_and_not_sent_again(app, wire, tab):
    # This is also what format 1 looks like, which every later release must read.
    game = {"id": "a" * 32, "player": None, "draw": 3, "seed": "1", "undos": 0}
    log = {"id": "b" * 32, "player": None, "draw": 3, "seed": "1", "chosen": True, "paused": False}
    stored = {
        f"upload.{game['id']}": {"game": game | {"moves": ["s", "KH>1"]}, "status": "won", "at": 1},
        "offline": log | {"actions": [{"type": "move", "move": "AS>f"}, {"type": "undo"}]},
        "clock": {"game": log["id"], "ms": 5000},
    }
    await tab.run(
        "(items) => items.forEach(([key, text]) => localStorage.setItem(key, text))",
        [(f"foighne.games.{k}", json.dumps({"format": 1, "value": v})) for k, v in stored.items()],
    )
    sent = []
    tab.page.on("request", lambda request: "offline-games" in request.url and sent.append(request))
    for _ in range(2):
        await tab.visit(wire.url + BARE)
        refusal = await tab.until("client.uploads[0].refusal")
    assert (refusal["code"], refusal["reason"], len(sent)) == ("illegal_move", "not_free", 1)
    assert refusal["message"].startswith("Move 2, KH>1")
    view = await tab.view()
    assert (view["id"], view["can_redo"], view["elapsed_ms"] >= 5000) == (log["id"], True, True)

    await tab.run("client.dismissUpload(client.uploads[0].id)")
    assert await tab.run("client.uploads") == []
    assert await tab.counted(app) == (0, 0)
