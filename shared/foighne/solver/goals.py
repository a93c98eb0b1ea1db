"""Which moves the search tries from a position, in what order, and why it may skip the rest."""

from foighne.solver.masks import (
    ALL,
    CLUBS,
    KINGS,
    children,
    either_twin,
    in_reach,
    lowest,
    members,
    next_home,
    number_of,
    safe_home,
    with_room,
)
from foighne.solver.native import Words, count, inlined, next_random
from foighne.solver.position import BOTTOMS, TALON_PLACES, WEIGHT

# `pending` is the stack of moves still to try. Each is two words: its goal, with the depth that it
# starts from in the high bits, and the cards pulled down for it so far.
# A goal is a card, with this bit if the card is to go home.
TO_HOME = 1 << 52
ROW_SHIFT = 53


@inlined
def add_goals(
    position: Words,
    draw: int,
    up: int,
    dealt: int,
    talon: int,
    code: int,
    waste: int,
    pending: Words,
    top: int,
    depth: int,
) -> int:
    """Adds the goals worth trying from a position, the most promising last."""
    to_column = depth << ROW_SHIFT
    to_home = to_column | TO_HOME
    home = ALL & ~(up | dealt | talon)
    room = with_room(up, up & ~dealt)
    ready, safe = next_home(home), safe_home(home)

    # A safe card goes home, and nothing else is tried. From the talon that holds in draw 1, where
    # taking a card changes nothing for the others.
    forced = safe & (up & room | (talon if draw == 1 else 0))
    if forced:
        return _add(pending, top, to_home, lowest(forced))

    empty = 7 - count(up & (dealt | KINGS))
    fits = children(room) | (KINGS if empty else 0)
    spare = home | talon if draw == 1 else home
    may_fit = fits | children(members(either_twin(spare)))

    if draw == 1:
        # The talon is the best place for a card, as it can be had at any time. So it stays there
        # until it is pulled, or a card from the columns is to follow it home.
        reached, drawn, going_home = talon, 0, 0
        for suit in range(4):
            going_home |= lowest((up | dealt) & CLUBS << suit) & up
    else:
        reached, going_home = 0, ready & up
        size = count(code & TALON_PLACES)
        places = in_reach(waste, size)
        wanted = talon & (ready | may_fit | KINGS)
        while wanted:
            card = lowest(wanted)
            wanted ^= card
            place = count(code & position[WEIGHT + number_of(card)] - 1)
            reached |= card & -(places >> place & 1)
            # Taking any card but the last changes which others turning reaches. Taking the last
            # resets the waste to 0, so it is forced only when the waste is 0 already.
            if card & safe and place == size - 1 and not waste:
                return _add(pending, top, to_home, card)
        drawn = reached

    # A card that can go home as it is never goes onto a column, as it can be pulled there later.
    movable = up & dealt & may_fit & ~(ready & room)
    # Emptying a column can wait until a king needs it, and a king gains nothing by it.
    bottoms = position[BOTTOMS]
    kings_waiting = count(KINGS & (home | reached | up & dealt & ~bottoms))
    movable &= ~bottoms | (~KINGS if kings_waiting > empty else 0)
    # A card with no room to leave needs its twin pulled down to take its child.
    going_home &= room | members(either_twin(spare))

    top = _add(pending, top, to_home, going_home & ~room)
    top = _add(pending, top, to_column, drawn & may_fit & ~fits & ~ready)
    top = _add(pending, top, to_column, movable & bottoms)
    top = _add(pending, top, to_home, drawn & ready)
    top = _add(pending, top, to_column, drawn & fits & ~ready)
    top = _add(pending, top, to_home, going_home & room)
    top = _add(pending, top, to_column, movable & ~bottoms & ~fits)
    return _add(pending, top, to_column, movable & ~bottoms & fits)


@inlined
def _add(pending: Words, top: int, move: int, cards: int) -> int:
    """Adds a goal for each card, so that the lowest is tried first."""
    end = slot = top + 2 * count(cards)
    while cards:
        slot -= 2
        pending[slot], pending[slot + 1] = move | lowest(cards), 0
        cards &= cards - 1
    return end


@inlined
def shuffle(pending: Words, first: int, top: int, rng: int) -> int:
    for slot in range(first + 2, top, 2):
        rng = next_random(rng)
        if rng & 1:
            other = first + 2 * ((rng >> 1) % ((slot - first) // 2 + 1))
            pending[slot], pending[other] = pending[other], pending[slot]
    return rng
