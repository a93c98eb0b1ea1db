"""What the subcommands have in common."""

from typing import Annotated, NoReturn

import typer

from foighne_client.terminal.language import languages
from foighne_client.terminal.screen import Screen

# Exit codes. 2 is also what a misspelt option gives.
FAILED, UNREADABLE = 1, 2


def _check_language(typed: str | None) -> str | None:
    if typed is not None and typed.lower() not in languages():
        raise typer.BadParameter(f"{typed!r} is not one of {', '.join(languages().values())}.")
    return typed and languages()[typed.lower()]


Lang = Annotated[
    str | None,
    typer.Option(
        "--lang",
        envvar="FOIGHNE_LANG",
        metavar="|".join(languages().values()),
        callback=_check_language,
        help="The language. By default, that of your locale.",
    ),
]


def fail(screen: Screen, message: str, code: int) -> NoReturn:
    screen.show_error(message)
    raise typer.Exit(code)
