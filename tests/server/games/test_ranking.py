"""A view and a history row say which boards a win reached, and the boards agree."""

from datetime import UTC
from itertools import product

from msgspec.structs import replace

from foighne_server.play.boards import boards_reached
from foighne_server.play.clock import Moment
from foighne_server.play.games.game import deal
from foighne_server.play.games.ranking import result_of
from foighne_server.play.games.view import view

FLAGS = ("assisted", "held", "repeat", "late", "voided")
NOW = Moment(0, 0)


def test_a_view_names_a_board_exactly_when_its_result_reaches_one():
    for kind in ("random", "winnable", "seeded", "daily", "race", "offline"):
        dealt = replace(
            deal("g", "p", kind, 3, "1", 0), day="2026-03-17" if kind == "daily" else None
        )
        for status, *flags in product(("won", "abandoned"), *[(False, True)] * len(FLAGS)):
            game = replace(dealt, status=status, **dict(zip(FLAGS, flags, strict=True)))
            assert bool(view(game, NOW).boards) == bool(boards_reached(result_of(game, UTC)))


def test_a_hint_keeps_practice_off_its_deals_board():
    game = deal("g", "p", "seeded", 3, "1", 0)
    plain, helped = view(game, NOW), view(replace(game, assisted=True), NOW)
    assert (plain.boards, plain.off_boards_because) == (("deal",), None)
    assert (helped.boards, helped.off_boards_because) == ((), "assisted")
    assert plain.unranked_because == helped.unranked_because == "practice"


async def test_history_says_what_the_view_said(app):
    bot = await app.bot()
    won = await app.win_ranked(bot)
    (row,) = (await app.get("me/games", bot.player["token"]))["games"]
    for game in (won, row):
        assert (game["boards"], game["off_boards_because"]) == (["mode"], None)
