"""Keys that these pages build from the server's words, which a search of the code cannot see."""

from typing import get_args

import pytest

from foighne.protocol.views import Draw, Kind, Status, Unranked, Verdict
from tests.browser.table.test_texts import topic


def values(literal, *unused):
    return [value for value in get_args(literal) if value not in unused]


@pytest.mark.parametrize(
    ("name", "pattern", "words"),
    [
        ("shell", "draw{}", values(Draw)),
        ("game", "kind.{}", values(Kind)),
        ("game", "unranked.{}", values(Unranked)),
        ("admin", "unranked.{}", values(Unranked, "held", "voided")),
        ("replay", "end.{}", values(Status, "playing")),
        ("replay", "verdict.winnable.{}", values(Verdict, "winnable")),
        ("replay", "verdict.unknown.{}", values(Verdict, "winnable")),
    ],
)
def test_every_word_of_the_servers_has_a_text(name, pattern, words):
    assert words
    assert {pattern.format(word) for word in words} <= topic("en", name).keys()
