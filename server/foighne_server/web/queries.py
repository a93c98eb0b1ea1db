"""Parts of a query string that several routes share."""

from datetime import date, tzinfo
from typing import Annotated

from msgspec import Meta, Struct, field

from foighne.protocol.errors import Refusal
from foighne.protocol.limits import MAX_PAGE_SIZE
from foighne_server.play.periods import Span, span_of

Limit = Annotated[int, Meta(ge=1, le=MAX_PAGE_SIZE)]
Month = Annotated[
    str, Meta(pattern=r"^[0-9]{4}-(0[1-9]|1[0-2])$", max_length=7, examples=["2026-03"])
]
Offset = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Cursor = Annotated[str, Meta(max_length=100, description="The `next` of the page before.")]
Day = Annotated[date, Meta(description="A day in the server's time zone. It is included.")]


class Dates(Struct):
    first: Day | None = field(name="from", default=None)
    last: Day | None = field(name="to", default=None)

    def __post_init__(self) -> None:
        if self.first and self.last and self.first > self.last:
            raise Refusal("bad_request", "`from` is later than `to`.", reason="dates")

    def span(self, zone: tzinfo) -> Span:
        return span_of(self.first, self.last, zone)
