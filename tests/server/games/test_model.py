"""A state machine drives the protocol against a model that is just a list of tables."""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from aiohttp.test_utils import TestServer as Server
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from foighne import rules
from tests.support.clock import FakeClock
from tests.support.data import win
from tests.support.postgres import postgres_database
from tests.support.servers import App


async def serve(app, port):
    server = Server(app, port=port)
    await server.start_server()
    return server


class Player(RuleBasedStateMachine):
    def __init__(self, run, app):
        super().__init__()
        self.run, self.app = run, app
        self.bot = run(app.bot())
        self.counts = {1: [0, 0], 3: [0, 0]}
        self.last_sent = None

    def teardown(self):
        self.app.drop_bots()

    @initialize(draw=st.sampled_from([1, 3]), near_the_end=st.booleans())
    def first_deal(self, draw, near_the_end):
        self.deal(draw)
        if near_the_end:
            moves = win("2", draw)[:-2]
            self.run(self.bot.play(moves))
            for move in moves:
                self.moved(move)
            self.seq += len(moves)

    @rule(draw=st.sampled_from([1, 3]))
    def deal(self, draw):
        self.run(self.bot.new(draw, seed="2"))
        self.draw, self.tables, self.undone = draw, [rules.deal("2")], []
        self.seq, self.elapsed, self.status = 0, 0, "playing"
        self.started = self.paused = False
        self.last_sent = None

    def moved(self, move):
        self.tables.append(rules.play(self.tables[-1], move, self.draw))
        self.undone = []
        self.counts[self.draw][0] += not self.started
        self.started = True
        if rules.is_won(self.tables[-1]):
            self.status = "won"
            self.counts[self.draw][1] += 1

    def act(self, kind, allowed, **fields):
        """Says whether the server took it, having checked that against the model."""
        fields |= {"game": self.bot.game["id"], "seq": self.seq}
        answer = self.run(self.bot.send(kind, **fields))
        expected = "game_over" if self.status != "playing" else None if allowed else "illegal_move"
        assert answer.get("code") == expected
        if expected is None:
            self.seq, self.paused, self.last_sent = self.seq + 1, False, (kind, fields)
        return expected is None

    @rule(choices=st.lists(st.integers(0, 3), min_size=1, max_size=4))
    def legal_moves(self, choices):
        for choice in choices:
            legal = rules.legal_moves(self.tables[-1]) or ["s"]
            move = legal[choice % len(legal)]
            if self.act("move", True, move=move):
                self.moved(move)

    @rule(card=st.sampled_from(rules.DECK), place=st.sampled_from("1234567f"))
    def any_move(self, card, place):
        move = f"{card}>{place}"
        if self.act("move", move in rules.legal_moves(self.tables[-1]), move=move):
            self.moved(move)

    @rule(kind=st.sampled_from(["undo", "undo", "restart"]))
    def go_back(self, kind):
        if self.act(kind, len(self.tables) > 1):
            for _ in range(1 if kind == "undo" else len(self.tables) - 1):
                self.undone.append(self.tables.pop())

    @rule()
    def redo(self):
        if self.act("redo", bool(self.undone)):
            self.tables.append(self.undone.pop())

    @rule()
    def resign(self):
        if self.act("resign", True):
            self.status = "abandoned"

    @rule()
    def resend(self):
        if self.last_sent:
            assert (
                self.run(self.bot.send(self.last_sent[0], **self.last_sent[1]))["code"] == "stale"
            )

    @rule(paused=st.booleans())
    def pause(self, paused):
        answer = self.run(self.bot.attempt("pause" if paused else "resume"))
        assert answer.get("code") == (None if self.status == "playing" else "game_over")
        self.paused = paused and self.status == "playing"

    @rule(seconds=st.integers(1, 100))
    def think(self, seconds):
        self.app.clock.advance(seconds)
        if self.started and not self.paused and self.status == "playing":
            self.elapsed += seconds * 1000

    @rule(restart=st.sampled_from([False, False, False, True]))
    def reconnect(self, restart):
        game = self.bot.game
        self.run(self.app.restart() if restart else self.bot.close())
        self.bot = self.run(self.app.bot(self.bot.player))
        assert (self.bot.game is None) == (self.status != "playing")
        self.bot.game = game

    @rule()
    def read_statistics(self):
        stats = self.run(self.app.get("me/stats", self.bot.token))
        assert {
            n: [stats[f"draw{n}"]["played"], stats[f"draw{n}"]["won"]] for n in (1, 3)
        } == self.counts

    @invariant()
    def the_server_agrees(self):
        view, table = self.run(self.bot.act("open")), self.tables[-1]
        expected = {
            "seq": self.seq,
            "status": self.status,
            "moves": len(self.tables) - 1,
            "paused": self.paused,
            "elapsed_ms": self.elapsed,
            "can_redo": bool(self.undone) and self.status == "playing",
            "stock": len(table.stock),
            "waste": list(table.waste),
            "foundations": dict(zip("CDHS", table.foundations, strict=True)),
            "columns": [{"down": len(down), "up": list(up)} for down, up in table.columns],
        }
        assert {name: view[name] for name in expected} == expected


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_the_protocol_matches_the_model(kind):
    stack = AsyncExitStack()
    with asyncio.Runner() as runner, tempfile.TemporaryDirectory() as folder:
        run = runner.run
        database = str(Path(folder, "foighne.db"))
        if kind == "postgres":
            database = run(stack.enter_async_context(postgres_database()))
        app = run(App(serve, database, FakeClock()).start())
        stack.push_async_callback(app.stop)
        quick = settings(
            max_examples=12,
            stateful_step_count=30,
            derandomize=True,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        try:
            run_state_machine_as_test(lambda: Player(run, app), settings=quick)
        finally:
            run(stack.aclose())
