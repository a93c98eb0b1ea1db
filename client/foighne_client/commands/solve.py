"""`foighne solve`: whether deals can be won, and how."""

import re
import sys
import textwrap
from collections import Counter
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from foighne import seeds, solver
from foighne.protocol.limits import MAX_SEED_DIGITS
from foighne_client.commands.options import FAILED, UNREADABLE, Lang, fail
from foighne_client.commands.solver_pool import cores, solve_all, solve_one
from foighne_client.terminal.errors import explain
from foighne_client.terminal.screen import Screen

if TYPE_CHECKING:
    from rich.progress import Progress

_NUMBER = rf"\d{{1,{MAX_SEED_DIGITS}}}"
_RANGE = re.compile(
    rf"(?P<prefix>{seeds.PYSOL}|)(?P<first>{_NUMBER}) (?P=prefix)?(?P<last>{_NUMBER})"
)


def solve(
    draw: Annotated[int, typer.Option(metavar="1|3", help="Cards turned at a time.")],
    seed: Annotated[
        list[str] | None, typer.Argument(help="A number, some words, or pysol:N.")
    ] = None,
    span: Annotated[
        str | None,
        typer.Option("--seeds", metavar="A-B", help="Every seed from A to B, or pysol:A-B."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a deal.")] = False,
    budget: Annotated[
        int, typer.Option(min=1, help="Positions to search before giving up on a deal.")
    ] = solver.DEFAULT_BUDGET,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes for a range. By default, one a core.")
    ] = None,
    lang: Lang = None,
) -> None:
    """Find a short win for a deal, or prove that it has none."""
    screen = Screen(lang)
    if draw not in (1, 3):
        fail(screen, screen.text("terminal.solve.badDraw", draw=draw), UNREADABLE)
    if bool(seed) == (span is not None):
        fail(screen, screen.text("terminal.solve.seedOrRange"), UNREADABLE)
    try:
        if span is None:
            _solve_seed(screen, seeds.tidy_seed(" ".join(seed or ())), draw, budget, as_json)
        else:
            _solve_range(screen, span, draw, budget, jobs, as_json)
    except seeds.BadSeed as error:
        fail(screen, explain(error, screen.language), UNREADABLE)
    except (MemoryError, ChildProcessError):
        fail(screen, screen.text("terminal.solve.stopped"), FAILED)


def _solve_seed(screen: Screen, seed: str, draw: int, budget: int, as_json: bool) -> None:
    with progress_bar(screen.text("terminal.solve.solving"), None):
        _, solution = solve_one(seed, draw, budget)
    print(_line(screen, seed, draw, solution, as_json), flush=True)
    if solution.moves and not as_json:
        print(textwrap.fill(" ".join(solution.moves), min(screen.console.width, 80)), flush=True)


def _solve_range(
    screen: Screen, span: str, draw: int, budget: int, jobs: int | None, as_json: bool
) -> None:
    prefix, first, last = read_range(screen, span)
    total = last - first + 1
    deals = (f"{prefix}{number}" for number in range(first, last + 1))
    tally: Counter[str] = Counter(winnable=0, unwinnable=0, unknown=0)
    with (
        progress_bar(screen.text("terminal.solve.solving"), total) as progress,
        closing(solve_all(deals, draw, budget, min(jobs or cores(), total))) as answers,
    ):
        for seed, solution in answers:
            line = _line(screen, seed, draw, solution, as_json)
            if sys.stdout.isatty() and not progress.disable:  # print above the progress bar
                progress.console.out(line, highlight=False)
            else:
                print(line, flush=True)
            tally[solution.verdict] += 1
            progress.advance(progress.task_ids[0])
    if not as_json:
        print(
            screen.text("terminal.solve.totals", share=f"{tally['winnable'] / total:.1%}", **tally),
            flush=True,
        )


def read_range(screen: Screen, typed: str) -> tuple[str, int, int]:
    """The seeds' prefix (`pysol:` or nothing), and their first and last numbers."""
    ends = re.split(r"[-–—]|\.\.", typed)
    tidy = [seeds.tidy_seed(end) for end in ends] if all(map(str.strip, ends)) else []
    match = _RANGE.fullmatch(" ".join(tidy))
    if not match or int(match["first"]) > int(match["last"]):
        fail(screen, screen.text("terminal.solve.badRange", typed=repr(typed)), UNREADABLE)
    return match["prefix"], int(match["first"]), int(match["last"])


def _line(screen: Screen, seed: str, draw: int, solution: solver.Solution, as_json: bool) -> str:
    if as_json:
        return msgspec.json.encode({"seed": seed, **solution._asdict()}).decode()
    key = f"terminal.solve.{solution.verdict}"
    return screen.text(key, seed=seed, draw=draw, moves=len(solution.moves))


def progress_bar(label: str, total: int | None) -> "Progress":
    # Imported here so that the other commands start without them.
    from rich import console, progress

    counts = (progress.MofNCompleteColumn(), progress.TimeRemainingColumn()) if total else ()
    bar = progress.Progress(
        label,
        progress.BarColumn(),
        *counts,
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not sys.stderr.isatty(),
    )
    bar.add_task("", total=total)
    return bar
