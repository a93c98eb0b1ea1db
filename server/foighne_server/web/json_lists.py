"""JSON replies with long lists, encoded an item at a time so that they can be streamed."""

from collections.abc import AsyncGenerator, AsyncIterable, Mapping

from msgspec import Struct, json, to_builtins

from foighne_server.web.api import JSON, Document


def listing(head: Struct, lists: Mapping[str, AsyncIterable[Struct]]) -> Document:
    """`head` as JSON, with these lists in place of its fields of the same names."""
    return Document(JSON, _pieces(head, lists))


async def _pieces(
    head: Struct, lists: Mapping[str, AsyncIterable[Struct]]
) -> AsyncGenerator[bytes, None]:
    fields = {name: value for name, value in to_builtins(head).items() if name not in lists}
    yield json.encode(fields).removesuffix(b"}")
    for number, (name, items) in enumerate(lists.items()):
        yield (b"," if fields or number else b"") + json.encode(name) + b":["
        # An item a line, since editors choke on one line of many megabytes.
        separator = b"\n"
        async for item in items:
            yield separator + json.encode(item)
            separator = b",\n"
        yield b"]"
    yield b"}"
