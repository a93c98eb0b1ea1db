"""While a seed is secret, nothing that leaves the server gives away a hidden card."""

import random

from foighne import rules
from foighne_server.store import games
from tests.support.secrecy import SECRET, assert_hidden, dealt_face_up, face_up


async def test_no_frame_or_route_names_a_card_that_was_never_shown(app):
    chance = random.Random(2)
    bot = await app.bot()
    tab = await app.bot(bot.player)
    app.seeds.append(SECRET)
    await bot.new()
    line = rules.begin(rules.deal(SECRET), 3)
    shown = face_up(line.table)
    for _ in range(12):
        move = chance.choice(rules.legal_moves(line.table))
        line = rules.advance(line, move)
        shown |= face_up(line.table)
        await bot.play([move])
        if chance.random() < 0.3:
            line = rules.undo(line)
            await bot.act("undo")
        for kind in ("open", "pause", "finish", "hint"):
            await bot.attempt(kind)
        assert_hidden(bot.frames, SECRET, shown)
    assert len(shown) < 52
    await tab.send("ping")
    late = await app.bot(bot.player)
    game = f"games/{bot.game['id']}"
    paths = ("me", "me/stats", "me/games", "me/export", game, f"{game}/tables", f"{game}/analysis")
    paths += (f"{game}/progress",)
    replies = [(await app.request("GET", path, bot.token)).body for path in paths]
    assert_hidden([tab.frames, late.frames, replies], SECRET, shown)


async def test_every_hidden_card_is_refused_in_the_same_words(app):
    bot = await app.bot()
    app.seeds.append(SECRET)
    await bot.new()
    for place in ("", ">f", ">1"):
        errors = [
            await bot.attempt("move", move=card + place) | {"re": None}
            for card in set(rules.DECK) - dealt_face_up(SECRET)
        ]
        assert errors[0]["code"] == "illegal_move"
        assert all(error == errors[0] for error in errors)
    assert_hidden(bot.frames, SECRET, dealt_face_up(SECRET))


async def test_a_resignation_that_is_not_saved_shows_no_seed(app, monkeypatch):
    async def fail(*_):
        raise OSError("the disk has gone")

    bot = await app.bot()
    app.seeds.append(SECRET)
    before = await bot.new()
    with monkeypatch.context() as patch:
        patch.setattr(games, "close", fail)
        error = await bot.attempt("resign")
    assert (error["code"], error["game"]) == ("unavailable", before)
    assert await bot.act("open") == before
    assert (await bot.act("resign"))["seed"] == SECRET
