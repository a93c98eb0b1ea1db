"""What the subcommands have in common."""

from typing import Annotated, Literal, NoReturn

import typer

from foighne_client.terminal.screen import Screen

# Exit codes. 2 is also what a misspelt option gives.
FAILED, UNREADABLE = 1, 2

Lang = Annotated[
    Literal["en", "ga"] | None,
    typer.Option(
        "--lang",
        envvar="FOIGHNE_LANG",
        case_sensitive=False,
        help="English or Irish (Gaeilge). By default, that of your locale.",
    ),
]


def stop(screen: Screen, message: str, code: int) -> NoReturn:
    screen.complain(message)
    raise typer.Exit(code)
