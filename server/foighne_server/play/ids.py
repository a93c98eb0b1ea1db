"""Ids, seeds and tokens that nobody can guess."""

import secrets
import unicodedata
from hashlib import sha256

# No 0, O, 1, I or L: codes are read aloud and copied from screens.
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def new_id() -> str:
    return secrets.token_hex(8)


def new_game_id(wall: int) -> str:
    # Starts with the time, so that the actions of current games are stored close together.
    return f"{wall // 1000:08x}{secrets.token_hex(10)}"


def new_seed() -> str:
    return secrets.token_hex(16)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def new_code(length: int) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def derived_id(source: str) -> str:
    return digest(source)[:16]


def derived_code(source: str, length: int, letters: str = CODE_LETTERS) -> str:
    """A code that follows from `source`, though nobody can find a source for a code they want."""
    number, base = int(digest(source), 16), len(letters)
    return "".join(letters[number // base**place % base] for place in range(length))


def tidy_code(typed: str) -> str:
    """A code as it is stored, whatever case, width, spaces and dashes it was typed with."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))


def digest(secret: str) -> str:
    """How a token is stored. It is long and random, so a slow hash would add nothing."""
    return sha256(secret.encode(errors="replace")).hexdigest()
