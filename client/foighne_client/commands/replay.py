"""`foighne replay`: checks a record against the rules."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from foighne import records, rules
from foighne.saved_json import read_limited
from foighne_client.commands.options import FAILED, UNREADABLE, Lang, stop
from foighne_client.terminal import phrases, telling, troubles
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
        stop(
            screen, screen.words(troubles.CANNOT_OPEN, path=file, cause=error.strerror), UNREADABLE
        )
    except records.UnreadableFile as error:
        stop(screen, f"{printable(file)}: {troubles.explain(error, screen.language)}", UNREADABLE)
    try:
        line = records.replay(record)
    except records.IllegalRecord as error:
        _show(screen, record, error.line, error.move.partition(">")[0])
        stop(screen, troubles.explain(error, screen.language), FAILED)
    _show(screen, record, line)
    verdict = phrases.REPLAY_WON if rules.is_won(line.table) else phrases.REPLAY_OPEN
    screen.show(screen.words(verdict, home=rules.cards_home(line.table)))


def _contents(file: str) -> bytes:
    if file == "-":
        return read_limited(sys.stdin.buffer)
    with Path(file).open("rb") as opened:
        return read_limited(opened)


def _show(screen: Screen, record: records.Record, line: rules.Line, *marked: str) -> None:
    screen.show(
        screen.words(phrases.SEED, seed=record.seed),
        screen.words(phrases.DRAWS[record.draw]),
        telling.counters(screen, {phrases.MOVES: line.length, phrases.SCORE: rules.score(line)}),
        "",
        *draw_table(screen, line.table, record.draw, marked),
        "",
    )
