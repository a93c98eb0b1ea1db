"""One sitting at the table: takes each typed line, and says what to show next."""

import contextlib
from collections.abc import Awaitable, Callable

from rich.text import Text

from foighne import rules
from foighne.protocol.players import Stats
from foighne.protocol.views import Draw, GameView
from foighne.saved_json import quote
from foighne.seeds import BadSeed
from foighne_client import Client, Hint, Refusal, Unreachable
from foighne_client.terminal import orders, phrases, telling, troubles
from foighne_client.terminal.language import Phrase
from foighne_client.terminal.orders import DealChoice, Order
from foighne_client.terminal.screen import Screen
from foighne_client.terminal.table import draw_table
from foighne_client.terminal.troubles import Mistyped
from foighne_client.terminal.typed_moves import TypedMove, resolve

Deed = Callable[[], Awaitable[None]]


class Sitting:
    """Each command in `orders.VERBS` is the method of that name."""

    game: GameView

    def __init__(self, client: Client, screen: Screen, server: str, draw: Draw) -> None:
        self.draw = draw
        self.over = False
        self._client = client
        self._screen = screen
        self._server = server
        self._winnable = False
        self._stats: Stats | None = None
        self._notes: list[Text] = []
        self._page: list[Text] = []  # shown in place of the table
        self._marked: tuple[str, ...] = ()
        self._hint: Hint | None = None
        self._awaiting_consent: Deed | None = None

    async def begin(self, choice: DealChoice) -> None:
        """Carries on with the open game, unless it is not what was asked for."""
        self._note(phrases.WELCOME, name=self._client.player.name)
        game = self._client.game
        if game:
            self.game, self._winnable = game, game.kind == "winnable"
        await self._refresh_stats()
        if not (game and _suits(game, choice)):
            await self._deal(choice)

    async def take(self, typed: str) -> None:
        """Does what a line says. Only a player who has been signed out gets an exception."""
        deed, self._awaiting_consent = self._awaiting_consent, None
        table_hidden = self._page or self.game.paused or self.game.status != "playing"
        self._notes, self._page, self._marked = [], [], ()
        try:
            if deed and (consent := orders.read_consent(typed)) is not None:
                await (deed if consent else self._decline)()
            elif not typed.strip():
                await (self.show() if table_hidden else self._play([TypedMove(rules.TURN)]))
            elif isinstance(order := orders.read_line(typed), Order):
                more = [order.more] if orders.VERBS[order.verb].takes_more else []
                await getattr(self, order.verb)(*more)
            else:
                await self._play(order)
        except Refusal as refusal:
            if refusal.code == "unauthorized":
                raise
            self.game = refusal.game or self.game
            self._object(Mistyped(troubles.MOVED_ELSEWHERE) if refusal.code == "stale" else refusal)
        except (Mistyped, rules.IllegalMove, BadSeed) as error:
            self._object(error)
        except Unreachable:
            self._object(Mistyped(troubles.SERVER_AWAY))

    def picture(self) -> list[Text]:
        screen, game = self._screen, self.game
        if self._page:
            return [*self._page, Text(screen.words(phrases.ENTER_FOR_TABLE), "dim")]
        lines = [*telling.heading(screen, game, self._stats), Text()]
        if game.paused and game.status == "playing":
            lines.append(Text(screen.words(phrases.PAUSED), "bold"))
        else:
            lines += [*draw_table(screen, game.table(), game.draw, self._marked), Text()]
        lines += self._notes
        if not self._awaiting_consent:
            lines += telling.prospects(screen, game, self._client.player.name, self._server)
        return lines

    async def undo(self, count: str) -> None:
        if count and not (count.isdecimal() and len(count) < 10 and int(count)):
            raise Mistyped(troubles.NOT_UNDERSTOOD, typed=quote(count))
        self._check(self.game.can_undo, "nothing_to_undo")
        to = max(self.game.moves - int(count), 0) if count else None
        await self._act(self._client.undo(self.game, to=to), phrases.UNDONE)

    async def redo(self) -> None:
        self._check(self.game.can_redo, "nothing_to_redo")
        await self._act(self._client.redo(self.game), phrases.REDONE)

    async def restart(self) -> None:
        self._check(self.game.can_undo, "nothing_to_undo")
        await self._act(self._client.restart(self.game), phrases.RESTARTED)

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
        await self._abandoning(self.game, lambda: self._act(self._client.resign(self.game)))

    async def hint(self) -> None:
        await self._consult(move=True)

    async def verdict(self) -> None:
        await self._consult(move=False)

    async def back(self) -> None:
        self._check()
        hint = self._hint
        if not hint or hint.winnable_at is None or not _same_moment(hint.game, self.game):
            raise Mistyped(troubles.NOWHERE_BACK)
        await self._act(self._client.undo(self.game, to=hint.winnable_at), phrases.WINNABLE)

    async def new(self, more: str) -> None:
        await self._deal(orders.read_deal(more))

    async def seed(self, seed: str) -> None:
        await (self.new(f"seed {seed}") if seed else self.look())

    async def daily(self, more: str) -> None:
        await self.new(f"daily {more}")

    async def casual(self) -> None:
        if game := self._client.game:
            await self._act(self._client.open(game.id))
        else:
            await self._deal(DealChoice())

    async def look(self) -> None:
        await self.show()
        self._page = [*map(Text, telling.table_words(self._screen, self.game))]

    async def stats(self) -> None:
        self._stats = await self._client.stats()
        self._page = telling.statistics(self._screen, self._client.player.name, self._stats)

    async def name(self, name: str) -> None:
        player = await self._client.rename(name) if name else self._client.player
        self._note(phrases.RENAMED if name else phrases.YOUR_NAME, name=player.name)

    async def help(self) -> None:
        in_brief, rows = orders.help_rows(self._screen.language)
        width = max(len(typed) for typed, _ in rows) + 2
        self._page = [Text(in_brief)]
        self._page += [Text.assemble((typed.ljust(width), "bold"), means) for typed, means in rows]

    async def quit(self) -> None:
        self.over = True

    async def _play(self, moves: list[TypedMove]) -> None:
        """Stops at the first move that the rules refuse, which the server is never sent."""
        for typed in moves:
            self._check()
            before = self.game
            move = resolve(typed, before.table())
            rules.play(before.table(), move, before.draw)
            await self._act(self._client.move(before, move))
            self._notes = [Text(telling.move_made(self._screen, move, before, self.game))]

    async def _deal(self, choice: DealChoice) -> None:
        draw, seed = choice.draw or self.draw, choice.seed
        if choice.kind == "daily":
            await self._act(self._client.daily(draw))
            return
        winnable = choice.kind == "winnable" if choice.kind else self._winnable

        async def deal() -> None:
            await self._act(self._client.new(draw, seed=seed, winnable=winnable and not seed))
            self.draw, self._winnable = draw, winnable
            if not self._notes:
                self._note(phrases.DEALT)

        await self._abandoning(self._client.game, deal)

    async def _abandoning(self, game: GameView | None, deed: Deed) -> None:
        if game and (game.moves or game.undos or game.can_redo):
            self._ask(phrases.ASK_ABANDON, deed)
        else:
            await deed()

    async def _consult(self, *, move: bool) -> None:
        async def consult() -> None:
            self._hint = await self._client.hint(self.game, want="move" if move else "verdict")
            self.game = self._hint.game
            self._tell(self._hint)

        self._check()
        if not self.game.can_hint:
            raise Mistyped(troubles.NO_HINTS)
        if self.game.assisted:
            await consult()
        else:
            self._ask(phrases.ASK_ASSIST, consult)

    def _tell(self, hint: Hint) -> None:
        if hint.move:
            card, _, place = hint.move.partition(">")
            self._marked = (card, place + card[1:] if place == "f" else place)
            self._note(phrases.HINT, move=telling.move_words(self._screen, hint.move))
        elif hint.verdict == "unwinnable":
            self._note(phrases.UNWINNABLE)
            if hint.winnable_at is not None:
                self._note(phrases.GO_BACK, moves=hint.winnable_at)
            elif hint.back == "unwinnable":
                self._note(phrases.NEVER_WINNABLE)
        else:
            self._note(phrases.WINNABLE if hint.verdict == "winnable" else phrases.UNDECIDED)

    def _check(self, allowed: bool = True, reason: str = "") -> None:
        """Refuses an action here, unless the table on show is out of date."""
        latest = self._client.game
        if latest and latest.id == self.game.id and latest.seq > self.game.seq:
            raise Refusal("stale", "The game has moved on.", game=latest)
        if self.game.status != "playing":
            raise Refusal("game_over", "The game is over, so nothing more can be done in it.")
        if not allowed:
            raise rules.IllegalMove(reason)

    async def _act(self, action: Awaitable[GameView], done: Phrase | None = None) -> None:
        self.game = game = await action
        if done:
            self._note(done)
        if game.status != "playing":
            await self._refresh_stats()

    async def _refresh_stats(self) -> None:
        # Two counters are not worth an error message over a move that was made.
        with contextlib.suppress(Refusal, Unreachable):
            self._stats = await self._client.stats()

    def _ask(self, question: Phrase, deed: Deed) -> None:
        self._awaiting_consent = deed
        self._notes.append(Text(self._screen.words(question), "bold yellow"))

    async def _decline(self) -> None:
        self._note(phrases.DECLINED)

    def _note(self, phrase: Phrase, **values: object) -> None:
        self._notes.append(Text(self._screen.words(phrase, **values)))

    def _object(self, error: troubles.Explainable | Mistyped) -> None:
        self._notes.append(Text(troubles.explain(error, self._screen.language), "bold red"))


def _suits(game: GameView, choice: DealChoice) -> bool:
    return all(
        asked in (None, actual)
        for asked, actual in zip(choice, (game.draw, game.kind, game.seed), strict=True)
    )


def _same_moment(one: GameView, other: GameView) -> bool:
    return (one.id, one.seq) == (other.id, other.seq)
