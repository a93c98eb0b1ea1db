import json

import pytest

from foighne import rules, seeds
from tests.support.data import DEALS


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: deal["seed"])
def test_json_is_the_recorded_deal(foighne, deal):
    assert json.loads(foighne("deal", deal["seed"], "--json").stdout) == deal


@pytest.mark.parametrize(
    ("typed", "seed"),
    [
        *[(typed, "1234") for typed in (" #1,234 ", "1 234", "1\xa0234", "1.234", "００1234")],
        ("000", "0"),
        ("12 34", "12-34"),
        ("Oíche Nollag", "oiche-nollag"),
        ("St Patrick's Day", "st-patricks-day"),
    ],
)
def test_every_way_of_typing_a_seed_gives_its_deal_quoted_or_not(foighne, typed, seed):
    for words in ([typed], typed.split()):
        deal = json.loads(foighne("deal", *words, "--json").stdout)
        assert (deal["seed"], tuple(deal["stock"])) == (seed, seeds.deal(seed).stock)


@pytest.mark.parametrize("typed", ["1.5", "1,23", "a/b", "", "\x1b[2J"])
def test_what_is_no_seed_is_refused_with_the_reason(foighne, typed):
    result = foighne("deal", typed)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("A seed ")
    assert result.stderr.strip().isprintable()
    assert "síol" in foighne("deal", typed, "--lang", "ga").stderr


def test_the_picture_has_each_card_once(foighne):
    picture = (
        foighne("deal", "1").stdout.replace("10", "T").translate(str.maketrans("♣♦♥♠", "CDHS"))
    )
    assert [picture.count(card) for card in rules.DECK] == [1] * 52
