"""`foighne play`: a game in the terminal, as the player remembered for that server."""

import contextlib
from pathlib import Path
from typing import Annotated, Literal

import typer

from foighne.protocol.views import Draw
from foighne.records import UnreadableFile
from foighne.saved_json import quote
from foighne.seeds import BadSeed, tidy_seed
from foighne_client import DEFAULT_SERVER, BadAddress, Client, Refusal, Unreachable, connect
from foighne_client.address import Address, read_address
from foighne_client.commands.options import FAILED, UNREADABLE, Lang, stop
from foighne_client.terminal import phrases, players, troubles
from foighne_client.terminal.keyboard import Background, is_live, typed_lines
from foighne_client.terminal.orders import DealChoice
from foighne_client.terminal.screen import Screen
from foighne_client.terminal.sitting import Sitting

PATIENCE = 20  # seconds


def play(
    server: Annotated[
        str, typer.Option(envvar="FOIGHNE_SERVER", metavar="URL", help="Where to play.")
    ] = DEFAULT_SERVER,
    draw: Annotated[Literal[1, 3] | None, typer.Option(help="Cards to a turn.")] = None,
    seed: Annotated[str | None, typer.Option(help="Play this deal, as practice.")] = None,
    winnable: Annotated[bool, typer.Option("--winnable", help="A deal that can be won.")] = False,
    daily: Annotated[bool, typer.Option("--daily", help="Today's deal.")] = False,
    name: Annotated[str | None, typer.Option(help="The name that others see.")] = None,
    players_file: Annotated[
        Path | None,
        typer.Option(
            "--players",
            envvar="FOIGHNE_PLAYERS",
            metavar="FILE",
            help="Where to remember your player. By default, among your own settings.",
        ),
    ] = None,
    lang: Lang = None,
) -> None:
    """Play in the terminal, or carry on with your game."""
    screen = Screen(lang)
    if (seed is not None) + winnable + daily > 1:
        stop(screen, screen.words(troubles.ONE_DEAL), UNREADABLE)
    kind: Literal["winnable", "daily"] | None
    kind = "winnable" if winnable else "daily" if daily else None
    try:
        address = read_address(server)
        choice = DealChoice(draw, kind, None if seed is None else tidy_seed(seed))
    except BadAddress:
        message = screen.words(troubles.BAD_ADDRESS, typed=quote(server), example=DEFAULT_SERVER)
        stop(screen, message, UNREADABLE)
    except BadSeed as error:
        stop(screen, troubles.explain(error, screen.language), UNREADABLE)
    try:
        _Visit(screen, address, players_file or players.default_path()).play(name, choice)
    except Unreachable as error:
        stop(screen, screen.words(troubles.NO_SERVER, server=address.origin, cause=error), FAILED)
    except Refusal as error:
        stop(screen, troubles.explain(error, screen.language), FAILED)
    except KeyboardInterrupt:
        screen.show("")
    screen.show(screen.words(phrases.GOODBYE))


class _Visit:
    def __init__(self, screen: Screen, address: Address, path: Path) -> None:
        self._screen = screen
        self._address = address
        self._path = path
        self._warnings: list[str] = []
        try:
            self._known = players.recall(path, address)
        except (OSError, UnreadableFile) as error:
            message = screen.words(troubles.BAD_PLAYERS, path=path, cause=self._cause(error))
            stop(screen, message, UNREADABLE)

    def play(self, name: str | None, choice: DealChoice) -> None:
        background, connection = Background(self._screen), contextlib.AsyncExitStack()
        try:
            client = background.run(self._sign_in(connection, name))
            self._remember(client.token, self._known.draw)
            if name and name != client.player.name:
                background.run(client.rename(name))
            sitting = Sitting(client, self._screen, self._address.origin, self._known.draw)
            background.run(sitting.begin(choice))
            lines = typed_lines(self._screen)
            while not sitting.over:
                self._remember(client.token, sitting.draw)
                self._show(sitting)
                if (typed := next(lines, None)) is None:
                    break
                background.run(sitting.take(typed))
        finally:
            background.run(connection.aclose())
            background.close()

    async def _sign_in(self, connection: contextlib.AsyncExitStack, name: str | None) -> Client:
        server = self._address.origin
        for token in self._known.tokens:
            try:
                known = connect(server, token=token, patience=PATIENCE)
                return await connection.enter_async_context(known)
            except Refusal as refusal:
                if refusal.code != "unauthorized":
                    raise
        if self._known.tokens:
            self._warnings.append(self._screen.words(troubles.FORGOTTEN))
        return await connection.enter_async_context(connect(server, name=name, patience=PATIENCE))

    def _remember(self, token: str, draw: Draw) -> None:
        if (self._known.tokens[:1], self._known.draw) == ((token,), draw):
            return
        self._known = players.Remembered((token,), draw)
        try:
            players.remember(self._path, self._address, token, draw)
        except (OSError, UnreadableFile) as error:
            phrase = troubles.NOT_REMEMBERED
            self._warnings.append(
                self._screen.words(phrase, path=self._path, cause=self._cause(error))
            )

    def _show(self, sitting: Sitting) -> None:
        with self._screen.console:  # one write, so that the table does not flicker
            if is_live(self._screen):
                self._screen.console.clear()
            self._screen.show(*sitting.picture())
            self._screen.show(*self._warnings, style="yellow")
        self._warnings.clear()

    def _cause(self, error: OSError | UnreadableFile) -> str:
        if isinstance(error, OSError):
            return error.strerror or str(error)
        return troubles.explain(error, self._screen.language)
