import asyncio
import io
import re

import pytest
from msgspec import UNSET
from rich.console import Console

from foighne import rules, seeds, solver
from foighne_client import connect
from foighne_client.terminal.hints import advice_text
from foighne_client.terminal.screen import Screen
from foighne_client.terminal.session import TerminalSession
from foighne_client.terminal.typed_commands import DealChoice
from tests.support.data import win
from tests.support.servers import eventually

SEED_1 = DealChoice(3, seed="1")
LOST = "AS>f 9S>6 7D>4 s s s 3S>2 AC>f 2C>f KH>1 QD>7 s s s s s 3D>3 2D>2"


async def start_session(client, choice=SEED_1, language="en"):
    """Gives a function that types lines and returns what is then on the screen."""
    screen = Screen(language, Console(file=io.StringIO(), color_system=None))
    session = TerminalSession(client, screen, "http://cards.example", 1)
    await session.start(choice)

    async def typed(*lines):
        for line in lines:
            await session.handle(line)
        return "\n".join(line.plain for line in session.render())

    return typed


def until_finish(seed, draw):
    line = rules.begin(seeds.deal(seed), draw)
    for move in win(seed, draw):
        if not rules.can_finish(line.table, draw):
            line = rules.advance(line, move)
    return " ".join(rules.moves_of(line))


async def test_a_ranked_game_is_won_with_auto_finish(app, client):
    app.seeds.append("1")
    typed = await start_session(client, DealChoice(1))
    assert "cannot be finished" in await typed("finish")
    assert "Auto-finish is ready" in await typed(until_finish("1", 1))
    app.clock.advance(125)
    shown = await typed("finish")
    for told in (
        "You won!",
        "Your time for the leaderboard is 2:05",
        "Games won 1",
        "Best time 2:05",
        "Seán",
    ):
        assert told in shown
    assert "This game is over" in await typed("undo")
    assert "1 (100%)" in await typed("stats")
    assert "New game, drawing 1 card." in await typed("new")


@pytest.mark.parametrize("leave", ["new", "resign"])
async def test_leaving_a_certain_win_offers_to_finish_it(client, leave):
    typed = await start_session(client, DealChoice(1, seed="1"))
    assert "Finish this game first?" in await typed(until_finish("1", 1), leave)
    assert "You won!" in await typed("y")
    assert (await client.stats()).draw1.won == 1


async def test_a_win_says_why_it_reached_no_board_and_set_no_best_time(app, client):
    typed = await start_session(client)
    await typed("s", "resign", "y")
    await typed("seed 1", "hint", "y", win()[0])
    app.clock.advance(100)
    shown = await typed(" ".join(win()[1:]))
    assert "You won!" in shown
    assert "Not on the leaderboards" in shown
    assert "Practice" not in shown
    assert "does not count for your Best time" in shown


@pytest.mark.parametrize(
    ("flag", "told"), [("hidden", "the host has hidden you"), ("listed", "you stay off")]
)
async def test_a_winner_who_is_off_the_boards_is_told_why(app, client, flag, told):
    await app.services.players.change(client.player.id, UNSET, {flag: flag == "hidden"})
    app.seeds.append("1")
    typed = await start_session(client, DealChoice(1))
    await typed(until_finish("1", 1))
    app.clock.advance(125)
    shown = await typed("finish")
    assert told in shown
    assert "Others see you" not in shown


async def test_a_wait_for_a_winnable_deal_is_explained(app, client):
    session = TerminalSession(client, Screen("en"), "http://cards.example", 3)
    await session.start(SEED_1)
    dealing = asyncio.create_task(session.handle("new winnable"))
    await eventually(lambda: session.why_slow() == "level.preparing")
    await app.stock_winnable("2")
    await dealing
    assert (session.game.kind, session.why_slow()) == ("winnable", None)


async def test_a_name_changed_elsewhere_is_shown(app, client):
    typed = await start_session(client)
    await app.request("PATCH", "me", client.token, json={"name": "Úna"})
    assert "Úna" in await typed("stats")


async def test_a_game_is_won_in_irish(client):
    typed = await start_session(client, language="ga")
    assert "Ás, spéireataí, go dtí an bhunsraith." in await typed("as")
    assert "Níl aon áit le dul" in await typed("2c")
    shown = await typed("cealaigh", " ".join(win()))
    assert "Comhghairdeas" in shown
    assert "Cluichí buaite 1" in shown


async def test_the_rules_refuse_a_move_before_the_server_sees_it(relay, relayed):
    typed = await start_session(relayed)
    shown = await typed("as, 2c f, s")
    assert "Ace, spades, to its foundation. Turned up: Four, hearts." in shown
    assert "not the next for its foundation" in shown
    assert "nothing to redo" in await typed("redo")
    assert [command["type"] for command in relay.commands] == ["new", "move"]


async def test_going_back_and_forward(client):
    typed = await start_session(client)
    assert "Six, diamonds, on the waste." in await typed("")
    assert "Moves 2 " in await typed("ssss", "undo 3")
    assert "Moves 3 " in await typed("redo")
    assert "Moves 0 " in await typed("restart")
    assert "turned back over" in await typed("s" * 9)
    assert "Moves 0 " in await typed("undo 99")


async def test_enter_shows_a_hidden_table_and_turns_nothing(client):
    typed = await start_session(client)
    paused = await typed("as", "pause")
    assert "Paused" in paused
    assert "♣" not in paused
    assert "♣" in await typed("")
    assert "Column 3: face down: 2; Four, clubs." in await typed("look")
    assert "Moves 1 " in await typed("", "help", "")


@pytest.mark.parametrize("language", ["en", "ga"])
async def test_help_fits_a_small_terminal(client, language):
    lines = (await (await start_session(client, language=language))("?")).splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80


async def test_the_vegas_balance_is_reset_only_by_consent(client):
    typed = await start_session(client, DealChoice(3, seed="1", variant="vegas"))
    assert "Balance -47" in await typed("as", "resign", "y")
    assert "Balance -47" in await typed("reset balance", "n")
    assert "Balance 0" in await typed("glan iarmhéid", "y")
    assert (await client.stats()).vegas_balance == 0


async def test_a_played_game_is_abandoned_only_by_consent(app, client):
    typed = await start_session(client)
    assert "Seed: oiche-nollag" in await typed("seed Oíche Nollag")
    assert "Leave this game?" in await typed("s", "restart", "new 1")
    assert "Nothing has changed" in await typed("n")
    assert "Moves 1 " in await typed("new", "s")
    await app.stock_winnable("1", 1)
    assert "Draw 1 card   Winnable deal" in await typed("new 1 winnable", "y")
    await app.stock_winnable("2", 1)
    assert "Daily deal   2026-03-17" in await typed("daily")
    assert "no hints in this game" in await typed("hint")
    assert "Winnable deal" in await typed("casual")
    assert "Seed: 1" in await typed("s", "resign", "y")


async def test_a_hint_is_given_only_after_its_warning(app, client):
    app.seeds.append("1")
    typed = await start_session(client, DealChoice(3))
    assert "off the leaderboards" in await typed("hint")
    await typed("")
    assert client.game.ranked
    shown = await typed("hint", "y")
    assert "Move the A♠ to its foundation: " in shown
    assert ">" in shown
    assert not client.game.ranked
    assert "can still be won" in await typed("can I still win?")


async def test_with_no_server_a_hint_is_a_suggestion_and_costs_nothing(relay, relayed):
    typed = await start_session(relayed)
    relay.open.clear()
    relay.cut()
    await eventually(lambda: not relayed.connected)
    shown = await typed("hint")
    assert "Move the A♠ to its foundation: it uncovers a card." in shown
    assert "only a suggestion" in shown
    assert not relayed.game.assisted


@pytest.mark.parametrize(
    ("advice", "words"),
    [
        (("9S>6", "reveal", None), "Move the 9♠ onto the 10♦: it uncovers a card."),
        (("s", "explore", None), "Turn the stock: look for a card to play."),
        (("s", "home", "2S>f"), "Turn the stock until the 2♠: it can go to its foundation."),
        (("s", "from_waste", "9C>6"), "Turn the stock until the 9♣: it can go onto the 10♦."),
        (("9S>6", "reveal", "8H>6"), "Move the 9♠ onto the 10♦: it makes room for the 8♥."),
    ],
)
def test_a_hint_names_cards_and_gives_its_reason(advice, words):
    screen = Screen("en", Console(file=io.StringIO(), color_system=None))
    assert advice_text(screen, rules.deal("1"), *advice) == words


async def test_a_level_is_shown_counted_and_kept_for_the_next_game(app, client):
    for seed in "123":
        await app.stock_winnable(seed, level="hard")
    await app.stock_winnable("4")
    typed = await start_session(client, DealChoice(3, "winnable", level="hard"))
    assert "Winnable deal   Hard" in await typed("s", "new", "y")
    assert re.search(r"Hard +won 0 of 0 +won 0 of 1", await typed("stats"))
    assert "Hard" not in await typed("new winnable")


async def test_a_lost_game_says_so_and_offers_the_way_back(client):
    typed = await start_session(client, DealChoice(3, seed="1"))
    assert "No earlier winnable" in await typed("back")
    assert "No moves are left" in await typed(LOST)
    assert re.search(r"no way to win from here.* \d+ moves? ago", await typed("win?", "y"))
    assert "can still be won" in await typed("back")
    line = rules.begin(seeds.deal("1"), 3)
    for move in LOST.split()[: client.game.moves]:
        line = rules.advance(line, move)
    assert solver.solve(line.table, 3).verdict == "winnable"


async def test_a_move_made_in_another_window_is_shown_first(app, client):
    typed = await start_session(client)
    async with connect(app.url, token=client.token) as other:
        await other.move(other.game, "AS")
        await eventually(lambda: client.game.moves)
        shown = await typed("s")
        assert "another window" in shown
        assert "Moves 1 " in shown
        await other.new(3, seed=2)
    assert "another window" in await typed("s")
    assert "Seed: 2" in await typed("casual")


async def test_a_server_s_words_stay_text(app, relay):
    nasty = "[bold]\x1b]0;x\x07\x9b2J :smile:\n"

    def rewrite(frame):
        if frame["type"] == "hello":
            frame["player"]["name"] = nasty
        elif game := frame.get("game"):
            game["seed"] = game["columns"][0]["up"][0] = nasty
        return [frame]

    relay.rewrite = rewrite
    async with connect(relay.url, token=(await app.player())["token"]) as client:
        typed = await start_session(client)
        relay.faults.append({"code": "later", "message": nasty, "unsent": True})
        for lines in ([], ["s"], ["look"], ["name"], [nasty]):
            shown = await typed(*lines)
            assert "[bold]" in shown
            assert shown.replace("\n", "").isprintable()
