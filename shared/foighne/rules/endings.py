"""How games end: a way to finish by themselves, or no move left that gets anywhere."""

from foighne.rules.cards import (
    CHILDREN,
    KING,
    PARENTS,
    RANK,
    SUIT,
    SUITS,
    UNKNOWN,
    Card,
    Cards,
    card_at,
)
from foighne.rules.line import Line, recycles_left
from foighne.rules.moves import HOME, TURN, WASTE, Move, carry, move_to, turn
from foighne.rules.table import Column, Table, fits_home, is_won, wanted_by

# Both searches run on the path of a move, so each gives up after this many tables. A search
# that gives up answers no: auto-finish is not offered, and the game is not called stuck.
SEARCH_LIMIT = 400


def can_finish(table: Table, draw: int) -> bool:
    """For a table alone, with no limit on passes. For a game, ask `offers_finish`."""
    return not table.stock and _has_way_home(table, draw, None)


def offers_finish(line: Line) -> bool:
    """Every column is face up, the stock has been used up at least once, and a way home exists."""
    table = line.table
    if not (line.stock_seen and _all_shown(table)):
        return False
    # Columns that were built by the rules always come apart, lowest card first.
    return not (table.stock or table.waste) or _has_way_home(table, line.draw, recycles_left(line))


def way_home(line: Line) -> "list[Move] | None":
    """The moves that auto-finish makes, or None where it is not on offer."""
    return _search_home(line.table, line.draw, recycles_left(line)) if line.stock_seen else None


def _has_way_home(table: Table, draw: int, recycles: "int | None") -> bool:
    if not _all_shown(table):
        return False
    return (draw == 1 and recycles is None) or _search_home(table, draw, recycles) is not None


def finishing_moves(table: Table, draw: int) -> "list[Move] | None":
    """Moves that send every card home, or None where `can_finish` is false."""
    return None if table.stock else _search_home(table, draw, None)


def _search_home(table: Table, draw: int, recycles: "int | None") -> "list[Move] | None":
    if not _all_shown(table):
        return None
    seen: set[tuple[tuple[int, ...], int, int | None]] = set()
    pending: list[tuple[Table, list[Move], int | None]] = [(table, [], recycles)]
    while pending and len(seen) < SEARCH_LIMIT:
        table, moves, recycles = pending.pop()
        table = _clear_columns(table, moves)
        if is_won(table):
            return moves
        key = (table.foundations, len(table.waste), recycles)
        if key in seen:
            continue
        seen.add(key)
        # Playing a waste card changes which others a pass reaches, so each choice is a branch.
        choices = []
        turns: list[Move] = []
        while len(turns) <= 2 * (len(table.stock) + len(table.waste)) // draw + 3:
            top = table.waste[-1:]
            if top and fits_home(table, top[0]):
                played = moves + turns + [move_to(top[0], HOME)]
                choices.append((carry(table, top, WASTE, HOME), played, recycles))
            if recycles is not None and not table.stock:
                if not recycles:
                    break
                recycles -= 1
            table = turn(table, draw)
            turns.append(TURN)
        choices.reverse()
        pending += choices
    return None


def _all_shown(table: Table) -> bool:
    for down, up in table.columns:
        if down or UNKNOWN in up:
            return False
    return not (is_won(table) or UNKNOWN in table.stock or UNKNOWN in table.waste)


def _clear_columns(table: Table, moves: list[Move]) -> Table:
    """Sends home all that the columns can give, lowest first, which never harms a finish."""
    # This runs at every move of an endgame, so it builds one table and not one for each card.
    heights = list(table.foundations)
    piles = [list(column.up) for column in table.columns]
    tops = {pile[-1]: place for place, pile in enumerate(piles) if pile}
    ready = [(RANK[card], place) for card, place in tops.items() if fits_home(table, card)]
    if not ready:
        return table
    while ready:
        rank, place = lowest = min(ready)
        ready.remove(lowest)
        pile = piles[place]
        card = pile.pop()
        moves.append(move_to(card, HOME))
        heights[SUIT[card]] = rank
        if rank < KING and card_at(SUIT[card], rank + 1) in tops:
            ready.append((rank + 1, tops[card_at(SUIT[card], rank + 1)]))
        if pile:
            tops[pile[-1]] = place
            if RANK[pile[-1]] == heights[SUIT[pile[-1]]] + 1:
                ready.append((RANK[pile[-1]], place))
    columns = tuple(Column((), tuple(pile)) for pile in piles)
    return Table(table.stock, table.waste, tuple(heights), columns)


def is_stuck(line: Line) -> bool:
    """No moves are left, and the player has seen all that it takes to know so."""
    return line.stock_seen and no_moves_left(line.table, line.draw, recycles_left(line))


def no_moves_left(table: Table, draw: int, recycles: "int | None" = None) -> bool:
    """No sequence of moves turns up a card, plays from the stock or waste, or gets more home.

    `recycles` is how often the waste may still be turned back, if there is a limit.
    """
    if is_won(table) or UNKNOWN in table.stock or UNKNOWN in table.waste:
        return False
    reachable = set(_reachable(table, draw, recycles != 0))
    if _has_plain_move(table, reachable):
        return False
    home = sum(table.foundations)
    seen = set()
    pending = [table]
    while pending:
        table = pending.pop()
        # The order of the columns makes no difference, so the key sorts them.
        key = tuple(sorted(column.up for column in table.columns))
        if key in seen:
            continue
        seen.add(key)
        moves = _rearrangements(table, reachable, home)
        if moves is None or len(seen) > SEARCH_LIMIT:
            return False
        if len(seen) == 1 and _is_dead_end(table, reachable):
            return True
        pending += [carry(table, run, source, target) for run, source, target in moves]
    return True


def _reachable(table: Table, draw: int, may_recycle: bool) -> list[Card]:
    """The cards that turning alone brings to the top of the waste."""
    talon = list(table.waste + table.stock)
    if draw == 1:
        return talon if may_recycle else list(table.waste[-1:] + table.stock)
    this_pass = talon[len(table.waste) - 1 :: 3] if table.waste else []
    from_the_start = talon[2::3] if may_recycle or not table.waste else []
    return this_pass + from_the_start + talon[-1:]


def _has_plain_move(table: Table, reachable: set[str]) -> bool:
    """A column's top card goes home, or takes a card from the stock. Most tables pass this."""
    for _, up in table.columns:
        if up and (fits_home(table, up[-1]) or not reachable.isdisjoint(CHILDREN[up[-1]])):
            return True
    return False


def _is_dead_end(table: Table, reachable: set[str]) -> bool:
    """No progress is possible even if every card that can be uncovered were uncovered at once.

    This quick test settles most dead ends, where a search would try many pointless rearrangements.
    """
    tops = {column.up[-1] for column in table.columns if column.up}
    gap = not all(column.up for column in table.columns)
    heights = list(table.foundations)

    def has_place(card: Card, under: "Card | None" = None) -> bool:
        if RANK[card] == KING:
            return gap
        return any(parent in tops and parent != under for parent in PARENTS[card])

    known = None
    while known != (len(tops), gap):
        known = (len(tops), gap)
        for suit in range(len(SUITS)):
            while heights[suit] and has_place(card_at(suit, heights[suit])):
                tops.add(card_at(suit, heights[suit]))
                heights[suit] -= 1
        for down, up in table.columns:
            if up and has_place(up[0]):
                if down:
                    return False
                gap = True
            for depth in range(1, len(up)):
                if has_place(up[depth], up[depth - 1]):
                    tops.add(up[depth - 1])
    if any(has_place(card) for card in reachable):
        return False
    return not any(fits_home(table, card) for card in tops | reachable)


def _rearrangements(
    table: Table, reachable: set[str], home: int
) -> "list[tuple[Cards, int, int]] | None":
    """The moves that only rearrange face-up cards, or None if some move does more."""
    wanted: dict[str, tuple[int, ...]] = {}
    for place, column in enumerate(table.columns):
        for card in wanted_by(column):
            if card in reachable:
                return None
            wanted[card] = wanted.get(card, ()) + (place,)
    moves: list[tuple[Cards, int, int]] = []
    for suit in range(len(SUITS)):
        height = table.foundations[suit]
        if height < KING and card_at(suit, height + 1) in reachable:
            return None
        if height:
            top = card_at(suit, height)
            moves += [((top,), HOME, place) for place in wanted.get(top, ())]
    for source, (down, up) in enumerate(table.columns):
        if up and fits_home(table, up[-1]):
            if sum(table.foundations) == home or (down and len(up) == 1):
                return None
            moves.append((up[-1:], source, HOME))
        for depth, card in enumerate(up):
            if card in wanted:
                if down and not depth:
                    return None
                moves += [(up[depth:], source, place) for place in wanted[card]]
    return moves
