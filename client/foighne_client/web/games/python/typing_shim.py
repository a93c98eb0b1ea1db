"""The page installs this as `typing`, which MicroPython lacks. It has what the rules import."""

from collections import namedtuple

Any = Literal = TypeAlias = object


def NamedTuple(name: str, fields: list[tuple[str, str]]) -> type:  # noqa: N802
    return namedtuple(name, [field for field, _ in fields])
