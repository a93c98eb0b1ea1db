"""The solver, as players meet it."""

import random

import pytest

from foighne import coach, rules, solver
from foighne_server.play.clock import Moment
from foighne_server.play.games.game import act, deal, shown_cards
from tests.support.servers import eventually
from tests.support.workers import compiled_workers

UNWINNABLE = "6"  # in draw 3


@pytest.fixture
async def app(start_app):
    return await start_app(solver=await compiled_workers())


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
        assert {"why", "towards", "peeked"} <= hint.keys()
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


async def test_hints_lead_to_an_assisted_win(app, bot):
    await bot.act("move", move=(await bot.attempt("hint"))["move"])
    await bot.close()
    bot = await app.bot(bot.player)
    await follow_hints(bot)
    assert (bot.game["status"], bot.game["unranked_because"]) == ("won", "assisted")
    counted = (await app.get("me/stats", bot.token))["draw3"]
    assert (counted["won"], counted["best_ms"]) == (1, None)


async def test_the_mark_is_saved_and_starts_no_game(app, bot):
    tab = await app.bot(bot.player)
    answer = await bot.attempt("hint", want="verdict")
    assert (answer["verdict"], answer["move"]) == ("winnable", None)
    assert not {"why", "towards", "peeked"} & answer.keys()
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


@pytest.mark.parametrize("draw", [1, 3])
def test_a_game_remembers_the_cards_that_it_has_shown_as_an_observer_does(draw):
    dice, now = random.Random(draw), Moment(0, 0)
    game = deal("g", "p", "seeded", draw, "1", 0)
    observer = coach.Observer(game.line.table, draw)
    for _ in range(400):
        if game.line.length and dice.random() < 0.08:
            to = dice.randrange(max(game.line.length - 12, 0), game.line.length)
            game, _ = act(game, "undo", str(to), None, now)
            observer.act(to)
        else:
            move = dice.choice(rules.legal_moves(game.line.table))
            game, _ = act(game, "move", move, None, now)
            observer.act(move)
        assert shown_cards(game) == observer.shown


async def test_a_hint_names_a_stock_card_only_once_the_game_has_shown_it(app, bot):
    async def next_turn():
        while (hint := await bot.attempt("hint"))["move"] != "s":
            await bot.play([hint["move"]])
        return hint

    hint = await next_turn()
    assert (hint["why"], hint["towards"]) == ("explore", None)
    await bot.play(["s"] * 8)
    await bot.act("restart")
    await app.restart()
    bot = await app.bot(bot.player)
    hint = await next_turn()
    assert hint["towards"][:2] in rules.deal("1").stock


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
