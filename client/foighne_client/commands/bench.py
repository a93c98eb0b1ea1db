"""`foighne bench`: how often a bot wins, beside other players of the same deals."""

import math
import sys
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from foighne import seeds
from foighne_client.commands.options import FAILED, UNREADABLE, Lang, fail
from foighne_client.commands.solve import progress_bar, read_range
from foighne_client.commands.solver_pool import cores, map_deals
from foighne_client.terminal.errors import explain
from foighne_client.terminal.screen import Screen

BASELINES = ("random", "greedy", "fair", "solver")
_Z_95 = 1.96


def bench(
    file: Annotated[Path, typer.Argument(help="A Python file that defines choose(table, draw).")],
    draw: Annotated[int, typer.Option(metavar="1|3", help="Cards turned at a time.")],
    span: Annotated[
        str, typer.Option("--seeds", metavar="A-B", help="Every seed from A to B, or pysol:A-B.")
    ] = "1-100",
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes. By default, one a core.")
    ] = None,
    lang: Lang = None,
) -> None:
    """Measure a bot's win rate, beside other players of the same deals."""
    screen = Screen(lang)
    if draw not in (1, 3):
        fail(screen, screen.text("terminal.solve.badDraw", draw=draw), UNREADABLE)
    if not file.is_file():
        fail(screen, screen.text("terminal.bench.noFile", file=str(file)), UNREADABLE)
    try:
        prefix, first, last = read_range(screen, span)
        wins = _play(screen, file, draw, prefix, range(first, last + 1), jobs or cores())
    except seeds.BadSeed as error:
        fail(screen, explain(error, screen.language), UNREADABLE)
    games = last - first + 1
    if as_json:
        baselines = {name: _figures(wins[name], games) for name in BASELINES}
        result = {"games": games, **_figures(wins["bot"], games), "baselines": baselines}
        print(msgspec.json.encode(result).decode())
        return
    print(screen.text("terminal.bench.heading", games=games, draw=draw))
    labels = {name: screen.text(f"terminal.bench.{name}") for name in ("bot", *BASELINES)}
    width = max(map(len, labels.values()))
    for name, label in labels.items():
        low, high = interval(wins[name], games)
        print(f"{label:{width}}  {wins[name] / games:6.1%}  ({low:.1%} - {high:.1%})")


def interval(won: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sensible for few games and for rates near 0 or 1."""
    square = _Z_95**2
    middle = (won + square / 2) / (games + square)
    half = _Z_95 * math.sqrt(won * (games - won) / games + square / 4) / (games + square)
    return max(0.0, round(middle - half, 6)), min(1.0, round(middle + half, 6))


def _figures(won: int, games: int) -> dict[str, object]:
    return {"won": won, "win_rate": won / games, "interval": interval(won, games)}


def _play(
    screen: Screen, file: Path, draw: int, prefix: str, numbers: range, jobs: int
) -> Counter[str]:
    # Imported here so that the other commands start without the coach.
    from foighne_client.commands.bench_games import BadFile, BadGame, NoChoose, play_all

    total = numbers.stop - numbers.start
    deals = (f"{prefix}{number}" for number in numbers)
    play = partial(play_all, path=file, draw=draw)
    wins: Counter[str] = Counter()
    try:
        with (
            progress_bar(screen.text("terminal.bench.playing"), total) as progress,
            closing(map_deals(play, deals, min(jobs, total))) as results,
        ):
            for result in results:
                wins.update(name for name, won in result.items() if won)
                progress.advance(progress.task_ids[0])
    except NoChoose:
        fail(screen, screen.text("terminal.bench.noChoose", file=str(file)), UNREADABLE)
    except BadFile as error:
        print(error, file=sys.stderr)
        fail(screen, screen.text("terminal.bench.badFile", file=str(file)), UNREADABLE)
    except BadGame as error:
        seed, number, move, cause = error.args
        print(cause, file=sys.stderr)
        key = "terminal.bench.illegal" if move else "terminal.bench.raised"
        fail(screen, screen.text(key, seed=seed, draw=draw, number=number, move=move), FAILED)
    except (MemoryError, ChildProcessError):
        fail(screen, screen.text("terminal.bench.stopped"), FAILED)
    return wins
