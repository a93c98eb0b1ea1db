"""What a player may see of a game. Nothing else puts an open game on the wire."""

from foighne import rules
from foighne.protocol.views import GameView, visible
from foighne_server.play.clock import Moment
from foighne_server.play.games.game import Game, playing_ms, ranked_ms
from foighne_server.play.games.ranking import (
    board_kinds,
    is_overdue,
    off_boards_because,
    score_of,
    unranked_because,
)
from foighne_server.play.games.summary import Summary


def is_shared_secret(game: Game | Summary) -> bool:
    """Whether others may still compete on this deal, so that its seed and hints are withheld."""
    return game.kind in ("daily", "race") and not game.revealed


def allows_hints(game: Game) -> bool:
    return game.kind != "duel" and not is_shared_secret(game)


def is_secret(game: Game | Summary) -> bool:
    """Whether the seed must still be hidden from the game's own player."""
    if game.kind in ("random", "winnable", "duel"):
        return game.status == "playing"
    return is_shared_secret(game)


def view(game: Game, now: Moment) -> GameView:
    line = game.line
    playing = game.status == "playing"
    elapsed = playing_ms(game, now)
    overdue = is_overdue(game, now.wall)
    unranked = unranked_because(game, overdue)
    return GameView(
        *visible(line.table),
        id=game.id,
        seq=game.seq,
        draw=game.draw,
        kind=game.kind,
        status=game.status,
        ranked=unranked is None,
        unranked_because=unranked,
        seed=None if is_secret(game) else game.seed,
        seed_sha256=game.seed_sha256,
        last=game.last,
        moves=line.length,
        undos=game.undos,
        score=score_of(game),
        elapsed_ms=elapsed,
        ranked_ms=max(ranked_ms(game, now), elapsed),
        clock_running=game.running_since is not None,
        paused=game.paused,
        can_undo=playing and line.last is not None,
        can_redo=playing and line.undone is not None,
        can_finish=playing and rules.offers_finish(line),
        can_hint=playing and allows_hints(game),
        assisted=game.assisted,
        held=game.held,
        stuck=playing and rules.is_stuck(line),
        day=game.day,
        race=game.race,
        level=game.level,
        variant=game.variant,
        recycles_left=rules.recycles_left(line),
        stock_seen=line.stock_seen,
        boards=board_kinds(game, overdue),
        off_boards_because=off_boards_because(game, overdue),
        repeat=game.repeat,
    )
