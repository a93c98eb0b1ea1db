"""Whose recording is offered, and to whom."""

import pytest
from sqlalchemy import select, update

from foighne_server.store.tables import duels, ratings
from tests.server.duels.steps import duel_of, give_up, recorded, start
from tests.support.servers import ADMIN_TOKEN


async def opponent_for(app, bot):
    """The name of a recorded opponent, or None for a house bot."""
    await start(app, bot, "2")
    view = await bot.act("resign")
    duel = await app.get(f"duels/{view['id']}", bot.token)
    return duel["opponent"]["name"] if view["seed"] == "1" else None


async def unlist(app, bot):
    await app.request("PATCH", "me", bot.token, json={"listed": False})


async def hide(app, bot):
    await app.request("PATCH", f"admin/players/{bot.id}", ADMIN_TOKEN, json={"hidden": True})


async def erase(app, bot):
    await app.request("DELETE", "me", bot.token)


async def declare_bot(app, bot):
    await app.request("PATCH", "me", bot.token, json={"bot": True})


async def void(app, bot):
    await app.request("POST", f"admin/results/{bot.game['id']}/void", ADMIN_TOKEN)


async def share(app, bot):
    assert (await app.request("PUT", f"challenges/{bot.game['id']}", bot.token)).status == 200


async def share_a_replay_of_it(app, bot):
    await bot.new(seed="1")
    await bot.play(["s"])
    await bot.act("resign")
    await share(app, bot)


async def outgrow(app, _):
    await app.services.db.writer.run(lambda db: db.execute(update(ratings).values(rating=2200)))


@pytest.mark.parametrize(
    "change", [unlist, hide, erase, declare_bot, void, share_a_replay_of_it, outgrow]
)
async def test_a_recording_is_not_offered_after(app, change):
    await change(app, await recorded(app))
    assert await opponent_for(app, await app.bot()) is None


async def test_a_bot_may_meet_a_bot(app):
    aoife, bot = await recorded(app), await app.bot()
    for each in (aoife, bot):
        await declare_bot(app, each)
    opponent = (await start(app, bot))["opponent"]
    assert (opponent["name"], opponent["bot"]) == ("Aoife", True)


async def test_an_opponent_who_turns_out_to_be_a_bot_is_labelled(app):
    aoife, bot = await recorded(app), await app.bot()
    assert not (await start(app, bot))["opponent"]["bot"]
    await declare_bot(app, aoife)
    assert (await duel_of(app, bot))["opponent"]["bot"]


async def test_a_held_win_is_offered_once_it_is_released(app):
    aoife, bot = await recorded(app, seconds=1), await app.bot()
    assert await opponent_for(app, bot) is None
    await app.request("POST", f"admin/results/{aoife.game['id']}/release", ADMIN_TOKEN)
    assert (await start(app, bot))["opponent"]["name"] == "Aoife"


async def test_nobody_meets_a_deal_twice_nor_one_that_they_have_looked_at(app):
    await recorded(app)
    bot, peeker = await app.bot(), await app.bot()
    assert (await start(app, bot))["opponent"]["name"] == "Aoife"
    await bot.act("resign")
    assert await opponent_for(app, bot) is None
    await peeker.new(1, seed="1")
    await start(app, peeker, "3")
    assert (await peeker.act("resign"))["seed"] == "3"


async def test_sharing_a_duel_withdraws_its_deal_even_from_a_duel_under_way(app):
    aoife, bot = await recorded(app), await app.bot()
    await start(app, bot)
    await share(app, aoife)
    await give_up(app, bot)
    assert await opponent_for(app, await app.bot()) is None


async def test_sharing_a_deal_rewrites_none_of_the_duels_on_it(app):
    """There may be one for every player, and another process may be adding to them."""

    async def stored():
        async with app.services.db.read() as db:
            return (await db.execute(select(duels).order_by(duels.c.game))).all()

    aoife = await recorded(app)
    await start(app, await app.bot())
    before = await stored()
    for _ in range(2):
        await share(app, aoife)
    assert await stored() == before
    assert await opponent_for(app, await app.bot()) is None
