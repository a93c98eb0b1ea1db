"""The solver, as players meet it."""

import asyncio

import pytest

from foighne import rules, solver
from foighne.protocol.errors import Refusal
from tests.support.data import win
from tests.support.servers import eventually

UNWINNABLE = "6"  # in draw 3


class SolverHere:
    """The real solver in this process, behind a gate that a test can shut."""

    def __init__(self):
        self.open = asyncio.Event()
        self.open.set()
        self.busy = False
        self.asked = 0

    async def solve(self, _asker, table, draw):
        self.asked += 1
        await self.open.wait()
        if self.busy:
            raise Refusal("unavailable", "Busy.")
        return await asyncio.to_thread(solver.solve, table, draw)

    async def review(self, _asker, table, draw, moves):
        return await asyncio.to_thread(solver.review, table, draw, moves)


@pytest.fixture
async def app(start_app):
    # Compiled now, so that no command waits for it.
    await asyncio.to_thread(solver.solve, rules.deal("1"), 3)
    return await start_app(solver=SolverHere())


@pytest.fixture
async def bot(app):
    bot = await app.bot()
    app.seeds.append("1")
    await bot.new()
    return bot


async def follow_hints(bot):
    seen = []
    while bot.game["status"] == "playing":
        hint = await bot.attempt("hint")
        assert hint["verdict"] == "winnable"
        view = await bot.act("move", move=hint["move"])
        seen.append(str([view["columns"], view["waste"], view["foundations"]]))
    assert len(set(seen)) == len(seen)


def a_losing_line():
    """Greedy play in deal 1, up to the move that loses it."""
    table, moves = rules.deal("1"), []
    while solver.solve(table, 3).verdict == "winnable":
        moves.append(rules.legal_moves(table)[0])
        table = rules.play(table, moves[-1], 3)
        assert len(moves) < 200
    return moves


async def test_hints_keep_to_one_line_to_an_assisted_win(app, bot):
    await bot.act("move", move=(await bot.attempt("hint"))["move"])
    await bot.close()
    bot = await app.bot(bot.player)
    await follow_hints(bot)
    assert (bot.game["status"], bot.game["unranked_because"]) == ("won", "assisted")
    assert app.solver.asked == 1
    counted = (await app.get("me/stats", bot.token))["draw3"]
    assert (counted["won"], counted["best_ms"]) == (1, None)


async def test_the_mark_is_saved_and_starts_no_game(app, bot):
    tab = await app.bot(bot.player)
    answer = await bot.attempt("hint", want="verdict")
    assert (answer["verdict"], answer["move"]) == ("winnable", None)
    assert (bot.game["seq"], bot.game["last"]["type"], bot.game["clock_running"]) == (
        1,
        "hint",
        False,
    )
    assert await tab.pushed("state") == bot.game
    await app.restart()
    assert (await app.bot(bot.player)).game["unranked_because"] == "assisted"
    assert (await app.get("me/stats", bot.token))["draw3"]["played"] == 0


async def test_a_move_overtakes_a_question_which_then_marks_nothing(app, bot):
    app.solver.open.clear()
    question = await bot.post("hint", game=bot.game["id"], seq=0)
    await bot.play(["s"])
    app.solver.open.set()
    error = await bot.answer(question)
    assert (error["code"], error["game"]["ranked"], error["game"]["seq"]) == ("stale", True, 1)


async def test_a_busy_solver_costs_no_ranking(app, bot):
    app.solver.busy = True
    error = await bot.attempt("hint")
    assert (error["code"], error["game"]["ranked"], error["game"]["seq"]) == (
        "unavailable",
        True,
        0,
    )


async def test_take_me_back_to_the_last_winnable_position(app, bot):
    moves = a_losing_line()
    await bot.play([*moves, "s"])
    answer = await bot.attempt("hint")
    assert (answer["verdict"], answer["move"], answer["back"]) == ("unwinnable", None, "winnable")
    assert answer["winnable_at"] == len(moves) - 1
    await bot.act("undo", to=answer["winnable_at"])
    assert (await bot.attempt("hint"))["verdict"] == "winnable"


async def test_the_analysis_of_a_lost_game_names_the_move_and_a_better_one(app, bot):
    moves = a_losing_line()
    await bot.play([*moves, "s"])
    await bot.act("resign")
    analysis = await app.get(f"games/{bot.game['id']}/analysis")
    assert (analysis["deal"], analysis["end"], analysis["lost_at"]) == (
        "winnable",
        "unwinnable",
        len(moves),
    )
    table = rules.deal("1")
    for move in [*moves[:-1], analysis["better"]]:
        table = rules.play(table, move, 3)
    assert solver.solve(table, 3).verdict == "winnable"


async def test_a_deal_that_could_never_be_won(app):
    bot = await app.bot()
    await bot.new(seed=UNWINNABLE)
    await bot.play(["s"])
    answer = await bot.attempt("hint")
    assert (answer["verdict"], answer["back"]) == ("unwinnable", "unwinnable")
    await bot.act("resign")
    analysis = await app.get(f"games/{bot.game['id']}/analysis")
    assert analysis == {"deal": "unwinnable", "end": "unwinnable", "lost_at": None, "better": None}


async def test_the_pool_holds_only_winnable_deals_and_deals_each_once(app):
    await app.stock_winnable("2", draw=1)
    app.seeds += [UNWINNABLE, "1"]
    bot = await app.bot()
    waiting = asyncio.create_task(bot.new(kind="winnable"))
    while app.seeds:
        await app.services.winnable.top_up()
    view = await waiting
    assert (view["kind"], view["seed"], view["ranked"]) == ("winnable", None, True)
    assert (await bot.play(win()))["seed"] == "1"


async def test_without_a_solver_the_player_is_told(start_app):
    bot = await (await start_app()).bot()
    await bot.new()
    assert (await bot.attempt("hint"))["reason"] == "no_solver"
    error = await bot.send("new", draw=1, kind="winnable")
    assert (error["code"], error["reason"]) == ("unavailable", "no_deal")
    assert (await bot.act("open"))["status"] == "playing"


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
async def test_a_real_server_starts_its_workers_and_fills_its_pool(start_server):
    bot = await (await start_server(solver_workers=1)).bot()

    async def accepted(kind, /, **fields):
        answer = await (bot.attempt if kind == "hint" else bot.send)(kind, **fields)
        return answer["type"] != "error" and answer

    await eventually(lambda: accepted("new", draw=1, kind="winnable"), patience=200)
    assert (await eventually(lambda: accepted("hint")))["verdict"] == "winnable"
