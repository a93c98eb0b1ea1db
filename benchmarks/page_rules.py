"""What the Python rules cost in the browser, beside the same calls on CPython."""

import asyncio
import json
import statistics
import time
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import async_playwright

from benchmarks.rig import chromium
from foighne_client.web.games.python import bridge
from foighne_server.web.static import StaticFiles

WINS = Path(__file__).parent.parent / "tests" / "data" / "wins.jsonl"

# The browser's timer is coarse, so whole games are timed.
IN_THE_PAGE = """async (text) => {
  const { loadRules } = await import("/source/games/runtime.js");
  const began = performance.now();
  const rules = await loadRules();
  const start = performance.now() - began;
  const each = [];
  for (const [view, actions] of JSON.parse(text)) {
    const predictor = rules("Predictor", view);
    const began = performance.now();
    for (const action of actions) predictor("predict", action);
    each.push((performance.now() - began) / actions.length);
    await new Promise((resolve) => setTimeout(resolve));
  }
  return [start, each];
}"""

Json = dict[str, Any]
Recorded = tuple[Json, list[Json]]


def recorded_games() -> list[Recorded]:
    games = []
    for line in WINS.read_text().splitlines():
        game = json.loads(line)
        bridge.create(0, "LocalGame", json.dumps([game["seed"], game["draw"], []]))
        view = json.loads(bridge.call(0, "view", "[0]"))
        view |= {"seq": 0, "seed": game["seed"], "draw": game["draw"]}
        games.append((view, [{"type": "move", "move": move} for move in game["moves"]]))
    return games


def on_cpython(view: Json, actions: list[Json]) -> float:
    bridge.create(0, "Predictor", json.dumps([view]))
    began = time.perf_counter()
    for action in actions:
        json.loads(bridge.call(0, "predict", json.dumps([action])))
    return (time.perf_counter() - began) * 1000 / len(actions)


async def in_the_browser(games: list[Recorded]) -> tuple[float, list[float]]:
    app = web.Application()
    app.router.add_static("/source", Path(bridge.__file__).parents[2])
    app.add_routes(StaticFiles().routes())
    async with TestServer(app) as server, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium())
        page = await browser.new_page()
        await page.goto(str(server.make_url("/static/assets.json")))
        start, each = await page.evaluate(IN_THE_PAGE, json.dumps(games))
        await browser.close()
    return start, each


def main() -> None:
    games = recorded_games()
    start, each = asyncio.run(in_the_browser(games))
    baseline = statistics.median(on_cpython(*game) for game in games)
    print(f"Fetching and starting the rules: {start:.0f} ms")
    print(f"A move ahead, median of {len(games)} games: {statistics.median(each):.2f} ms")
    print(f"The same on CPython: {baseline:.2f} ms")


if __name__ == "__main__":
    main()
