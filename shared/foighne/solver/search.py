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
from foighne.solver.position import BENEATH, CODE, DEALT, TALON, UP, WASTE, WEIGHT
from foighne.solver.visited import key_of, visit

WON, LOST, PAUSED, TOO_DEEP = range(4)

# The path has a row for each position on the way down: its first five words are as in a
# position, and then come the goal and the pulls that led to it.
GOAL, PULLED = 5, 6
ROW = 8
MAX_DEPTH = 512

PENDING_WORDS = MAX_DEPTH * 2 * 64

# The words of `saved`, from which a paused search resumes. TOP is the size of `pending`.
TOP, DEPTH, STATES, RNG = range(4)


@inlined
def aligned(waste: int, size: int) -> int:
    """The size of a waste, or 0 if turning on from it reaches the same cards as a fresh pass."""
    return waste if waste % 3 and waste != size else 0


@inlined
def settle(up: int, dealt: int, talon: int) -> int:
    """The face-up cards that remain once every placed card that can go home has gone."""
    while True:
        placed = up & ~dealt
        ready = placed & next_home(ALL & ~(up | dealt | talon)) & with_room(up, placed)
        if not ready:
            return up
        up ^= lowest(ready)


@inlined
def make_room(
    draw: int, up: int, dealt: int, talon: int, move: int, pulled: int, pending: Words, top: int
) -> tuple[int, bool]:
    """The new `top`, and whether these pulls are enough. If not, adds each way to pull more."""
    card, up = move & ALL, up | pulled
    placed, after = (up & ~dealt, up & ~card) if move & TO_HOME else (up & ~dealt | card, up | card)
    if count(placed & KINGS) + count(up & dealt) > 7:
        return top, False
    lacking = outnumbered(after, parents(placed))
    spare = ALL & ~(up | dealt) if draw == 1 else ALL & ~(up | dealt | talon)
    twins = members(lowest(lacking)) & spare
    while twins:
        twin = lowest(twins)
        twins ^= twin
        # A card leaves its foundation only after all that lie on it there.
        taken = twin if twin & talon else suit_of(twin) & -twin & spare & ~talon
        pending[top], pending[top + 1] = move, pulled | taken
        top += 2
    return top, not lacking


@inlined
def play_goal(
    position: Words, draw: int, path: Words, row: int, move: int, pulled: int
) -> tuple[int, int, int, int, int]:
    """The first five words of the position that a goal leads to from a row of the path."""
    up, dealt, talon = path[row + UP] | pulled, path[row + DEALT], path[row + TALON]
    card, code, waste = move & ALL, path[row + CODE], path[row + WASTE]
    up = up & ~card if move & TO_HOME else up | card
    played = pulled | card
    if move & TO_HOME and draw == 1:
        played |= suit_of(card) & card - 1
    played &= dealt | talon
    if card & dealt:
        up |= position[BENEATH + number_of(card)]
    elif card & talon and draw == 3:
        before = count(code & position[WEIGHT + number_of(card)] - 1)
        waste = aligned(before, count(talon) - 1)
    dealt, talon = dealt & ~played, talon & ~played
    while played:
        code -= position[WEIGHT + number_of(lowest(played))]
        played &= played - 1
    return settle(up, dealt, talon), dealt, talon, code, waste


@compiled
def explore(
    position: Words, draw: int, path: Words, pending: Words, seen: Words, saved: Words, limit: int
) -> int:
    """Searches until the position is decided, or it has seen `limit` positions in all."""
    top, states, rng = saved[TOP], saved[STATES], saved[RNG]
    outcome = LOST
    while top:
        if states >= limit:
            outcome = PAUSED
            break
        top -= 2
        move, pulled = pending[top], pending[top + 1]
        depth = move >> ROW_SHIFT
        row = depth * ROW
        up, dealt, talon = path[row + UP], path[row + DEALT], path[row + TALON]
        top, ready = make_room(draw, up, dealt, talon, move, pulled, pending, top)
        if not ready:
            continue
        up, dealt, talon, code, waste = play_goal(position, draw, path, row, move, pulled)
        home = ALL & ~(up | dealt | talon)
        if home != ALL and not visit(seen, key_of(code, home, waste)):
            continue

        states += 1
        depth += 1
        row += ROW
        path[row + UP], path[row + DEALT], path[row + TALON] = up, dealt, talon
        path[row + CODE], path[row + WASTE] = code, waste
        path[row + GOAL], path[row + PULLED] = move & (ALL | TO_HOME), pulled
        if home == ALL or depth == MAX_DEPTH - 1:
            saved[DEPTH] = depth
            outcome = WON if home == ALL else TOO_DEEP
            break
        first = top
        top = add_goals(position, draw, up, dealt, talon, code, waste, pending, top, depth)
        if rng:
            rng = shuffle(pending, first, top, rng)
    saved[TOP], saved[STATES], saved[RNG] = top, states, rng
    return outcome
