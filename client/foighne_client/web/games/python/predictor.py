"""Predicts what the server will make of a player's actions, so that they can be drawn at once.

The page follows the game on a line of its own, whose face-down cards start unknown. Each view from
the server fills in the faces that it shows, and they stay known when turned down again.
"""

# MicroPython has no `zip(strict=)`.
# ruff: noqa: B905

from foighne import rules
from foighne.rules import UNKNOWN, Column, Line, Table
from foighne.rules.cards import KINGS, SUIT, Cards
from foighne.rules.line import Step, Undone
from foighne.rules.variants import recycles_allowed
from foighne_client.web.games.python.actions import GAME_OVER, Json, act, refusal, targets, view_of

# Stands for a move that can be redone, but was undone before this page was watching.
_UNSEEN = Undone(UNKNOWN, None)


class Predictor:
    def __init__(self, view: Json) -> None:
        self._view = view
        # The line at the server's view, and that line with the pending actions made on it.
        self._saved = self._predicted = _line_from(view, None, False)

    def sync(self, view: Json, confirmed: list[Json], pending: list[Json]) -> "Json | None":
        """Moves on to the view that `confirmed` led to, and makes the `pending` actions from there.

        Gives what those change in the view; None if there are none, or they no longer apply.
        """
        steps = view["seq"] - self._view["seq"]
        line: Line | None = None
        if steps == 1:
            line = _after_last(self._saved, view)
        elif steps == len(confirmed):
            line = _after(self._saved, confirmed)
        self._view = view
        self._saved = (line and _fill_faces(line, view)) or _line_from(
            view, self._saved, steps == 1
        )
        line = _after(self._saved, pending)
        self._predicted = line or self._saved
        return self._changes() if pending and line else None

    def predict(self, action: Json) -> "Json | None":
        """Makes one more pending action. None if only the server can tell its outcome."""
        if self._view["status"] != "playing" or rules.is_won(self._predicted.table):
            return GAME_OVER
        try:
            result = _act_if_known(self._predicted, action)
        except ValueError as error:
            # A face that is still on its way may yet make the move legal.
            return None if _awaits_face(self._predicted.table) else refusal(error)
        if result is None or action["type"] == "resign":
            return None
        self._predicted, outcome = result
        outcome["view"] = self._changes()
        return outcome

    def targets(self, card: str) -> list[str]:
        return targets(self._predicted, card) if self._view["status"] == "playing" else []

    def suggest(self) -> "tuple[str, str] | None":
        return rules.suggest(self._predicted.table, rules.recycles_left(self._predicted))

    def safe_move(self) -> "str | None":
        return rules.safe_move(self._predicted.table, self._predicted.draw)

    def _changes(self) -> Json:
        changes = view_of(self._predicted, True)
        changes["stuck"] = False
        line = self._predicted
        if line.variant == "vegas":
            changes["score"] = rules.score(line)
        if UNKNOWN in line.table.stock:
            # Only the server can tell, so its last answer stands and the button does not flicker.
            del changes["can_finish"]
        return changes


def _act_if_known(line: Line, action: Json) -> "tuple[Line, Json] | None":
    """None for an undo or redo that reaches past the moves that the page has seen.

    Also for an auto-finish that needs faces from the stock which a reload has forgotten.
    """
    kind = action["type"]
    if kind == "redo" and line.undone is _UNSEEN:
        return None
    if kind == "finish" and line.stock_seen and UNKNOWN in line.table.stock:
        return None
    after, outcome = act(line, action)
    if kind in ("undo", "restart"):
        to = 0 if kind == "restart" else action.get("to")
        if after.length != (line.length - 1 if to is None else to):
            return None
    return after, outcome


def _after(line: Line, actions: list[Json]) -> "Line | None":
    for action in actions:
        try:
            result = _act_if_known(line, action)
        except ValueError:
            return None
        if result is None:
            return None
        line = result[0]
    return line


def _after_last(line: Line, view: Json) -> "Line | None":
    """The line after the view's last action, whichever tab made it."""
    last = view["last"]
    kind = "move" if last["type"] == "redo" and line.undone is _UNSEEN else last["type"]
    return _after(line, [{"type": kind, "move": last["move"], "to": view["moves"]}])


def _awaits_face(table: Table) -> bool:
    return UNKNOWN in table.waste or any(UNKNOWN in column.up for column in table.columns)


def _fill_faces(line: Line, view: Json) -> "Line | None":
    """The line with the view's faces filled in, or None if the two disagree."""
    ours = line.table
    seen = _table(view, ours.stock, [column.down for column in ours.columns])
    piles = [(ours.stock, seen.stock), (ours.waste, seen.waste)]
    for mine, theirs in zip(ours.columns, seen.columns):
        piles += [(mine.down, theirs.down), (mine.up, theirs.up)]
    if line.length != view["moves"] or ours.foundations != seen.foundations:
        return None
    if not all(known == shown or _could_be(known, shown) for known, shown in piles):
        return None
    undone = (line.undone or _UNSEEN) if view["can_redo"] else None
    return _line_at(view, seen, line.last, undone)


def _line_at(view: Json, table: Table, last: "Step | None", undone: "Undone | None") -> Line:
    # A view that an older page stored has none of the fields for house rules.
    draw, variant = view["draw"], view.get("variant", "standard")
    recycles = (recycles_allowed(variant, draw) or 0) - (view.get("recycles_left") or 0)
    stock_seen = view.get("stock_seen") or not table.stock
    return Line(table, draw, view["moves"], 0, recycles, stock_seen, last, undone, variant)


def _could_be(known: Cards, shown: Cards) -> bool:
    return len(known) == len(shown) and all(a in (b, UNKNOWN) for a, b in zip(known, shown))


def _line_from(view: Json, before: "Line | None", next_action: bool) -> Line:
    """A line that starts at this view, with whatever faces can be carried over from `before`.

    `next_action` says that just one action lies between the two.
    """
    talon: Cards = ()  # the waste, then the stock
    downs: list[Cards] = [()] * 7
    undone = _UNSEEN if view["can_redo"] else None
    if before is not None:
        # An undo may turn a column's first face-up card down again, so remember its face too,
        # unless it is a king that may have been moved there.
        downs = [
            down + up[:1] if down or (up and up[0] not in KINGS) else down
            for down, up in before.table.columns
        ]
        if next_action and undone and view["moves"] == before.length - 1:
            talon = before.table.waste + before.table.stock
            undone = Undone(view["last"]["move"], before.undone) if view["last"]["move"] else undone
    # A known seed gives every face. A `pysol:` deal is beyond the rules package.
    if view["seed"] and ":" not in view["seed"]:
        dealt = rules.deal(view["seed"])
        downs = [column.down for column in dealt.columns]
        talon = _unplayed(dealt.stock, _table(view, (), downs))
    return _line_at(view, _table(view, talon, downs), None, undone)


def _unplayed(cards: Cards, table: Table) -> Cards:
    built = [card for column in table.columns for card in column.up]
    return tuple(
        card
        for card in cards
        if card not in built and rules.rank_of(card) > table.foundations[SUIT[card]]
    )


def _table(view: Json, talon: Cards, downs: list[Cards]) -> Table:
    """The view's table, its stock the end of `talon` and its face-down cards from `downs`."""
    blanks = (UNKNOWN,) * 24
    talon = blanks + talon
    return Table(
        talon[len(talon) - view["stock"] :],
        tuple(view["waste"]),
        tuple(view["foundations"][suit] for suit in rules.SUITS),
        tuple(
            Column((down + blanks)[: column["down"]], tuple(column["up"]))
            for down, column in zip(downs, view["columns"])
        ),
    )
