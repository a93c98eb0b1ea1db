"""The game in words: cards, moves, counters, endings and statistics."""

from rich.text import Text

from foighne import rules
from foighne.protocol.players import ModeStats, Stats
from foighne.protocol.views import GameView
from foighne_client.terminal.language import has_text, printable
from foighne_client.terminal.screen import Screen

NO_VALUE = "-"
GAP = "   "


def card_name(screen: Screen, card: rules.Card) -> str:
    if card not in rules.DECK:
        return rules.UNKNOWN
    return screen.text(f"table.{card[0]}") + ", " + screen.text(f"table.suit.{card[1]}")


def move_name(screen: Screen, move: rules.Move) -> str:
    if move == rules.TURN:
        return screen.text("table.turn")
    card, _, place = move.partition(">")
    key = "table.toHome" if place == "f" else "table.toColumn"
    return screen.text(key, card=card_name(screen, card) + ",", column=place)


def draw_name(screen: Screen, draw: int) -> str:
    return screen.text("shell.draw3" if draw == 3 else "shell.draw1")


def move_made(screen: Screen, move: rules.Move, before: GameView, after: GameView) -> str:
    """Where the card went, and which cards that uncovered."""
    parts = [] if move == rules.TURN else [move_name(screen, move) + "."]
    for old, new in zip(before.columns, after.columns, strict=True):
        if new.down < old.down:
            parts.append(screen.text("replay.shows", card=card_name(screen, new.up[0])))
    if after.waste and after.waste != before.waste:
        parts.append(screen.text("play.said.waste", card=card_name(screen, after.waste[-1]) + ","))
    return " ".join(parts) or screen.text("play.said.recycled")


def clock(milliseconds: int | None) -> str:
    if milliseconds is None:
        return NO_VALUE
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def counters(screen: Screen, values: dict[str, object]) -> Text:
    """`values` is keyed by the text that labels each one."""
    return Text(GAP).join(
        Text.assemble((screen.text(label) + " ", "dim"), (str(value), "bold"))
        for label, value in values.items()
    )


def house_rules(screen: Screen, variant: str, recycles_left: int | None) -> list[str]:
    """The name of the rules and the passes left; nothing for the standard ones."""
    if recycles_left is None:
        return []
    return [
        screen.text(f"play.variant.{variant}"),
        screen.text("table.passes", passes=recycles_left),
    ]


def heading(screen: Screen, game: GameView, stats: Stats | None) -> list[Text]:
    title = [draw_name(screen, game.draw)]
    if game.kind == "seeded":
        title.append(screen.text("terminal.seed", seed=game.seed))
    elif game.kind in ("winnable", "daily"):
        title.append(screen.text(f"game.kind.{game.kind}"))
    if game.level:
        title.append(screen.text(f"level.{game.level}"))
    title += house_rules(screen, game.variant, game.recycles_left)
    if game.day:
        title.append(printable(str(game.day)))
    if game.assisted:
        title.append(screen.text("terminal.assisted"))
    values: dict[str, object] = {
        "play.moves": game.moves,
        "play.time": clock(game.elapsed_ms),
        "play.score": game.score,
    }
    if stats:
        if game.variant == "vegas":
            values["play.balance"] = stats.vegas_balance
        figures = stats.variants.get(game.variant, stats)
        mode = figures.draw3 if game.draw == 3 else figures.draw1
        values |= {"play.best": clock(mode.best_ms), "play.won": mode.won}
    return [
        Text.assemble((" Foighne", "bold green"), GAP, GAP.join(title)),
        Text.assemble(" ", counters(screen, values)),
    ]


def status(
    screen: Screen, game: GameView, name: str, left_out: str | None, server: str
) -> list[Text]:
    """The lines under the table when the game can be auto-finished, is stuck or is over.

    `left_out` is a board's `me_left_out`.
    """
    if game.status == "playing":
        if game.can_finish:
            return [Text(screen.text("terminal.canFinish"), "bold")]
        stuck = screen.text("game.stuck") + " " + screen.text("terminal.whenStuck")
        return [Text(stuck, "bold")] if game.stuck else []
    ending, lines = Text(screen.text("game.over")), []
    if game.status == "won":
        cheer = screen.text("game.congratulations") + " " + screen.text("game.won")
        ending = Text(cheer, "bold green")
        if game.ranked:
            lines.append(screen.text("game.rankedTime", time=clock(game.ranked_ms)))
        else:
            why = f"game.unranked.{game.off_boards_because or game.unranked_because}"
            lines.append(screen.text(why if has_text(why) else "game.unranked"))
        if left_out and game.boards:
            lines.append(screen.text(f"game.{left_out}"))
        elif game.ranked:
            lines.append(screen.text("terminal.yourName", name=name))
        if game.repeat:
            lines.append(screen.text("game.repeated"))
    if game.seed:
        lines.append(screen.text("terminal.seed", seed=game.seed))
    if game.seed and game.moves:
        lines.append(screen.text("terminal.replayAt", link=f"{server}/replay/{game.id}"))
    return [ending, *map(Text, lines), Text(screen.text("terminal.playAgain"))]


def table_in_words(screen: Screen, game: GameView) -> list[str]:
    """One line for each pile, for a screen reader."""

    def pile(name: str, down: int, cards: tuple[str, ...]) -> str:
        parts = [screen.text("terminal.faceDown", number=down)] if down else []
        parts += [card_name(screen, card) for card in cards]
        contents = "; ".join(parts) or screen.text("table.empty")
        return f"{name.capitalize()}: {contents}."

    foundations = tuple(
        rules.RANKS[height - 1] + suit for suit, height in game.foundations.items() if height
    )
    return [
        pile(screen.text("table.stock"), game.stock, ()),
        pile(screen.text("table.waste"), 0, game.waste[-game.draw :]),
        pile(screen.text("terminal.foundations"), 0, foundations),
        *(
            pile(screen.text("table.column", column=number), column.down, column.up)
            for number, column in enumerate(game.columns, 1)
        ),
        screen.text("terminal.seed", seed=game.seed)
        if game.seed
        else screen.text("terminal.secretSeed", digest=game.seed_sha256),
    ]


def statistics(screen: Screen, name: str, stats: Stats) -> list[Text]:
    def values(mode: ModeStats) -> dict[str, object]:
        return {
            "parts.played": mode.played,
            "play.won": f"{mode.won} ({mode.won / mode.played:.0%})" if mode.won else 0,
            "play.best": clock(mode.best_ms),
            "stats.fewest": mode.fewest_moves or NO_VALUE,
            "stats.streak": mode.streak,
            "stats.bestStreak": mode.best_streak,
        }

    one, three = values(stats.draw1), values(stats.draw3)
    groups = {f"level.{level}": at for level, at in stats.levels.items()}
    groups |= {f"play.variant.{variant}": at for variant, at in stats.variants.items()}
    for label, at in groups.items():
        if at.draw1.played or at.draw3.played:
            for column, mode in (one, at.draw1), (three, at.draw3):
                tally = screen.text("terminal.wonOf", won=mode.won, played=mode.played)
                column[label] = tally
    width = max(len(screen.text(label)) for label in one)
    headings = "".join(f"{draw_name(screen, draw):>20}" for draw in (1, 3))
    return [
        Text(printable(name), "bold"),
        Text(" " * width + headings, "dim"),
        *(
            Text(f"{screen.text(label):{width}}{one[label]!s:>20}{three[label]!s:>20}")
            for label in one
        ),
    ]
