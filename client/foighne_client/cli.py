"""The `foighne` command."""

from typing import Annotated

import typer

from foighne_client.commands.bench import bench
from foighne_client.commands.deal import deal
from foighne_client.commands.play import play
from foighne_client.commands.replay import replay
from foighne_client.commands.solve import solve
from foighne_client.terminal.screen import tolerate_any_encoding

app = typer.Typer(
    help="Klondike solitaire in the terminal. To host a game, see foighne-server.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (play, deal, replay, solve, bench):
    app.command()(command)


@app.callback(invoke_without_command=True)
def foighne(
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        # Imported here, so that the commands start without it.
        from importlib import metadata

        print("foighne", metadata.version("foighne"))
        raise typer.Exit


def main() -> None:
    tolerate_any_encoding()
    app(prog_name="foighne")
