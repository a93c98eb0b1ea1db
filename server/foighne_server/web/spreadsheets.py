"""CSV that spreadsheets open correctly, and in which what players typed stays text."""

import codecs
import csv
import io
import re
from collections.abc import AsyncGenerator, AsyncIterable, Iterable
from datetime import datetime, tzinfo

from foighne_server.web.api import Document

CSV = "text/csv"
_CONTENT_TYPE = f"{CSV}; charset=utf-8"
# Without the byte order mark, Excel reads Seán as SeÃ¡n.
_START = codecs.BOM_UTF8

# Where a formula could begin. Some locales split a line at semicolons, whatever the quotes say.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-+=@－＋＝＠])""")
# What would be taken for a number, a date, a time or a truth value, and changed.
_VALUE = re.compile(r"[\d\s.,:/%()$€£-]+(e\d+)?|true|false", re.IGNORECASE)


class Sheet:
    def __init__(self, *headings: str) -> None:
        self._text = io.StringIO()
        self._writer = csv.writer(self._text)
        self.add(*headings)

    def add(self, *cells: object) -> None:
        self._writer.writerow(cells)

    def document(self) -> Document:
        return Document(_CONTENT_TYPE, _START + self._take())

    def streamed(self, rows: AsyncIterable[Iterable[object]]) -> Document:
        """The sheet with these rows added as it is sent, for a list that may be of any length."""

        async def lines() -> AsyncGenerator[bytes, None]:
            yield _START + self._take()
            async for row in rows:
                self.add(*row)
                yield self._take()

        return Document(_CONTENT_TYPE, lines())

    def _take(self) -> bytes:
        """What has been added since the last call."""
        text = self._text.getvalue()
        self._text.seek(0)
        self._text.truncate()
        return text.encode()


def as_text(text: str) -> str:
    return f"'{text}" if _VALUE.fullmatch(text) and text[0] != "-" else _FORMULA.sub(r"\1'", text)


def local_time(timestamp: str | None, zone: tzinfo) -> str | None:
    """A timestamp in local time, since spreadsheets read neither time zones nor ISO's T and Z."""
    return timestamp and f"{datetime.fromisoformat(timestamp).astimezone(zone):%Y-%m-%d %H:%M:%S}"
