"""Depth-first search over the moves that cannot be taken back.

A placed card that goes home can always come straight back, so the search keeps every such card at
home and never branches on it. A move of the search is a *goal* (a card, to go home or onto a
column) and has three parts:

1. *Pull* cards down until the goal has room: from the foundations and, in draw 1, from the talon.
   Only a pair that is short of members is pulled from, and each of its twins is tried.
2. Move the card.
3. *Settle*: send home every placed card that can go.

No win is missed. Follow any winning line of real moves: some position of the search always has
the same dealt cards, no placed card that the real table lacks, and a talon at least as good. When
the real line plays a card, the real table has room for it, so some choice of pulls makes room
with cards of the real table alone, and the same holds again. Each rule in `goals` keeps this true.
"""

from foighne.solver.goals import ROW_SHIFT, TO_HOME, add_goals, shuffle
from foighne.solver.masks import (
    ALL,
    KINGS,
    lowest,
    members,
    next_home,
    number_of,
    outnumbered,
    parents,
    suit_of,
    with_room,
)
from foighne.solver.native import Words, compiled, count, inlined
from foighne.solver.position import (
    BENEATH,
    CODE,
    DEALT,
    TALON,
    TALON_PLACES,
    UP,
    WASTE,
    WEIGHT,
)
from foighne.solver.visited import key_of, visit

WON, LOST, PAUSED, TOO_DEEP = range(4)

# The trail has a row for each position on the way down: its first five words are as in a
# position, and then come the goal and the pulls that led to it.
GOAL, PULLED = 5, 6
ROW = 8
MAX_DEPTH = 512

PENDING_WORDS = MAX_DEPTH * 2 * 64

# What a paused search remembers.
TOP, DEPTH, STATES, DICE = range(4)


@inlined
def aligned(waste: int, size: int) -> int:
    """The size of a waste, or 0 where it reaches just what a fresh pass would."""
    return waste if waste % 3 and waste != size else 0


@inlined
def _waste_after(code: int, place: int) -> int:
    return aligned(count(code & place - 1), count(code & TALON_PLACES) - 1)


@inlined
def _settle(up: int, dealt: int, talon: int) -> int:
    while True:
        placed = up & ~dealt
        ready = placed & next_home(ALL & ~(up | dealt | talon)) & with_room(up, placed)
        if not ready:
            return up
        up ^= lowest(ready)


@compiled
def explore(
    position: Words, draw: int, trail: Words, pending: Words, seen: Words, marks: Words, limit: int
) -> int:
    """Searches on until it is decided, or has seen `limit` positions in all."""
    top, states, dice = marks[TOP], marks[STATES], marks[DICE]
    outcome = LOST
    while top:
        if states >= limit:
            outcome = PAUSED
            break
        top -= 2
        move, pulled = pending[top], pending[top + 1]
        depth, card = move >> ROW_SHIFT, move & ALL
        row = depth * ROW
        up, dealt, talon = trail[row + UP], trail[row + DEALT], trail[row + TALON]
        code, waste = trail[row + CODE], trail[row + WASTE]

        up |= pulled
        if move & TO_HOME:
            placed, after = up & ~dealt, up & ~card
        else:
            placed, after = up & ~dealt | card, up | card
        if count(placed & KINGS) + count(up & dealt) > 7:
            continue
        short = outnumbered(after, parents(placed))
        if short:
            spare = ALL & ~(up | dealt) if draw == 1 else ALL & ~(up | dealt | talon)
            twins = members(lowest(short)) & spare
            while twins:
                twin = lowest(twins)
                twins ^= twin
                # A card leaves its foundation only after all that lie on it there.
                taken = twin if twin & talon else suit_of(twin) & -twin & spare & ~talon
                pending[top], pending[top + 1] = move, pulled | taken
                top += 2
            continue

        played = pulled | card
        if move & TO_HOME and draw == 1:
            played |= suit_of(card) & card - 1
        played &= dealt | talon
        if card & dealt:
            after |= position[BENEATH + number_of(card)]
        elif card & talon and draw == 3:
            waste = _waste_after(code, position[WEIGHT + number_of(card)])
        dealt &= ~played
        talon &= ~played
        while played:
            code -= position[WEIGHT + number_of(lowest(played))]
            played &= played - 1
        up = _settle(after, dealt, talon)
        home = ALL & ~(up | dealt | talon)
        if home != ALL and not visit(seen, key_of(code, home, waste)):
            continue

        states += 1
        depth += 1
        row += ROW
        trail[row + UP], trail[row + DEALT], trail[row + TALON] = up, dealt, talon
        trail[row + CODE], trail[row + WASTE] = code, waste
        trail[row + GOAL], trail[row + PULLED] = move & (ALL | TO_HOME), pulled
        if home == ALL or depth == MAX_DEPTH - 1:
            marks[DEPTH] = depth
            outcome = WON if home == ALL else TOO_DEEP
            break
        first = top
        top = add_goals(position, draw, up, dealt, talon, code, waste, pending, top, depth)
        if dice:
            dice = shuffle(pending, first, top, dice)
    marks[TOP], marks[STATES], marks[DICE] = top, states, dice
    return outcome
