"""Seeds as people type them, and the deal that each one names."""

import re
import unicodedata
from hashlib import sha256

from pysol_cards.cards import createCards
from pysol_cards.random import MTRandom, shuffle
from pysol_cards.random_base import RandomBase

from foighne import rules
from foighne.protocol.limits import MAX_SEED_DIGITS, MAX_SEED_LENGTH, MAX_SEED_TYPED

__all__ = ["BadSeed", "deal", "seed_sha256", "tidy_seed"]

PYSOL = "pysol:"

_APOSTROPHES = dict.fromkeys(map(ord, "'’‘ʼ`´＇"))
_NUMBER = re.compile(r"[0-9]+|[0-9]{1,3}([ ,.])[0-9]{3}(?:\1[0-9]{3})*")
_OUTSIDE_ALPHABET = re.compile(r"[^a-z0-9-]")


class BadSeed(ValueError):
    """What was typed names no deal. `reason` is `empty`, `too_long`, `character` or `pysol`."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


def tidy_seed(typed: str) -> str:
    """The standard spelling of a typed seed. Raises BadSeed.

    >>> tidy_seed(" #1,234 "), tidy_seed("Oíche Nollag")
    ('1234', 'oiche-nollag')
    """
    too_long = BadSeed("too_long", f"A seed has at most {MAX_SEED_LENGTH} characters.")
    if len(typed) > MAX_SEED_TYPED:
        raise too_long
    text = _fold(typed).strip().removeprefix("#").strip()
    if text.startswith(PYSOL):
        number = _number(text.removeprefix(PYSOL).strip().removeprefix("#"))
        if number is None or number == "0":
            raise BadSeed(
                "pysol", f"After pysol: comes a number from 1, of up to {MAX_SEED_DIGITS} digits."
            )
        return PYSOL + number
    seed = _number(text) or "-".join(text.split())
    if not seed:
        raise BadSeed("empty", "A seed cannot be empty.")
    if stray := _OUTSIDE_ALPHABET.search(seed):
        raise BadSeed(
            "character",
            f"A seed is a whole number, or letters a-z, digits and hyphens. "
            f"It cannot hold {stray[0]!r}.",
        )
    if len(seed) > MAX_SEED_LENGTH:
        raise too_long
    return seed


def deal(seed: str) -> rules.Table:
    """The table that a seed deals. The seed must be as `tidy_seed` returns it."""
    if seed.startswith(PYSOL):
        return _pysol_deal(int(seed.removeprefix(PYSOL)))
    return rules.deal(seed)


def seed_sha256(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def _fold(typed: str) -> str:
    # Remove apostrophes first: NFKD would turn ´ into a space and a combining accent.
    plain = unicodedata.normalize("NFKD", typed.translate(_APOSTROPHES)).casefold()
    # Mn is accents. Cf is invisible characters, such as the direction marks in pasted text.
    return "".join(char for char in plain if unicodedata.category(char) not in ("Mn", "Cf"))


def _number(text: str) -> str | None:
    digits = re.sub(r"[ ,.]", "", text)
    return str(int(digits)) if _NUMBER.fullmatch(text) and len(digits) <= MAX_SEED_DIGITS else None


def _pysol_deal(number: int) -> rules.Table:
    deck = createCards(1)
    # PySolFC changes its generator at game 32000, but pysol-cards only after it, so choose here.
    if number < 32000:
        deck = shuffle(deck, number, RandomBase.DEALS_PYSOLFC)
    else:
        deck = MTRandom(number).shuffle(deck)
    cards = [rules.RANKS[card.rank - 1] + card.suit_s() for card in deck]
    columns: list[list[rules.Card]] = [[] for _ in range(7)]
    # PySolFC deals from right to left: the face-down rows first, then the face-up one.
    for first in (1, 2, 3, 4, 5, 6, 0):
        for column in reversed(columns[first:]):
            column.append(cards.pop())
    return rules.lay_out(columns, cards[::-1])
