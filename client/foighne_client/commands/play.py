"""`foighne play`: a game in the terminal, as the player remembered for that server."""

import contextlib
from pathlib import Path
from typing import Annotated, Literal

import typer

from foighne.protocol.views import Draw, Level, Variant
from foighne.records import UnreadableFile
from foighne.saved_json import quote
from foighne.seeds import BadSeed, tidy_seed
from foighne_client import DEFAULT_SERVER, BadAddress, Client, Refusal, Unreachable, connect
from foighne_client.address import Address, read_address
from foighne_client.commands.options import FAILED, UNREADABLE, Lang, fail
from foighne_client.terminal import errors, players
from foighne_client.terminal.keyboard import BackgroundLoop, is_interactive, typed_lines
from foighne_client.terminal.screen import Screen
from foighne_client.terminal.session import TerminalSession
from foighne_client.terminal.typed_commands import DealChoice

TIMEOUT = 20  # seconds


def play(
    server: Annotated[
        str, typer.Option(envvar="FOIGHNE_SERVER", metavar="URL", help="Where to play.")
    ] = DEFAULT_SERVER,
    draw: Annotated[Literal[1, 3] | None, typer.Option(help="Cards to a turn.")] = None,
    seed: Annotated[str | None, typer.Option(help="Play this deal, as practice.")] = None,
    winnable: Annotated[bool, typer.Option("--winnable", help="A deal that can be won.")] = False,
    level: Annotated[Level | None, typer.Option(help="A winnable deal of this level.")] = None,
    variant: Annotated[
        Variant | None, typer.Option(help="House rules, for a random deal or a seed.")
    ] = None,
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
    winnable = winnable or level is not None
    if (seed is not None or variant not in (None, "standard")) + winnable + daily > 1:
        fail(screen, screen.text("terminal.oneDeal"), UNREADABLE)
    kind: Literal["winnable", "daily"] | None
    kind = "winnable" if winnable else "daily" if daily else None
    try:
        address = read_address(server)
        choice = DealChoice(draw, kind, None if seed is None else tidy_seed(seed), level, variant)
    except BadAddress:
        message = screen.text("terminal.badAddress", typed=quote(server), example=DEFAULT_SERVER)
        fail(screen, message, UNREADABLE)
    except BadSeed as error:
        fail(screen, errors.explain(error, screen.language), UNREADABLE)
    try:
        _Runner(screen, address, players_file or players.default_path()).run(name, choice)
    except Unreachable as error:
        fail(screen, screen.text("terminal.noServer", server=address.origin, cause=error), FAILED)
    except Refusal as error:
        fail(screen, errors.explain(error, screen.language), FAILED)
    except KeyboardInterrupt:
        screen.show("")
    screen.show(screen.text("terminal.goodbye"))


class _Runner:
    """Signs in, runs the input loop, and keeps the players file up to date."""

    def __init__(self, screen: Screen, address: Address, path: Path) -> None:
        self._screen = screen
        self._address = address
        self._path = path
        self._warnings: list[str] = []
        try:
            self._known = players.recall(path, address)
        except (OSError, UnreadableFile) as error:
            message = screen.text("terminal.badPlayers", path=path, cause=self._cause(error))
            fail(screen, message, UNREADABLE)

    def run(self, name: str | None, choice: DealChoice) -> None:
        background, stack = BackgroundLoop(self._screen), contextlib.AsyncExitStack()
        try:
            client = background.run(self._sign_in(stack, name))
            self._remember(client.token, self._known.draw)
            if name and name != client.player.name:
                background.run(client.rename(name))
            session = TerminalSession(client, self._screen, self._address.origin, self._known.draw)
            background.run(session.start(choice), session.why_slow)
            lines = typed_lines(self._screen)
            while not session.has_quit:
                self._remember(client.token, session.draw)
                self._show(session)
                if (typed := next(lines, None)) is None:
                    break
                background.run(session.handle(typed), session.why_slow)
        finally:
            background.run(stack.aclose())
            background.close()

    async def _sign_in(self, stack: contextlib.AsyncExitStack, name: str | None) -> Client:
        server = self._address.origin
        for token in self._known.tokens:
            try:
                known = connect(server, token=token, patience=TIMEOUT)
                return await stack.enter_async_context(known)
            except Refusal as refusal:
                if refusal.code != "unauthorized":
                    raise
        if self._known.tokens:
            self._warnings.append(self._screen.text("terminal.forgotten"))
        return await stack.enter_async_context(connect(server, name=name, patience=TIMEOUT))

    def _remember(self, token: str, draw: Draw) -> None:
        if (self._known.tokens[:1], self._known.draw) == ((token,), draw):
            return
        self._known = players.Remembered((token,), draw)
        try:
            players.remember(self._path, self._address, token, draw)
        except (OSError, UnreadableFile) as error:
            self._warnings.append(
                self._screen.text(
                    "terminal.notRemembered", path=self._path, cause=self._cause(error)
                )
            )

    def _show(self, session: TerminalSession) -> None:
        with self._screen.console:  # one write, so that the table does not flicker
            if is_interactive(self._screen):
                self._screen.console.clear()
            self._screen.show(*session.render())
            self._screen.show(*self._warnings, style="yellow")
        self._warnings.clear()

    def _cause(self, error: OSError | UnreadableFile) -> str:
        if isinstance(error, OSError):
            return error.strerror or str(error)
        return errors.explain(error, self._screen.language)
