"""Best-first search over the moves that need no face-down card, guided by the network.

It plays the solver's goals, and stops each line where a card would turn face up.
"""

from foighne.coach.features import UNDER, list_patterns
from foighne.coach.network import predict
from foighne.solver.goals import add_goals
from foighne.solver.masks import ALL, KINGS, number_of
from foighne.solver.native import Floats, Words, compiled, inlined
from foighne.solver.position import BOTTOMS, CODE, DEALT, TALON, UP, WASTE
from foighne.solver.search import GOAL, PULLED, make_room, play_goal, settle

# The tree has a row for each node, which starts as a row of the solver's path does. TURNING is 0,
# or the size of the column whose top card is about to turn face up.
PARENT, TURNING, STATUS = 7, 8, 9
NODE = 10
# A LEAF turns up a card or wins. A REPEAT has been reached by another line as well.
OPEN, LEAF, EXPANDED, REPEAT = range(4)
MOST_NODES = 1024
# A position has at most 52 goals, and each has at most 26 pulls with an alternative.
GOAL_WORDS = 512


@inlined
def turn_up(board: Words, card: int, turning: int) -> None:
    """Shows the top card of a column of `turning` face-down cards."""
    board[UNDER + number_of(card)] = turning - 1
    board[BOTTOMS] = board[BOTTOMS] | card if turning == 1 else board[BOTTOMS] & ~card
    if turning == 1 and card & KINGS:
        board[DEALT] &= ~card
    board[UP] = settle(board[UP] | card, board[DEALT], board[TALON])


@compiled
def patterns_at(board: Words, draw: int, tree: Words, node: int, rows: Words) -> int:
    row = node * NODE
    state = (
        tree[row + UP],
        tree[row + DEALT],
        tree[row + TALON],
        tree[row + CODE],
        tree[row + WASTE],
    )
    return list_patterns(board, draw, state, tree[row + TURNING], rows)


@inlined
def _find(tree: Words, size: int, up: int, dealt: int, talon: int, waste: int) -> int:
    """The node with this position, or `size` if there is none."""
    for row in range(0, size * NODE, NODE):
        if tree[row + UP] == up and tree[row + TALON] == talon:  # noqa: SIM102
            if tree[row + DEALT] == dealt and tree[row + WASTE] == waste:
                return row // NODE
    return size


@inlined
def best_node(tree: Words, values: Floats, size: int, status: int) -> int:
    """The most promising node with this status, or -1. The deepest wins a tie."""
    best, highest = -1, -1.0
    for node in range(size):
        if tree[node * NODE + STATUS] == status and values[node] >= highest:
            best, highest = node, float(values[node])
    return best


@compiled
def grow_tree(
    board: Words,
    draw: int,
    weights: Floats,
    tree: Words,
    values: Floats,
    pending: Words,
    rows: Words,
    units: Floats,
    least: int,
    most: int,
) -> int:
    """Expands nodes until there are `least` and a leaf is the best of them, or there are `most`.

    Returns how many there are. The root's PARENT is left holding the best node that was not
    expanded, which is -1 if every line is a dead end.
    """
    for word in range(GOAL):
        tree[word] = board[word]
    won = not board[UP] | board[DEALT] | board[TALON]
    tree[TURNING], tree[STATUS], values[0] = 0, LEAF if won else OPEN, 1
    size, leaf = 1, 0 if won else -1
    while True:
        node = best_node(tree, values, size, OPEN)
        leaf_is_best = leaf >= 0 and (node < 0 or values[leaf] >= values[node])
        if node < 0 or size >= most or (size >= least and leaf_is_best):
            tree[PARENT] = leaf if leaf_is_best else node
            return size
        row = node * NODE
        tree[row + STATUS] = EXPANDED
        up, dealt, talon = tree[row + UP], tree[row + DEALT], tree[row + TALON]
        top = add_goals(
            board, draw, up, dealt, talon, tree[row + CODE], tree[row + WASTE], pending, 0, 0
        )
        while top and size < MOST_NODES:
            move, pulled = pending[top - 2], pending[top - 1]
            top, ready = make_room(draw, up, dealt, talon, move, pulled, pending, top - 2)
            if not ready:
                continue
            after = play_goal(board, draw, tree, row, move, pulled)
            same = _find(tree, size, after[UP], after[DEALT], after[TALON], after[WASTE])
            # Twins can change places and back again, which must not count as a way forward.
            if same < size and after[DEALT] == dealt and after[TALON] == talon:
                continue
            child = size * NODE
            for word in range(GOAL):
                tree[child + word] = after[word]
            turning = board[UNDER + number_of(move & ALL)] if move & dealt else 0
            tree[child + GOAL], tree[child + PULLED] = move, pulled
            tree[child + PARENT], tree[child + TURNING] = node, turning
            if same < size:
                tree[child + STATUS], values[size] = REPEAT, values[same]
            elif not after[UP] | after[DEALT] | after[TALON]:
                tree[child + STATUS], values[size], leaf = LEAF, 1, size
            else:
                values[size] = predict(
                    weights, rows, patterns_at(board, draw, tree, size, rows), units
                )
                tree[child + STATUS] = LEAF if turning else OPEN
                if turning and (leaf < 0 or values[size] > values[leaf]):
                    leaf = size
            size += 1
