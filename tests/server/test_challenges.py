"""Challenges: sending one, taking it up, answering it, and its preview in a chat."""

import html
import re
from unittest.mock import AsyncMock

import pytest

from foighne.protocol.challenges import Side
from foighne_server.play.challenges import outcome_of
from tests.support.data import win
from tests.support.servers import ADMIN_TOKEN


async def send(app, bot, game):
    return await app.request("PUT", f"challenges/{game}", bot.token)


async def enter(app, bot, game, attempt):
    path = f"challenges/{game}/attempts"
    return await app.request("POST", path, bot.token, json={"attempt": attempt})


async def take_up(app, bot, game):
    challenge = await app.get(f"challenges/{game}")
    dealt = await bot.new(challenge["draw"], seed=challenge["seed"], variant=challenge["variant"])
    assert (await enter(app, bot, game, dealt["id"])).status == 200
    return dealt["id"]


async def attempts(app, bot, game):
    return (await app.get(f"challenges/{game}", bot.token))["attempts"]


async def preview(app, game, **options):
    reply = await app.request("GET", f"/challenge/{game}", **options)
    assert reply.status == 200
    tags = re.findall(r'<meta property="og:(\w+)" content="([^"<>]*)">', reply.body.decode())
    return {name: html.unescape(text) for name, text in tags}


@pytest.fixture
async def aoife(app):
    """She has won a secret deal in 7:25, and sent it."""
    bot = await app.bot(name="Aoife")
    await app.win_ranked(bot, seconds=445)
    assert (await send(app, bot, bot.game["id"])).status == 200
    return bot


@pytest.mark.parametrize(
    ("taker", "sender", "outcome"),
    [
        ((52, 900_000), (51, 1_000), "won"),
        ((52, 444_999), (52, 445_000), "won"),
        ((52, 445_900), (52, 445_100), "drawn"),
        ((52, 446_000), (52, 445_999), "lost"),
        ((52, 446_000), (52, None), "drawn"),
        ((9, 1_000), (9, 900_000), "drawn"),
        ((8, 1_000), (9, None), "lost"),
        ((None, None), (9, 1_000), None),
    ],
)
def test_the_outcome_goes_by_what_both_players_are_shown(taker, sender, outcome):
    assert outcome_of(Side("a", None, *taker), Side("b", None, *sender)) == outcome


async def test_a_challenge_is_taken_up_and_answered_and_each_sees_only_their_own(app, aoife):
    game, brian, ciara = aoife.game["id"], await app.bot(name="Brian"), await app.bot()
    assert (await send(app, aoife, game)).status == 200
    theirs = await take_up(app, brian, game)
    assert await attempts(app, aoife, game) == []
    assert len((await app.get("me/challenges", aoife.token))["waiting"]) == 1
    assert [a["taker"]["game"] for a in await attempts(app, brian, game)] == [theirs]

    await app.finish_game(brian, seconds=370)
    assert (await enter(app, brian, game, theirs)).status == 200, "a resend is harmless"
    (seen,) = await attempts(app, aoife, game)
    assert (seen["taker"]["player"]["name"], seen["taker"]["time_ms"]) == ("Brian", 370_000)
    assert (seen["sender"]["time_ms"], seen["outcome"], seen["mine"]) == (445_000, "won", False)
    assert not seen["answered"]
    assert (
        await attempts(app, ciara, game) == (await app.get(f"challenges/{game}"))["attempts"] == []
    )

    await send(app, brian, theirs)
    answered = seen | {"answered": True}
    assert await attempts(app, aoife, theirs) == [answered]
    assert await app.get("me/challenges", aoife.token) == {"attempts": [answered], "waiting": []}
    await take_up(app, aoife, theirs)
    await aoife.play(["s"])
    await aoife.act("resign")
    (back,) = await attempts(app, brian, theirs)
    assert (back["outcome"], back["taker"]["repeat"]) == ("lost", True)

    await take_up(app, ciara, game)
    assert (await app.get("admin/stats", ADMIN_TOKEN))["challenges"] == {"sent": 2, "taken": 2}
    earlier = await app.get("admin/stats?to=2020-01-01", ADMIN_TOKEN)
    assert earlier["challenges"] == {"sent": 0, "taken": 0}


async def test_only_an_untouched_game_of_ones_own_with_the_same_deal_and_rules_is_an_attempt(app):
    aoife, brian = await app.bot(), await app.bot()
    await aoife.new(seed="1", variant="vegas")
    await aoife.play(["s"])
    game = (await aoife.act("resign"))["id"]
    same = {"seed": "1", "draw": 3, "variant": "vegas"}
    for other in ({"seed": "2"}, {"draw": 1}, {"variant": "standard"}, {"moves": ["s"]}):
        reply = await enter(app, brian, game, (await brian.new(**same | other))["id"])
        assert (reply.status, reply.body["reason"]) == (400, "attempt"), other
    hers = (await aoife.new(**same))["id"]
    assert (await enter(app, brian, game, hers)).status == 400
    assert (await enter(app, aoife, game, hers)).status == 403
    assert (await send(app, brian, game)).status == 403
    await take_up(app, brian, game)
    assert brian.game["variant"] == "vegas"
    assert (await preview(app, game))["title"] == "Can you win this one?"


async def test_a_refused_attempt_does_not_roll_back_the_batch_that_it_is_in(app, monkeypatch):
    aoife, brian = await app.bot(), await app.bot()
    game = (await app.win_ranked(aoife))["id"]
    monkeypatch.setattr(app.services.db.writer, "_roll_back", roll_back := AsyncMock())
    assert (await enter(app, brian, game, "no-such-game")).status == 400
    roll_back.assert_not_called()


async def test_a_game_that_is_open_secret_untouched_or_voided_is_no_challenge(app, aoife):
    voided = aoife.game["id"]
    await app.request("POST", f"admin/results/{voided}/void", ADMIN_TOKEN)
    await app.stock_winnable("1")
    await aoife.new(kind="daily")
    secret = (await app.finish_game(aoife))["id"]
    untouched = (await aoife.new())["id"]
    await aoife.new(seed="1")
    playing = (await aoife.play(win()[:1]))["id"]
    for game in (voided, secret, untouched, playing, "nothing"):
        assert (await send(app, aoife, game)).status == 404
        assert (await app.request("GET", f"challenges/{game}", aoife.token)).status == 404
        assert await preview(app, game) == {}
    assert await preview(app, "%00") == {}


async def test_the_preview_has_the_time_and_the_name_unless_she_stays_off_the_boards(app, aoife):
    game, name = aoife.game["id"], '"><b>{time} __TEXTS__ &'
    await app.request("PATCH", "me", aoife.token, json={"name": name, "bot": True})
    tags = await preview(app, game)
    assert (tags["title"], tags["url"]) == ("Beat 7:25", f"{app.url}/challenge/{game}")
    assert tags["description"].startswith(f"{name} (bot) won this game of solitaire in 7:25.")
    assert (await app.request("GET", tags["image"].removeprefix(app.url))).status == 200
    await app.request("PATCH", "me", aoife.token, json={"listed": False})
    tags = await preview(app, game, headers={"Accept-Language": "ga"})
    assert tags["description"].startswith("Bhuaigh Duine éigin ")
    assert (await app.get(f"challenges/{game}"))["sender"]["player"] is None


async def test_erasing_either_player_takes_their_name_from_the_others_challenges(app, aoife):
    game, brian, ciara = aoife.game["id"], await app.bot(), await app.bot()
    for friend in (ciara, brian):
        theirs = await take_up(app, friend, game)
        await app.finish_game(friend, seconds=500)
    assert [row["game"] for row in (await app.get("me/export", aoife.token))["challenges"]] == [
        game
    ]
    await app.request("DELETE", "me", ciara.token)
    assert [a["taker"]["game"] for a in await attempts(app, aoife, game)] == [theirs]

    await app.request("DELETE", "me", aoife.token)
    (past,) = (await app.get("me/challenges", brian.token))["attempts"]
    assert (past["sender"]["player"], past["sender"]["game"]) == (None, None)
    assert (past["sender"]["time_ms"], past["outcome"]) == (445_000, "lost")
    (row,) = (await app.get("me/export", brian.token))["challenge_attempts"]
    assert (row["game"], row["challenge"], row["sender_ms"]) == (theirs, None, 445_000)
