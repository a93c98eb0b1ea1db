"""Parses seeds and moves as people type them. What cannot be parsed is a `bad_request`."""

from foighne import rules, seeds
from foighne.protocol.errors import Refusal


def read_seed(typed: str | int) -> str:
    try:
        if isinstance(typed, int) and typed < 0:
            raise seeds.BadSeed("character", "A numbered deal cannot be negative.")
        return seeds.tidy_seed(str(typed))
    except seeds.BadSeed as bad:
        raise Refusal("bad_request", str(bad), reason=f"seed_{bad.reason}") from None


def read_move(typed: str) -> str:
    try:
        return rules.read_move(typed)
    except rules.UnreadableMove as unreadable:
        raise Refusal("bad_request", str(unreadable), reason="move") from None
