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
from foighne_client.commands.options import FAILED, UNREADABLE, Lang, stop
from foighne_client.commands.solving import cores, solve_all, solve_one
from foighne_client.terminal.language import Phrase
from foighne_client.terminal.screen import Screen
from foighne_client.terminal.troubles import explain

if TYPE_CHECKING:
    from rich.progress import Progress

VERDICTS = {
    "winnable": Phrase(
        "Seed {seed}, draw {draw}: winnable. Moves: {moves}.",
        "Síol {seed}, tarraing {draw}: inbhuaite. Gluaiseachtaí: {moves}.",
    ),
    "unwinnable": Phrase(
        "Seed {seed}, draw {draw}: unwinnable.", "Síol {seed}, tarraing {draw}: dobhuaite."
    ),
    "unknown": Phrase(
        "Seed {seed}, draw {draw}: unknown. A larger --budget may decide it.",
        "Síol {seed}, tarraing {draw}: ní fios. Bain triail as --budget níos mó.",
    ),
}
TOTALS = Phrase(
    "Winnable: {winnable} ({share}). Unwinnable: {unwinnable}. Unknown: {unknown}.",
    "Inbhuaite: {winnable} ({share}). Dobhuaite: {unwinnable}. Ní fios: {unknown}.",
)
SOLVING = Phrase("Solving", "Á réiteach")
ONE_FORM = Phrase(
    "Give either a seed or a range, such as --seeds 1-100.",
    "Tabhair síol nó raon, mar shampla --seeds 1-100, ach ná tabhair an dá cheann.",
)
BAD_RANGE = Phrase(
    "--seeds takes two whole numbers, the smaller first, such as 1-100, not {typed}.",
    "Dhá shlánuimhir a bhíonn in --seeds, an ceann is lú ar dtús, mar shampla 1-100, ní {typed}.",
)
BAD_DRAW = Phrase("--draw is 1 or 3, not {draw}.", "1 nó 3 a bhíonn in --draw, ní {draw}.")
CUT_SHORT = Phrase(
    "The solver was stopped, or ran out of memory. Try a smaller --budget or fewer --jobs.",
    "Stopadh an réiteoir, nó ní raibh dóthain cuimhne aige. Laghdaigh --budget nó --jobs.",
)

_NUMBER = rf"\d{{1,{seeds.MAX_DIGITS}}}"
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
        stop(screen, screen.words(BAD_DRAW, draw=draw), UNREADABLE)
    if bool(seed) == (span is not None):
        stop(screen, screen.words(ONE_FORM), UNREADABLE)
    try:
        if span is None:
            _solve_seed(screen, seeds.tidy_seed(" ".join(seed or ())), draw, budget, as_json)
        else:
            _solve_range(screen, span, draw, budget, jobs, as_json)
    except seeds.BadSeed as error:
        stop(screen, explain(error, screen.language), UNREADABLE)
    except (MemoryError, ChildProcessError):
        stop(screen, screen.words(CUT_SHORT), FAILED)


def _solve_seed(screen: Screen, seed: str, draw: int, budget: int, as_json: bool) -> None:
    with _progress(screen, None):
        _, solution = solve_one(seed, draw, budget)
    print(_line(screen, seed, draw, solution, as_json), flush=True)
    if solution.moves and not as_json:
        print(textwrap.fill(" ".join(solution.moves), min(screen.console.width, 80)), flush=True)


def _solve_range(
    screen: Screen, span: str, draw: int, budget: int, jobs: int | None, as_json: bool
) -> None:
    prefix, first, last = _read_range(screen, span)
    total = last - first + 1
    deals = (f"{prefix}{number}" for number in range(first, last + 1))
    tally: Counter[str] = Counter(dict.fromkeys(VERDICTS, 0))
    with (
        _progress(screen, total) as progress,
        closing(solve_all(deals, draw, budget, min(jobs or cores(), total))) as answers,
    ):
        for seed, solution in answers:
            line = _line(screen, seed, draw, solution, as_json)
            if sys.stdout.isatty() and not progress.disable:  # above the bar, not through it
                progress.console.out(line, highlight=False)
            else:
                print(line, flush=True)
            tally[solution.verdict] += 1
            progress.advance(progress.task_ids[0])
    if not as_json:
        print(screen.words(TOTALS, share=f"{tally['winnable'] / total:.1%}", **tally), flush=True)


def _read_range(screen: Screen, typed: str) -> tuple[str, int, int]:
    """What goes before each number, and the first and last of them."""
    ends = re.split(r"[-–—]|\.\.", typed)
    tidy = [seeds.tidy_seed(end) for end in ends] if all(map(str.strip, ends)) else []
    match = _RANGE.fullmatch(" ".join(tidy))
    if not match or int(match["first"]) > int(match["last"]):
        stop(screen, screen.words(BAD_RANGE, typed=repr(typed)), UNREADABLE)
    return match["prefix"], int(match["first"]), int(match["last"])


def _line(screen: Screen, seed: str, draw: int, solution: solver.Solution, as_json: bool) -> str:
    if as_json:
        return msgspec.json.encode({"seed": seed, **solution._asdict()}).decode()
    return screen.words(VERDICTS[solution.verdict], seed=seed, draw=draw, moves=len(solution.moves))


def _progress(screen: Screen, total: int | None) -> "Progress":
    # Imported here so that the other commands start without them.
    from rich import console, progress

    counts = (progress.MofNCompleteColumn(), progress.TimeRemainingColumn()) if total else ()
    bar = progress.Progress(
        screen.words(SOLVING),
        progress.BarColumn(),
        *counts,
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not sys.stderr.isatty(),
    )
    bar.add_task("", total=total)
    return bar
