"""The browser's Python against CPython."""

import json

from foighne_client.web.games.python import bridge
from tests.browser.engine.tab import BARE
from tests.browser.support import serve_sources
from tests.page.scripts import random_game, view_of
from tests.support.data import WINS

IN_THE_PAGE = """async (text) => {
  const rules = await (await import("/source/games/runtime.js")).loadRules();
  const answers = [];
  for (const [made, calls] of JSON.parse(text)) {
    const object = rules(...made);
    answers.push(calls.map((call) => object(...call)));
    await new Promise((resolve) => setTimeout(resolve));
  }
  return JSON.stringify(answers);
}"""


def scripts():
    for recorded in WINS:
        deal = recorded["seed"], recorded["draw"]
        moves = [{"type": "move", "move": move} for move in recorded["moves"]]
        calls = [call for move in moves for call in (["act", move], ["view", 45_000])]
        yield ["LocalGame", *deal, []], [*calls, ["moves"]]
    for recorded in WINS[::2] + WINS[1:20:2]:
        start, history = random_game(recorded, "random", 60)
        opening = [{"type": "move", "move": move} for move in recorded["moves"][: start.seq]]
        local, ahead = [], []
        for action, game in history:
            card = action.get("move", "KH")[:2]
            local += [["act", action], ["view", 0], ["targets", card]]
            ahead += [["predict", action], *([["sync", view_of(game), [], []]] if game else [])]
        yield ["LocalGame", recorded["seed"], recorded["draw"], opening], local
        yield ["Predictor", view_of(start)], ahead
    for recorded, variant in zip(WINS, ["three_passes", "one_pass", "vegas"] * 2, strict=False):
        moves = [{"type": "move", "move": move} for move in recorded["moves"] + ["s"] * 30]
        calls = [call for move in moves for call in (["act", move], ["view", 0], ["safe_move"])]
        yield ["LocalGame", recorded["seed"], recorded["draw"], [], variant], calls


async def test_recorded_and_random_games_go_the_same_in_the_browser(app, page):
    games = list(scripts())
    await serve_sources(page)
    await page.goto(app.url + BARE)
    in_page = json.loads(await page.evaluate(IN_THE_PAGE, json.dumps(games)))
    for ((kind, *arguments), calls), answers in zip(games, in_page, strict=True):
        bridge.create(0, kind, json.dumps(arguments))
        for (method, *arguments), answer in zip(calls, answers, strict=True):
            assert answer == json.loads(bridge.call(0, method, json.dumps(arguments)))
    assert [answers[-2]["status"] for answers in in_page[: len(WINS)]] == ["won"] * len(WINS)
