import asyncio

import pytest
from msgspec import json

from foighne import seeds
from foighne.protocol.games import GameTables
from foighne.protocol.views import TableView, visible
from foighne_server.web.json_lists import CHUNK_BYTES, listing

TABLE = TableView(*visible(seeds.deal("1")))


@pytest.mark.parametrize("length", [0, 1, 2, 2_000])
async def test_a_listing_is_the_same_json_and_lets_the_loop_turn_after_each_piece(length):
    since_a_turn = []

    async def tables():
        for _ in range(length):
            if not since_a_turn:
                asyncio.get_running_loop().call_soon(since_a_turn.clear)
            assert sum(since_a_turn) <= CHUNK_BYTES
            since_a_turn.append(len(json.encode(TABLE)))
            yield TABLE

    document = await listing(GameTables([]), tables())
    assert document.body == json.encode(GameTables([TABLE] * length))
