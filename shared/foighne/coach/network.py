"""A small neural network that estimates the chance of winning from the cards that can be seen.

Its hidden layer is the sum of one row of weights for each pattern in `features`. The weights were
learnt by self-play: `benchmarks/train_coach.py` makes them again.
"""

import math
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from foighne.coach.features import ROWS
from foighne.solver.native import COMPILED, Floats, Words, inlined

UNITS = 16
# After the patterns' rows comes the output layer's.
OUTPUT = ROWS * UNITS
WEIGHTS = OUTPUT + UNITS
# The file keeps each weight as a whole number of these.
PRECISION = 1 / 256


def weights_file(draw: int) -> Path:
    return Path(__file__).with_name(f"draw{draw}.npz")


@cache
def load_weights(draw: int) -> Floats:
    with np.load(weights_file(draw)) as stored:
        weights: Floats = (stored["weights"] * PRECISION).astype(np.float32)
    return weights


def add_row(target: Floats, to: int, source: Floats, start: int) -> None:
    target[to : to + UNITS] += source[start : start + UNITS]


if COMPILED:
    from llvmlite import ir
    from numba import extending, types

    _extending: Any = extending

    def _vector_add(_typing: Any, target: Any, to: Any, source: Any, start: Any) -> Any:
        """numba would add the units one at a time. This is one vector addition."""

        def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
            vector = ir.VectorType(ir.FloatType(), UNITS)
            rows = []
            for at in (0, 2):
                data = context.make_array(signature.args[at])(context, builder, args[at]).data
                rows.append(builder.bitcast(builder.gep(data, [args[at + 1]]), vector.as_pointer()))
            total = builder.fadd(*(builder.load(row, align=4) for row in rows))
            builder.store(total, rows[0], align=4)

        return types.void(target, types.int64, source, types.int64), generate

    _instruction = _extending.intrinsic(_vector_add)
    _extending.overload(add_row, jit_options={"_nrt": False, "forceinline": True})(
        lambda target, to, source, start: (
            lambda target, to, source, start: _instruction(target, to, source, start)
        )
    )


@inlined
def predict(weights: Floats, rows: Words, size: int, units: Floats) -> float:
    """The chance of winning. Leaves the hidden layer's sums in `units`."""
    for unit in range(UNITS):
        units[unit] = 0
    for index in range(size):
        add_row(units, 0, weights, rows[index] * UNITS)
    total = 0.0
    for unit in range(UNITS):
        total += max(float(units[unit]), 0.0) * float(weights[OUTPUT + unit])
    return 1 / (1 + math.exp(-max(total, -30.0)))
