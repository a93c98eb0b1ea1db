"""The terminal game: handles each typed line, and renders what to show next."""

import contextlib
from collections.abc import Awaitable, Callable

from rich.text import Text

from foighne import rules
from foighne.protocol.players import Stats
from foighne.protocol.views import Draw, GameView, Level, Variant
from foighne.saved_json import quote
from foighne.seeds import BadSeed, tidy_seed
from foighne_client import Client, Hint, Refusal, Unreachable
from foighne_client.terminal import descriptions, typed_commands
from foighne_client.terminal.errors import Explainable, InputError, explain
from foighne_client.terminal.hints import advice_text
from foighne_client.terminal.screen import Screen
from foighne_client.terminal.table import draw_table
from foighne_client.terminal.typed_commands import DealChoice, TypedCommand
from foighne_client.terminal.typed_moves import TypedMove, resolve

Callback = Callable[[], Awaitable[None]]


class TerminalSession:
    """Each command in `typed_commands.COMMANDS` is run by the method of that name."""

    game: GameView

    def __init__(self, client: Client, screen: Screen, server: str, draw: Draw) -> None:
        self.draw = draw
        self.has_quit = False
        self._client = client
        self._screen = screen
        self._server = server
        self._winnable = False
        self._level: Level | None = None
        self._variant: Variant = "standard"
        self._stats: Stats | None = None
        self._left_out: str | None = None  # why the player is on no board, as of their last win
        self._awaiting_pool = False  # whether a winnable deal has been asked for and has not come
        self._notes: list[Text] = []  # shown under the table
        self._page: list[Text] = []  # shown in place of the table
        self._marked: tuple[str, ...] = ()
        self._hint: Hint | None = None
        self._on_confirm: Callback | None = None  # run if the next line is a yes

    async def start(self, choice: DealChoice) -> None:
        """Carries on with the open game, unless it is not what was asked for."""
        self._note("terminal.welcome", name=self._shown_name())
        game = self._client.game
        if game:
            self.game, self._winnable, self._level = game, game.kind == "winnable", game.level
            self._variant = game.variant
        await self._refresh_stats()
        if not (game and _matches(game, choice)):
            await self._deal(choice)

    async def handle(self, typed: str) -> None:
        """Runs one line. Errors become notes, except `unauthorized`, which is raised."""
        callback, self._on_confirm = self._on_confirm, None
        language = self._screen.language
        table_hidden = self._page or self.game.paused or self.game.status != "playing"
        self._notes, self._page, self._marked = [], [], ()
        try:
            if (
                callback
                and (confirmed := typed_commands.read_confirmation(typed, language)) is not None
            ):
                await (callback if confirmed else self._decline)()
            elif not typed.strip():
                await (self.show() if table_hidden else self._play([TypedMove(rules.TURN)]))
            elif isinstance(line := typed_commands.read_line(typed, language), TypedCommand):
                arguments = [line.argument] if line.name in typed_commands.WITH_ARGUMENT else []
                await getattr(self, line.name)(*arguments)
            else:
                await self._play(line)
        except Refusal as refusal:
            if refusal.code == "unauthorized":
                raise
            self.game = refusal.game or self.game
            self._note_error(
                InputError("terminal.movedElsewhere") if refusal.code == "stale" else refusal
            )
        except (InputError, rules.IllegalMove, BadSeed) as error:
            self._note_error(error)
        except Unreachable:
            self._note_error(InputError("terminal.serverAway"))

    def render(self) -> list[Text]:
        screen, game = self._screen, self.game
        if self._page:
            return [*self._page, Text(screen.text("terminal.enterForTable"), "dim")]
        lines = [*descriptions.heading(screen, game, self._stats), Text()]
        if game.paused and game.status == "playing":
            lines.append(Text(screen.text("terminal.paused"), "bold"))
        else:
            table = draw_table(screen, game.table(), game.draw, self._marked, game.recycles_left)
            lines += [*table, Text()]
        lines += self._notes
        if not self._on_confirm:
            name = self._shown_name()
            lines += descriptions.status(screen, game, name, self._left_out, self._server)
        return lines

    def why_slow(self) -> str | None:
        """A server makes a player wait for a winnable deal only while it is looking for one."""
        return "level.preparing" if self._awaiting_pool and self._client.connected else None

    async def undo(self, count: str) -> None:
        if count and not (count.isdecimal() and len(count) < 10 and int(count)):
            raise InputError("terminal.notUnderstood", typed=quote(count))
        self._check(self.game.can_undo, "nothing_to_undo")
        to = max(self.game.moves - int(count), 0) if count else None
        await self._act(self._client.undo(self.game, to=to), "terminal.undone")

    async def redo(self) -> None:
        self._check(self.game.can_redo, "nothing_to_redo")
        await self._act(self._client.redo(self.game), "terminal.redone")

    async def restart(self) -> None:
        self._check(self.game.can_undo, "nothing_to_undo")
        await self._act(self._client.restart(self.game), "play.said.restart")

    async def finish(self) -> None:
        self._check(self.game.can_finish, "cannot_finish")
        await self._act(self._client.finish(self.game))

    async def pause(self) -> None:
        if self.game.paused:
            await self.show()
        else:
            self._check()
            await self._act(self._client.pause(self.game))

    async def show(self) -> None:
        self.game = await self._client.open(self.game.id)
        if self.game.paused and self.game.status == "playing":
            self.game = await self._client.resume(self.game)

    async def resign(self) -> None:
        self._check()
        await self._confirm_abandon(self.game, lambda: self._act(self._client.resign(self.game)))

    async def hint(self) -> None:
        await self._ask_solver(move=True)

    async def verdict(self) -> None:
        await self._ask_solver(move=False)

    async def back(self) -> None:
        self._check()
        hint = self._hint
        if not hint or hint.winnable_at is None or not _same_position(hint.game, self.game):
            raise InputError("terminal.nowhereBack")
        await self._act(self._client.undo(self.game, to=hint.winnable_at), "game.winnable")

    async def new(self, argument: str) -> None:
        await self._deal(typed_commands.read_deal(argument, self._screen.language))

    async def seed(self, seed: str) -> None:
        await (self._deal(DealChoice(seed=tidy_seed(seed))) if seed else self.look())

    async def daily(self, argument: str) -> None:
        await self._deal(typed_commands.read_deal(argument, self._screen.language, "daily"))

    async def casual(self) -> None:
        if game := self._client.game:
            await self._act(self._client.open(game.id))
        else:
            await self._deal(DealChoice())

    async def look(self) -> None:
        await self.show()
        self._page = [*map(Text, descriptions.table_in_words(self._screen, self.game))]

    async def stats(self) -> None:
        await self._client.me()
        self._stats = await self._client.stats()
        self._page = descriptions.statistics(self._screen, self._shown_name(), self._stats)

    async def reset(self) -> None:
        async def reset_balance() -> None:
            self._stats = await self._client.reset_vegas_balance()
            self._note("terminal.balanceReset")

        self._confirm("terminal.resetBalance", "terminal.resetBalance.body", reset_balance)

    async def name(self, name: str) -> None:
        await (self._client.rename(name) if name else self._client.me())
        self._note("terminal.renamed" if name else "terminal.yourName", name=self._shown_name())

    def _shown_name(self) -> str:
        player = self._client.player
        return self._screen.text("parts.bot.named", name=player.name) if player.bot else player.name

    async def help(self) -> None:
        rows = typed_commands.help_rows(self._screen.language)
        width = max(len(typed) for typed, _ in rows) + 2
        self._page = [Text(self._screen.text("terminal.rules"))]
        self._page += [Text.assemble((typed.ljust(width), "bold"), means) for typed, means in rows]

    async def quit(self) -> None:
        self.has_quit = True

    async def _play(self, moves: list[TypedMove]) -> None:
        """Checks each move against the rules before sending it, and stops at an illegal one."""
        for typed in moves:
            self._check()
            before = self.game
            move = resolve(typed, before.table())
            rules.play(before.table(), move, before.draw)
            await self._act(self._client.move(before, move))
            self._notes = [Text(descriptions.move_made(self._screen, move, before, self.game))]

    async def _deal(self, choice: DealChoice) -> None:
        draw, seed = choice.draw or self.draw, choice.seed
        if choice.kind == "daily":
            await self._act(self._from_pool(self._client.daily(draw)))
            return
        winnable = choice.kind == "winnable" if choice.kind else self._winnable
        level = choice.level if choice.kind else self._level
        variant: Variant = choice.variant or ("standard" if winnable else self._variant)
        if variant != "standard":
            winnable, level = False, None

        async def deal() -> None:
            if winnable and not seed:
                await self._act(self._from_pool(self._client.new(draw, winnable=True, level=level)))
            else:
                await self._act(self._client.new(draw, seed=seed, variant=variant))
            self.draw, self._winnable, self._level = draw, winnable, level
            self._variant = variant
            if not self._notes:
                self._note("play.said.dealt3" if draw == 3 else "play.said.dealt1")

        await self._confirm_abandon(self._client.game, deal)

    async def _from_pool(self, dealing: Awaitable[GameView]) -> GameView:
        self._awaiting_pool = True
        try:
            return await dealing
        finally:
            self._awaiting_pool = False

    async def _confirm_abandon(self, game: GameView | None, callback: Callback) -> None:
        """Runs `callback`, which abandons `game`, but asks first if that game has been played."""
        if game and game.can_finish:
            # Leaving would record a certain win as a loss.
            finish = self._client.finish
            self._confirm(
                "game.finishFirst", "game.finishFirst.body", lambda: self._act(finish(game))
            )
        elif game and (game.moves or game.undos or game.can_redo):
            self._confirm("game.abandon", "game.abandon.body", callback)
        else:
            await callback()

    async def _ask_solver(self, *, move: bool) -> None:
        async def ask_solver() -> None:
            self._hint = await self._client.hint(self.game, want="move" if move else "verdict")
            self.game = self._hint.game
            self._note_hint(self._hint)

        self._check()
        if not self.game.can_hint:
            raise InputError("game.noHints")
        if not self._client.connected:
            self._suggest(move=move)
        elif self.game.assisted:
            await ask_solver()
        else:
            self._confirm("game.assist", "game.assist.body", ask_solver)

    def _suggest(self, *, move: bool) -> None:
        """A simple hint. It uses only the face-up cards, so the game stays ranked."""
        if not move:
            raise InputError("terminal.serverAway")
        if not self.game.stuck and (
            suggestion := rules.suggest(self.game.table(), self.game.recycles_left)
        ):
            self._note_advice(*suggestion, None)
            self._note("hint.simple")
        else:
            self._note("hint.none")

    def _note_advice(self, move: rules.Move, why: str | None, towards: rules.Move | None) -> None:
        card, _, place = move.partition(">")
        self._marked = (card, place + card[1:] if place == "f" else place)
        self._notes.append(Text(advice_text(self._screen, self.game.table(), move, why, towards)))

    def _note_hint(self, hint: Hint) -> None:
        if hint.move:
            self._note_advice(hint.move, hint.why, hint.towards)
            if hint.peeked:
                self._note("hint.peeked")
        elif hint.verdict == "unwinnable" and hint.winnable_at is not None:
            self._note("game.lostSince", count=hint.game.moves - hint.winnable_at)
            self._note("terminal.goBack")
        elif hint.verdict == "unwinnable":
            self._note("game.neverWinnable" if hint.back == "unwinnable" else "game.unwinnable")
        elif hint.game.variant != "standard":
            self._note("game.unknownWithHouseRules")
        else:
            self._note("game.winnable" if hint.verdict == "winnable" else "game.unknown")

    def _check(self, allowed: bool = True, reason: str = "") -> None:
        """Raises if the table on screen is out of date, the game is over, or not `allowed`."""
        latest = self._client.game
        if latest and latest.id == self.game.id and latest.seq > self.game.seq:
            raise Refusal("stale", "The game has moved on.", game=latest)
        if self.game.status != "playing":
            raise InputError("game.over")
        if not allowed:
            raise rules.IllegalMove(reason)

    async def _act(self, action: Awaitable[GameView], done: str | None = None) -> None:
        self.game = game = await action
        if done:
            self._note(done)
        if game.status != "playing":
            await self._refresh_stats()
        if game.status == "won" and game.boards:
            with contextlib.suppress(Refusal, Unreachable):
                self._left_out = (await self._client.leaderboard(game.draw, limit=0)).me_left_out

    async def _refresh_stats(self) -> None:
        # The move itself succeeded, so show the old counters rather than an error.
        with contextlib.suppress(Refusal, Unreachable):
            self._stats = await self._client.stats()
            # The name shown beside them may have been changed on another device.
            await self._client.me()

    def _confirm(self, question: str, consequence: str, callback: Callback) -> None:
        self._on_confirm = callback
        prompt = " ".join(map(self._screen.text, (question, consequence, "terminal.yesOrNo")))
        self._notes.append(Text(prompt, "bold yellow"))

    async def _decline(self) -> None:
        self._note("terminal.declined")

    def _note(self, key: str, **values: object) -> None:
        self._notes.append(Text(self._screen.text(key, **values)))

    def _note_error(self, error: Explainable) -> None:
        self._notes.append(Text(explain(error, self._screen.language), "bold red"))


def _matches(game: GameView, choice: DealChoice) -> bool:
    return all(
        asked in (None, actual)
        for asked, actual in zip(
            choice, (game.draw, game.kind, game.seed, game.level, game.variant), strict=True
        )
    )


def _same_position(one: GameView, other: GameView) -> bool:
    return (one.id, one.seq) == (other.id, other.seq)
