"""The pool, with real worker processes."""

import asyncio
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from foighne import coach, rules, solver
from foighne.protocol.errors import Refusal
from foighne_server.workers import SolverPool
from foighne_server.workers.pool import BACKGROUND_BUDGET, BACKGROUND_SECONDS
from tests.support.endgames import play_out

EASY = rules.deal("1")
# Lost in draw 3, and millions of states to prove.
HARD = rules.deal("89")
PATIENCE = 200


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110 (other processes give no event)
            await asyncio.sleep(0.01)


def workers():
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            if "foighne_server.workers" in " ".join(child.cmdline()):
                found.append(child)
    return found


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
async def started():
    pools = []

    async def start(size=1, **limits):
        pool = SolverPool(size, **{"deadline": PATIENCE, "niceness": 0, **limits})
        pools.append(pool)
        pool.start()
        assert pool.alive == 0
        await until(lambda: pool.alive == size)
        return pool

    yield start
    for pool in pools:
        await pool.close()
    assert workers() == []


async def refusal(question):
    with pytest.raises(Refusal) as caught:
        await question
    assert caught.value.code == "unavailable"
    return caught.value.reason


async def asked(question):
    """A task for a question, once it is in the queue."""
    task = asyncio.create_task(question)
    await asyncio.sleep(0)
    return task


async def test_workers_answer_as_the_solver_does_within_their_limits(started):
    pool = await started(2, memory=4_000_000)
    solution, review = await asyncio.gather(
        pool.ask("a", solver.solve, EASY, 3), pool.ask("b", solver.review, EASY, 3, ["s", "s"])
    )
    assert solution == solver.solve(EASY, 3)
    assert rules.is_won(play_out(EASY, 3, solution.moves))
    assert review == solver.review(EASY, 3, ["s", "s"])
    assert await pool.ask("a", coach.hint, EASY, 3) == coach.hint(EASY, 3)
    # `dict` answers with the keyword arguments that it was given.
    assert await pool.ask(None, dict) == {
        "budget": BACKGROUND_BUDGET,
        "seconds": BACKGROUND_SECONDS,
    }
    assert await pool.ask("a", solver.solve, HARD, 3) == ("unknown", (), 100_000)
    with pytest.raises(ValueError, match="unknown"):
        await pool.ask("a", solver.solve, rules.conceal(EASY), 3)
    assert (pool.alive, pool.waiting) == (2, 0)


async def test_a_full_queue_refuses_and_giving_up_is_harmless(started):
    pool = await started(queue=2, share=2)
    [worker] = workers()
    worker.suspend()
    running = await asked(pool.ask("a", solver.solve, rules.deal("2"), 1))
    await until(lambda: pool.waiting == 0)
    queued = await asked(pool.ask("a", solver.solve, rules.deal("3"), 1))
    assert await refusal(pool.ask("a", solver.solve, EASY, 1)) == "solver_busy"
    kept = await asked(pool.ask("b", solver.solve, EASY, 3))
    assert await refusal(pool.ask("c", solver.solve, EASY, 1)) == "solver_busy"
    running.cancel()
    queued.cancel()
    await until(lambda: pool.waiting == 1)
    worker.resume()
    assert await kept == await pool.ask("a", solver.solve, EASY, 3) == solver.solve(EASY, 3)
    assert workers() == [worker]


async def test_a_dead_worker_is_replaced_whether_busy_or_idle(started):
    pool = await started()
    [worker] = workers()
    worker.suspend()
    lost = await asked(pool.ask("a", solver.solve, EASY, 1))
    await until(lambda: pool.waiting == 0)
    kept = await asked(pool.ask("b", solver.solve, EASY, 1))
    worker.kill()
    assert await refusal(lost) == "solver_down"
    assert (await kept).verdict == "winnable"

    workers()[0].kill()
    await until(lambda: pool.alive == 0)
    await until(workers)


async def test_a_silent_worker_is_late_and_is_replaced(started):
    pool = await started(deadline=0.2)
    [worker] = workers()
    worker.suspend()
    reasons = await asyncio.gather(
        *(refusal(pool.ask(asker, solver.solve, EASY, 1)) for asker in "ab")
    )
    assert reasons == ["solver_late"] * 2
    await until(lambda: gone(worker) and workers())


async def test_closing_refuses_everything_even_before_a_worker_is_ready():
    pool = SolverPool(1)
    assert await refusal(pool.ask("a", solver.solve, EASY, 1)) == "solver_down"
    pool.start()
    waiting = await asked(pool.ask("a", solver.solve, EASY, 1))
    await pool.close()
    assert (
        await refusal(waiting)
        == await refusal(pool.ask("a", solver.solve, EASY, 1))
        == "solver_down"
    )
    await until(lambda: not workers())


async def test_a_worker_that_cannot_start_is_tried_again(monkeypatch, caplog):
    pool = SolverPool(1, deadline=PATIENCE, niceness=0)
    with monkeypatch.context() as broken:
        broken.setattr(sys, "executable", sys.executable + "-missing")
        pool.start()
        await until(lambda: "could not start" in caplog.text)
    await until(lambda: pool.alive == 1)
    await pool.close()


SERVER = """
import asyncio, sys, uvloop
from foighne import rules, solver
from foighne_server.workers import SolverPool

async def main():
    pool = SolverPool(1, deadline=200, niceness=1)
    pool.start()
    solution = await pool.ask("a", solver.solve, rules.deal("1"), 1)
    print(solution.verdict, sorted({"numba", "numpy"} & set(sys.modules)), flush=True)
    while True:
        await pool.ask("a", solver.solve, rules.deal("89"), 3)

uvloop.run(main())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no uvloop and no niceness")
async def test_a_server_stays_light_and_its_busy_worker_dies_with_it():
    server = await asyncio.create_subprocess_exec(
        sys.executable, "-c", SERVER, stdout=subprocess.PIPE
    )
    try:
        assert await server.stdout.readline() == b"winnable []\n"
        [worker] = psutil.Process(server.pid).children()
        assert worker.nice() == min(psutil.Process().nice() + 1, 19)
    finally:
        server.kill()
        await server.wait()
    await until(lambda: gone(worker))
