"""A worker process: reads questions on stdin and writes answers on stdout, one at a time."""

import os
import sys
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

import psutil

from foighne import coach, rules, solver
from foighne_server.workers.messages import Question, pack, read


def main(niceness: int) -> None:
    _lower_priority(niceness)
    # Whatever a library prints must not end up among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    questions: SimpleQueue[tuple[Question, float]] = SimpleQueue()
    # A copy of stdin, since on Windows a read that waits on stdin itself can stall an import.
    source = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    Thread(target=_listen, args=(source, questions), daemon=True).start()
    # Compile now, so that no question waits for it. The first reply says that the worker is ready.
    reply: object = solver.solve(rules.deal("1"), 3)
    coach.warm_up()
    while True:
        try:
            answers.write(pack(reply))
            answers.flush()
        except OSError:
            os._exit(0)
        reply = _answer(*questions.get())


def _lower_priority(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    elif niceness:
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)


def _listen(source: BinaryIO, questions: SimpleQueue[tuple[Question, float]]) -> None:
    """Exits when the pipe closes, so that a worker never outlives its server, even a killed one."""
    try:
        while True:
            questions.put(read(source))
    except (EOFError, OSError):
        os._exit(0)


def _answer(question: Question, seconds: float) -> object:
    function, arguments, budget = question
    try:
        return function(*arguments, budget=budget, seconds=seconds)
    except (ValueError, TimeoutError) as error:
        return error


if __name__ == "__main__":
    main(int(sys.argv[1]))
