import pytest
from msgspec import Struct, json

from foighne.protocol.games import GameTables
from foighne.protocol.players import DayResults
from foighne_server.web.json_lists import listing


class Report(Struct):
    first: list[DayResults]
    title: str
    second: list[DayResults]


async def one_by_one(items):
    for item in items:
        yield item


async def body_of(document):
    return b"".join([piece async for piece in document.body])


@pytest.mark.parametrize("length", [0, 1, 3])
async def test_a_listing_is_the_same_json_as_the_whole_value(length):
    days = [DayResults("2026-03-17", number, 0) for number in range(length)]
    lists = {"first": one_by_one(days), "second": one_by_one(days[::-1])}
    body = await body_of(listing(Report([], "]}", []), lists))
    assert json.decode(body, type=Report) == Report(days, "]}", days[::-1])


async def test_a_listing_may_be_nothing_but_a_list():
    assert await body_of(listing(GameTables([]), {"tables": one_by_one([])})) == b'{"tables":[]}'
