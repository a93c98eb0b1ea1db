import re

from tests.hosting.daemons import GUIDE
from tests.hosting.hosts import metrics_of


async def test_only_the_admin_may_read_them(app, start_app, tmp_path):
    for token in (None, "wrong", (await app.player())["token"]):
        assert (await app.request("GET", "/metrics", token)).status == 401
    without = await start_app(database=str(tmp_path / "other.db"), admin_token=None)
    assert (await without.request("GET", "/metrics", "None")).status == 401


async def test_they_count_what_has_happened(app):
    bot = await app.bot()
    await app.bot(bot.player)
    await bot.new()
    before = await metrics_of(app)
    await bot.play(["s"] * 7)
    for path in ("nowhere", "elsewhere", "/ABCDEF", "races/ABCDEF"):
        await app.request("GET", path)
    after = await metrics_of(app)
    assert after["foighne_writes_total"] - before["foighne_writes_total"] == 7
    expected = {
        "foighne_connections": 2,
        "foighne_players_online": 1,
        "foighne_games_in_memory": 1,
        "foighne_database_failing": 0,
        "foighne_http_replies_total /api/v1/ws 101": 2,
        "foighne_http_replies_total unknown 404": 2,
        "foighne_http_replies_total /{lost} 404": 1,
    }
    assert {name: after[name] for name in expected} == expected
    assert not any("ABCDEF" in name for name in after)
    ours = {name.split()[0] for name in after if name.startswith("foighne_")}
    assert ours <= set(re.findall(r"`(\w+)`", GUIDE.read_text()))
