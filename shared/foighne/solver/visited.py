"""The positions that a search has seen: an open-addressed set of exact keys, never of hashes."""

from foighne.solver.masks import CLUBS
from foighne.solver.native import Words, compiled, count, inlined

WASTE_BITS = 5
WASTE_SIZES = (1 << WASTE_BITS) - 1
_GOLDEN_RATIO = 0x9E3779B97F4A7C15 - (1 << 64)


@inlined
def key_of(code: int, home: int, waste: int) -> int:
    """A position in 61 bits. Zero marks a free slot, and no position's key is zero."""
    key = code
    for suit in range(4):
        key = key << 4 | count(home & CLUBS << suit)
    return key << WASTE_BITS | waste


@inlined
def _first_slot(key: int, last: int) -> int:
    # The waste is left out, so that positions which differ only in that meet in one chain.
    return ((key >> WASTE_BITS) * _GOLDEN_RATIO) >> 64 - count(last) & last


@inlined
def visit(seen: Words, key: int) -> bool:
    """Records a position, unless it or one that is at least as good is there already.

    With the same cards everywhere, a waste that is shorter by a multiple of three reaches all
    that a longer one does, and any waste reaches all that an aligned one (written 0) does.
    """
    last = len(seen) - 1
    slot = _first_slot(key, last)
    while seen[slot]:
        other = seen[slot]
        if (other ^ key) <= WASTE_SIZES:
            waste, known = key & WASTE_SIZES, other & WASTE_SIZES
            if not waste or (0 < known <= waste and (waste - known) % 3 == 0):
                return False
        slot = slot + 1 & last
    seen[slot] = key
    return True


@compiled
def copy_keys(seen: Words, larger: Words) -> None:
    last = len(larger) - 1
    for key in seen:
        if key:
            slot = _first_slot(key, last)
            while larger[slot]:
                slot = slot + 1 & last
            larger[slot] = key
