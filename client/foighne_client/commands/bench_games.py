"""One deal of `foighne bench`, as a worker process plays it."""

import runpy
import sys
import traceback
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import cast

from foighne import seeds, solver
from foighne.coach import bots


class NoChoose(Exception):
    """The file defines no function `choose`."""


class BadFile(Exception):
    """Running the file raised an error. The argument is its traceback."""


class BadGame(Exception):
    """The arguments are the seed, the move's number, the move or None, and the cause as text."""


@cache
def load_bot(path: Path) -> bots.Bot:
    # As when Python runs a script, so that a bot can import the files beside it.
    sys.path.insert(0, str(path.resolve().parent))
    try:
        choose = runpy.run_path(str(path), run_name="bot").get("choose")
    except (Exception, SystemExit) as error:  # noqa: BLE001 (a bot may raise anything)
        raise BadFile(_traceback(error, path)) from None
    if not callable(choose):
        raise NoChoose
    return cast("bots.Bot", choose)


def play_all(seed: str, path: Path, draw: int) -> dict[str, bool]:
    """Whether the bot and each baseline won. A deal that the solver cannot decide counts as won."""
    table = seeds.deal(seed)
    try:
        # What a bot prints must not spoil the JSON on standard output.
        with redirect_stdout(sys.stderr):
            won = bots.play_deal(load_bot(path), table, draw).won
    except bots.BotFailed as failure:
        cause = failure.__cause__ or failure
        if failure.move is None:
            raise BadGame(seed, failure.number, None, _traceback(cause, path)) from None
        raise BadGame(seed, failure.number, repr(failure.move), str(cause)) from None
    baselines = {"random": bots.random_bot(seed), "greedy": bots.greedy, "fair": bots.fair_bot()}
    wins = {name: bots.play_deal(bot, table, draw).won for name, bot in baselines.items()}
    wins = {"bot": won, **wins}
    winnable = any(wins.values()) or solver.solve(table, draw).verdict != "unwinnable"
    return {**wins, "solver": winnable}


def _traceback(error: BaseException, path: Path) -> str:
    """The traceback from the bot's own file onwards."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != str(path):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
