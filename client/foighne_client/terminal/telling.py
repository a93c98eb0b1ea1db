"""The game in words: cards, moves, counters, endings and statistics."""

from rich.text import Text

from foighne import rules
from foighne.protocol.players import ModeStats, Stats
from foighne.protocol.views import GameView
from foighne_client.terminal import phrases
from foighne_client.terminal.language import Phrase, printable
from foighne_client.terminal.screen import Screen

NO_FIGURE = "-"


def card_name(screen: Screen, card: rules.Card) -> str:
    if card not in rules.DECK:
        return rules.UNKNOWN
    rank = screen.words(phrases.RANKS).split()[rules.rank_of(card) - 1]
    return f"{rank}, {screen.words(phrases.SUITS).split()[rules.SUITS.index(card[1])]}"


def move_words(screen: Screen, move: rules.Move) -> str:
    if move == rules.TURN:
        return screen.words(phrases.TURN_STOCK)
    card, _, place = move.partition(">")
    phrase = phrases.TO_FOUNDATION if place == "f" else phrases.TO_COLUMN
    return screen.words(phrase, card=card_name(screen, card) + ",", column=place)


def move_made(screen: Screen, move: rules.Move, before: GameView, after: GameView) -> str:
    """Where the card went, and what that brought to light."""
    told = [] if move == rules.TURN else [move_words(screen, move)]
    for old, new in zip(before.columns, after.columns, strict=True):
        if new.down < old.down:
            told.append(screen.words(phrases.TURNED_UP, card=card_name(screen, new.up[0])))
    if after.waste and after.waste != before.waste:
        told.append(screen.words(phrases.ON_WASTE, card=card_name(screen, after.waste[-1])))
    return " ".join(told) or screen.words(phrases.RECYCLED)


def clock(milliseconds: int | None) -> str:
    if milliseconds is None:
        return NO_FIGURE
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def counters(screen: Screen, figures: dict[Phrase, object]) -> Text:
    return Text("   ").join(
        Text.assemble((screen.words(label) + " ", "dim"), (str(figure), "bold"))
        for label, figure in figures.items()
    )


def heading(screen: Screen, game: GameView, stats: Stats | None) -> list[Text]:
    about = [phrases.DRAWS.get(game.draw), phrases.KINDS.get(game.kind)]
    about.append(phrases.ASSISTED if game.assisted else None)
    title = ", ".join(screen.words(part, seed=game.seed, day=game.day) for part in about if part)
    figures: dict[Phrase, object] = {
        phrases.MOVES: game.moves,
        phrases.TIME: clock(game.elapsed_ms),
        phrases.SCORE: game.score,
    }
    if stats:
        mode = stats.draw3 if game.draw == 3 else stats.draw1
        figures |= {phrases.BEST_TIME: clock(mode.best_ms), phrases.GAMES_WON: mode.won}
    return [
        Text.assemble((" Foighne", "bold green"), "  ", title),
        Text.assemble(" ", counters(screen, figures)),
    ]


def prospects(screen: Screen, game: GameView, name: str, server: str) -> list[Text]:
    """What the player should know of where the game stands, if anything."""
    if game.status == "playing":
        phrase = phrases.CAN_FINISH if game.can_finish else phrases.STUCK if game.stuck else None
        return [Text(screen.words(phrase), "bold")] if phrase else []
    won = game.status == "won"
    told = []
    if won and game.ranked:
        told.append(screen.words(phrases.RANKED_WIN, time=clock(game.ranked_ms)))
        told.append(screen.words(phrases.YOUR_NAME, name=name))
    elif won:
        why = phrases.UNRANKED_BECAUSE.get(game.unranked_because or "", phrases.UNRANKED_WIN)
        told.append(screen.words(why))
    if game.seed:
        told.append(screen.words(phrases.SEED, seed=game.seed))
    if game.seed and game.moves:
        told.append(screen.words(phrases.REPLAY_AT, link=f"{server}/replay/{game.id}"))
    told.append(screen.words(phrases.PLAY_AGAIN))
    end = Text(screen.words(phrases.WON), "bold green") if won else screen.words(phrases.CLOSED)
    return [Text.assemble(end), *map(Text, told)]


def table_words(screen: Screen, game: GameView) -> list[str]:
    """A line to a pile, for a screen reader."""

    def pile(name: str, down: int, cards: tuple[str, ...]) -> str:
        parts = [screen.words(phrases.FACE_DOWN, count=down)] if down else []
        parts += [card_name(screen, card) for card in cards]
        held = "; ".join(parts) or screen.words(phrases.EMPTY)
        return f"{name.capitalize()}: {held}."

    homes = tuple(
        rules.RANKS[height - 1] + suit for suit, height in game.foundations.items() if height
    )
    return [
        pile(screen.words(phrases.STOCK), game.stock, ()),
        pile(screen.words(phrases.WASTE), 0, game.waste[-game.draw :]),
        pile(screen.words(phrases.FOUNDATIONS), 0, homes),
        *(
            pile(screen.words(phrases.COLUMN, column=number), column.down, column.up)
            for number, column in enumerate(game.columns, 1)
        ),
        screen.words(phrases.SEED, seed=game.seed)
        if game.seed
        else screen.words(phrases.SECRET_SEED, digest=game.seed_sha256),
    ]


def statistics(screen: Screen, name: str, stats: Stats) -> list[Text]:
    def figures(mode: ModeStats) -> dict[Phrase, object]:
        return {
            phrases.GAMES_PLAYED: mode.played,
            phrases.GAMES_WON: f"{mode.won} ({mode.won / mode.played:.0%})" if mode.won else 0,
            phrases.BEST_TIME: clock(mode.best_ms),
            phrases.FEWEST_MOVES: mode.fewest_moves or NO_FIGURE,
            phrases.STREAK: mode.streak,
            phrases.BEST_STREAK: mode.best_streak,
        }

    one, three = figures(stats.draw1), figures(stats.draw3)
    width = max(len(screen.words(label)) for label in one)
    heads = "".join(f"{screen.words(draw):>20}" for draw in phrases.DRAWS.values())
    return [
        Text(printable(name), "bold"),
        Text(" " * width + heads, "dim"),
        *(
            Text(f"{screen.words(label):{width}}{one[label]!s:>20}{three[label]!s:>20}")
            for label in one
        ),
    ]
