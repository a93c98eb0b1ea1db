"""The short codes on managed players' cards. They are stored as recovery codes are."""

import textwrap

from foighne_server.play.ids import derived_code, digest, tidy_code

# Children copy these, by hand too, so no two look alike. Nine letters from 25 are 41.8 bits.
LETTERS = "23456789ACDEFHJKMNPRTVWXY"
LENGTH = 9
_LOOK_ALIKES = str.maketrans("ZSGBUO0QIL1", "2568VDDDJJJ")


def login_code(secret: str) -> str:
    """The code that follows from a random secret, as it is printed: `K7M-3XA-F9T`."""
    return "-".join(textwrap.wrap(derived_code(secret, LENGTH, LETTERS), 3))


def hash_of_code(typed: str) -> str:
    """What is stored of a login code or a recovery code, however it was typed."""
    code = tidy_code(typed)
    return digest(code.translate(_LOOK_ALIKES) if len(code) == LENGTH else code)
