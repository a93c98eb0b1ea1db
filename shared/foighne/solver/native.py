"""Machine code from numba where it is installed, and the same functions as plain Python where not.

Compiled code takes only 64-bit integers and flat buffers. To behave alike either way, it never
looks past the low 64 bits of a product. It also does without `:=`, which numba can mistype.
"""

from collections.abc import Callable
from inspect import get_annotations
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeAlias, TypeVar, cast
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

try:
    import numba
    from numba import extending
except ImportError:
    COMPILED = False
else:
    COMPILED = not cast(Any, numba.config).DISABLE_JIT

Words: TypeAlias = memoryview
Floats: TypeAlias = NDArray[np.float32]
Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing compiled allocates or divides by zero, so reference counts and checks would be waste.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def words(count: int) -> Words:
    """A zeroed buffer. numpy asks for huge pages, and a view of it yields plain Python ints."""
    return np.zeros(count, np.int64).data


def inlined(function: Function) -> Function:
    """Stays plain Python, but compiled functions may call it too."""
    if COMPILED:
        register: Any = extending.register_jitable
        register(forceinline=True, **_OPTIONS)(function)
    return function


def compiled(function: Function) -> Function:
    """Compiles a function whose parameters are `int`, `Words` or `Floats`, and caches it."""
    if not COMPILED:
        return function
    kinds = get_annotations(function)
    del kinds["return"]
    typeof: Any = numba.typeof
    examples = {int: 2**62, Words: words(1), Floats: np.zeros(1, np.float32)}
    signature = tuple(typeof(examples[kind]) for kind in kinds.values())
    njit: Any = numba.njit
    # numba checks a cache against the function's own file alone, not those of what it calls.
    folders = {Path(__file__).parent, Path(function.__code__.co_filename).parent}
    sources = sorted(path for folder in folders for path in folder.glob("*.py"))
    function.__qualname__ += f"_{crc32(b''.join(path.read_bytes() for path in sources)):x}"
    try:
        return cast(Function, njit(signature, cache=True, nogil=True, **_OPTIONS)(function))
    except (RuntimeError, OSError, EOFError, UnpicklingError):
        # There is nowhere to keep a cache, the disk is full, or the cache is damaged.
        return cast(Function, njit(signature, nogil=True, **_OPTIONS)(function))


def count(cards: int) -> int:
    """How many bits are set."""
    return cards.bit_count()


if COMPILED:
    _extending: Any = extending

    def _population(_typing: Any, integer: Any) -> Any:
        return integer(integer), lambda _context, builder, _types, args: builder.ctpop(args[0])

    _instruction = _extending.intrinsic(_population)
    _extending.overload(count, jit_options=_OPTIONS)(
        lambda cards: lambda cards: _instruction(cards)
    )


@inlined
def next_random(rng: int) -> int:
    """The next state of a Lehmer generator (MINSTD), from 1 to 2**31 - 2."""
    return rng * 48271 % 0x7FFFFFFF
