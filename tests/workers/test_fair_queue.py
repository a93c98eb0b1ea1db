from collections import Counter

import pytest

from foighne_server.workers.fair_queue import FairQueue


def served(turns):
    """Serves everyone, one at a time. A job is its asker's letter and a number."""
    order = []
    while job := turns.take():
        order.append(job)
        turns.done(None if job[0] == "-" else job[0], 0)
    return order


def test_askers_take_turns_and_background_work_goes_last():
    turns = FairQueue(capacity=10, share=3)
    assert turns.join(None, "-1")
    for job in ("a1", "a2", "a3", "b1", "b2", "c1"):
        assert turns.join(job[0], job)
    assert len(turns) == 7
    assert served(turns) == ["a1", "b1", "c1", "a2", "b2", "a3", "-1"]


def test_an_asker_has_one_worker_at_a_time_and_background_work_waits_for_them():
    turns = FairQueue(capacity=10, share=3)
    for asker, job in (("a", "a1"), ("a", "a2"), (None, "-1")):
        turns.join(asker, job)
    assert [turns.take(), turns.take()] == ["a1", None]
    turns.done("a", 0)
    assert [turns.take(), turns.take()] == ["a2", "-1"]


def test_an_asker_whose_last_job_was_long_waits_for_the_others_once():
    turns = FairQueue(capacity=10, share=3)
    turns.join("a", "a1")
    turns.take()
    turns.done("a", 4)
    for job in ("a2", "b1"):
        turns.join(job[0], job)
    assert served(turns) == ["b1", "a2"]
    for job in ("a3", "b2"):
        turns.join(job[0], job)
    assert served(turns) == ["a3", "b2"]


def test_a_share_counts_the_job_being_served():
    turns = FairQueue(capacity=10, share=2)
    turns.join("a", "a1")
    turns.take()
    assert [turns.join("a", "a2"), turns.join("a", "a3"), turns.join("b", "b1")] == [1, 0, 1]


def test_the_queue_is_bounded_and_background_work_takes_no_place_from_a_player():
    turns = FairQueue(capacity=2, share=2)
    assert [turns.join(None, job) for job in ("-1", "-2", "-3")] == [True, True, False]
    assert [turns.join(job[0], job) for job in ("a1", "b1", "c1")] == [True, True, False]
    turns.leave("a", "a1")
    turns.leave("a", "a1")
    assert turns.join("c", "c1")
    assert served(turns) == ["b1", "c1", "-1", "-2"]


@pytest.mark.parametrize("seconds", [0.01, 0.3, 5])
def test_background_work_gets_a_fifth_of_a_worker_that_players_keep_full(seconds):
    turns, spent = FairQueue(capacity=10, share=3), Counter()
    for asker in ("a", "b", None):
        turns.join(asker, [asker])
    for _ in range(2_000):
        [asker] = turns.take()
        took = seconds if asker else max(turns.owed_seconds, 0.05)
        spent[asker] += took
        turns.done(asker, took)
        turns.join(asker, [asker])
    assert spent[None] / spent.total() == pytest.approx(0.2, abs=0.01)
