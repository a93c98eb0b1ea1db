"""What the network is told about a position: one row of its weights for each pattern on the table.

No pattern names a suit or a column, so what is learnt about one holds for all. Changing anything
here means training the weights again.
"""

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
    parents,
    with_room,
)
from foighne.solver.native import Words, count, inlined
from foighne.solver.position import BOTTOMS, WEIGHT

# A board is a solver's position whose face-down cards lie nowhere in particular. After it come
# the number of face-down cards under each dealt card, the talon's cards in order, and work space.
UNDER = WEIGHT + 52
ORDER = UNDER + 52
_KIND = ORDER + 24
BOARD_WORDS = _KIND + 52

# Where a card is. In a column it is _HIDDEN, _PLACED, dealt at the _BOTTOM, or dealt and
# _COVERING hidden cards. In the talon, turning has it _REACHED or leaves it _BURIED.
_HIDDEN, _PLACED, _BOTTOM, _REACHED, _BURIED, _COVERING, _HOME = range(7)

# The first row of each family of patterns. A family's size is the product of its digits' ranges.
_FAMILY = 0
_RANK = _FAMILY + 6 * 7 * 32 * 2
_SUIT = _RANK + 11 * 13 * 4 * 3
_TALON_PLAY = _SUIT + 11 * 4 * 3 * 3 * 3 * 2
_TALON_RANK = _TALON_PLAY + 3 * 2 * 4 * 3 * 2 * 3
_TALON_COVER = _TALON_RANK + 24 * 13
_STAGE = _TALON_COVER + 3 * 4 * 4 * 4 * 3
_TALON_SIZE = _STAGE + 22 * 7
_KINGS = _TALON_SIZE + 25 * 2
_MOBILITY = _KINGS + 3 * 5 * 5 * 4
ROWS = _MOBILITY + 6 * 4 * 4 * 2
MOST_PATTERNS = 3 * 52 + 3 * 24 + 4


@inlined
def _fitting_after(fits: int, spare: int) -> int:
    """The cards that would fit a column if any spare cards that fit were put there first."""
    while True:
        more = fits | children(members(either_twin(fits & spare)))
        if more == fits:
            return fits
        fits = more


@inlined
def _parents_of(cards: int) -> int:
    return members(either_twin(parents(cards)))


@inlined
def _digit(low: int, high: int, number: int) -> int:
    """A card's value from 0 to 3, whose two bits are kept in two sets of cards."""
    return (low >> number & 1) + 2 * (high >> number & 1)


@inlined
def _mark(board: Words, cards: int, kind: int) -> None:
    while cards:
        board[_KIND + number_of(lowest(cards))] = kind
        cards &= cards - 1


@inlined
def list_patterns(
    board: Words, draw: int, state: tuple[int, int, int, int, int], turning: int, rows: Words
) -> int:
    """Writes the rows that apply, and returns how many.

    `turning` is 0, or the size of a column whose top card is about to turn face up.
    """
    up, dealt, talon, code, waste = state
    home, hidden, exposed = ALL & ~(up | dealt | talon), dealt & ~up, up & dealt
    bottoms = exposed & board[BOTTOMS]
    room, ready = with_room(up, up & ~dealt), next_home(home)
    empty = min(7 - count(up & (dealt | KINGS)) - (turning > 0), 2)

    reached, places = talon, in_reach(waste, count(talon))
    left = code if draw == 3 else 0
    while left:
        reached ^= (~places & 1) << board[ORDER + number_of(lowest(left))]
        places >>= 1
        left &= left - 1

    # How far a card is from a column: it fits now, after cards within reach, after any in the
    # talon, or not at all.
    fits = children(room) | (KINGS if empty else 0)
    soon = _fitting_after(fits, reached | home)
    later = _fitting_after(soon, talon | home)
    far_low, far_high = soon & ~fits | ~later, ~soon
    # A wanted card would take a dealt card (1), or would take a talon card that is wanted (2).
    wanted = _parents_of(exposed & ~fits)
    wanted_next = _parents_of(wanted & talon & ~fits)
    wanted_next = (wanted_next | _parents_of(wanted_next & talon & ~fits)) & ~wanted

    _mark(board, home, _HOME)
    _mark(board, hidden, _HIDDEN)
    _mark(board, up & ~dealt, _PLACED)
    _mark(board, bottoms, _BOTTOM)
    _mark(board, exposed & ~bottoms, _COVERING)
    _mark(board, reached, _REACHED)
    _mark(board, talon & ~reached, _BURIED)

    # Each card that is not home has three patterns: where it and its twin and parents are; its
    # rank, with how far it is from a column; and where the cards below it in its suit are.
    size = 0
    for suit in range(4):
        height = count(home & CLUBS << suit)
        hidden_below = buried_below = up_below = 0
        for rank in range(height, 13):
            number = 4 * rank + suit
            kind = board[_KIND + number]
            # The parents' kinds as an unordered pair, 0 to 27. For a king, the gaps it could fill.
            if rank == 12:
                above = 28 + (1 + empty if empty else min(count(bottoms & soon), 1))
            else:
                parent = _KIND + ((number + 4 ^ 2) & ~1)
                high = max(board[parent], board[parent + 1])
                above = high * (high + 1) // 2 + min(board[parent], board[parent + 1])
            family = (kind * 7 + board[_KIND + (number ^ 1)]) * 32 + above
            rows[size] = _FAMILY + family * 2 + (room >> number & 1)

            depth = kind + (board[UNDER + number] - 1 if kind == _COVERING else 0)
            far, need = _digit(far_low, far_high, number), _digit(wanted, wanted_next, number)
            rows[size + 1] = _RANK + ((depth * 13 + rank) * 4 + far) * 3 + need

            below = (min(hidden_below, 3) * 3 + min(buried_below, 2)) * 3 + min(up_below, 2)
            gap = min((rank - height + 1) >> 1, 2)
            rows[size + 2] = _SUIT + ((depth * 36 + below) * 3 + gap) * 2 + (far >> 1)
            size += 3
            hidden_below += kind == _HIDDEN
            buried_below += kind == _BURIED
            up_below += up >> number & 1

    # In draw 3 a card comes within reach when cards before it, or the one on top of it, are played.
    # A card can be played not yet (0), soon (1), onto a column (2) or home (3).
    play_low, play_high = ready | (soon | ready << 4) & ~fits, ready | fits
    playable = reached & play_high
    left = code if draw == 3 else 0
    place = playable_before = 0
    while left:
        number = board[ORDER + number_of(lowest(left))]
        left &= left - 1
        cover = board[ORDER + number_of(lowest(left))] if left else number
        play, need = _digit(play_low, play_high, number), _digit(wanted, wanted_next, number)
        access = ((place % 3 * 2 + (reached >> number & 1)) * 4 + play) * 3 + playable_before
        rows[size] = _TALON_PLAY + (access * 2 + (playable >> cover & 1)) * 3 + need
        rows[size + 1] = _TALON_RANK + place * 13 + (number >> 2)
        # The card on top of it is unrelated (0), higher (1) or lower (2) in its suit, or its child.
        relation = (children(members(either_twin(1 << number))) >> cover & 1) * 3
        if (cover ^ number) & 3 == 0 and left:
            relation = 1 if cover > number else 2
        covered = (place % 3 * 4 + relation) * 4 + _digit(play_low, play_high, cover)
        rows[size + 2] = _TALON_COVER + (covered * 4 + play) * 3 + need
        size += 3
        place += 1
        playable_before = min(playable_before + (playable >> number & 1), 2)

    # The whole table: its stage, the talon's size, its kings and gaps, and how much can move.
    rows[size] = _STAGE + count(hidden) * 7 + turning
    rows[size + 1] = _TALON_SIZE + count(talon) * 2 + (waste > 0)
    kings = (empty * 5 + count(KINGS & hidden)) * 5 + count(KINGS & (home | up & ~dealt))
    rows[size + 2] = _KINGS + kings * 4 + min(count(bottoms), 3)
    covering = exposed & ~bottoms
    moves = min(count(playable), 5) * 4 + min(count(covering & (fits | ready & room)), 3)
    rows[size + 3] = _MOBILITY + (moves * 4 + min(count(covering & soon), 3)) * 2 + (turning > 0)
    return size + 4
