"""`foighne replay`: checks a record against the rules."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from foighne import records, rules
from foighne.saved_json import read_limited
from foighne_client.commands.options import FAILED, UNREADABLE, Lang, fail
from foighne_client.terminal import descriptions, errors
from foighne_client.terminal.language import printable
from foighne_client.terminal.screen import Screen
from foighne_client.terminal.table import draw_table


def replay(
    file: Annotated[str, typer.Argument(help="A game's record, or - for standard input.")],
    lang: Lang = None,
) -> None:
    """Check a record. Exit 0: all legal. 1: a move is not. 2: unreadable."""
    screen = Screen(lang)
    try:
        record = records.read_record(_contents(file))
    except OSError as error:
        fail(
            screen, screen.text("terminal.cannotOpen", path=file, cause=error.strerror), UNREADABLE
        )
    except records.UnreadableFile as error:
        fail(screen, f"{printable(file)}: {errors.explain(error, screen.language)}", UNREADABLE)
    try:
        line = records.replay(record)
    except records.IllegalRecord as error:
        _show(screen, record, error.line, error.move.partition(">")[0])
        fail(screen, errors.explain(error, screen.language), FAILED)
    _show(screen, record, line)
    key = "terminal.replay.won" if rules.is_won(line.table) else "terminal.replay.open"
    screen.show(screen.text(key, home=rules.cards_home(line.table)))


def _contents(file: str) -> bytes:
    if file == "-":
        return read_limited(sys.stdin.buffer)
    with Path(file).open("rb") as opened:
        return read_limited(opened)


def _show(screen: Screen, record: records.Record, line: rules.Line, *marked: str) -> None:
    screen.show(
        screen.text("terminal.seed", seed=record.seed),
        descriptions.draw_name(screen, record.draw),
        *descriptions.house_rules(screen, record.variant, rules.recycles_left(line)),
        descriptions.counters(screen, {"play.moves": line.length, "play.score": rules.score(line)}),
        "",
        *draw_table(screen, line.table, record.draw, marked, rules.recycles_left(line)),
        "",
    )
