import contextlib
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foighne import rules, seeds


@pytest.mark.parametrize(
    ("typed", "seed"),
    [
        (" #1,234 ", "1234"),
        ("1 234", "1234"),
        ("1\N{NO-BREAK SPACE}234", "1234"),
        ("1\N{NARROW NO-BREAK SPACE}234\N{NARROW NO-BREAK SPACE}567", "1234567"),
        ("1.234", "1234"),
        ("001234", "1234"),
        ("000", "0"),
        ("12 34", "12-34"),
        ("Oíche Nollag", "oiche-nollag"),
        ("Oi\N{COMBINING ACUTE ACCENT}che \t Nollag\n", "oiche-nollag"),
        ("St Patrick's Day", "st-patricks-day"),
        ("St Patrick’s Day", "st-patricks-day"),
        ("＃１２Ａ", "12a"),
        ("0" + "9" * 19, "9" * 19),
        ("0" + "9" * 20, "0" + "9" * 20),
        ("a" * 64, "a" * 64),
        ("PySol: #32,000", "pysol:32000"),
    ],
)
def test_what_people_type_is_tidied(typed, seed):
    assert seeds.tidy_seed(typed) == seed


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("1.5", "character"),
        ("1,23", "character"),
        ("1,234.567", "character"),
        ("a/b", "character"),
        ("七", "character"),
        ("", "empty"),
        (" # ", "empty"),
        ("a" * 65, "too_long"),
        ("1" * 100_000, "too_long"),
        ("pysol:", "pysol"),
        ("pysol:0", "pysol"),
        ("pysol:one", "pysol"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_seed_is_refused_with_the_reason(typed, reason):
    with pytest.raises(seeds.BadSeed) as refused:
        seeds.tidy_seed(typed)
    assert refused.value.reason == reason


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.text() | st.text("01 ,.#'aÉ-") | st.integers(0).map("pysol:{}".format))
def test_any_text_is_refused_or_becomes_a_seed_that_stays_tidy_and_deals(typed):
    with contextlib.suppress(seeds.BadSeed):
        seed = seeds.tidy_seed(typed)
        assert seeds.tidy_seed(seed) == seed
        table = seeds.deal(seed)
        laid = [card for down, up in table.columns for card in down + up]
        assert sorted([*laid, *table.stock]) == sorted(rules.DECK)


def test_the_digest_is_of_the_seeds_own_text():
    assert seeds.seed_sha256("oiche-nollag") == sha256(b"oiche-nollag").hexdigest()
