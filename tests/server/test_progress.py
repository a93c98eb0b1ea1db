"""A game's cards home over time."""

from foighne import rules, seeds
from tests.support.data import win


def up_to_the_first_card_home():
    table, moves = seeds.deal("1"), []
    for move in win():
        table = rules.play(table, move, 3)
        moves.append(move)
        if rules.cards_home(table):
            break
    return moves


async def test_progress_follows_undo_counts_pauses_and_ends_at_the_close(app):
    bot = await app.bot()
    path = f"games/{(await bot.new(seed='1'))['id']}/progress"
    await bot.play(["s"])
    await bot.act("undo")
    app.clock.advance(2)
    await bot.play(up_to_the_first_card_home())
    await bot.send("pause", game=bot.game["id"])
    app.clock.advance(3)
    await bot.send("resume", game=bot.game["id"])
    await bot.act("undo")
    assert (await app.request("GET", path, bot.token)).status == 404
    app.clock.advance(4)
    await bot.act("resign")
    assert await app.get(path) == {"progress": [[2000, 1], [5000, 0], [9000, 0]]}


async def test_a_daily_win_has_no_progress_to_show_until_its_day_is_over(app):
    await app.stock_winnable("1")
    bot = await app.bot()
    await bot.new(kind="daily")
    path = f"games/{(await app.finish_game(bot))['id']}/progress"
    assert (await app.request("GET", path)).status == 404
    await app.advance(24 * 3600)
    assert (await app.get(path))["progress"][-1] == [100_000, 52]
