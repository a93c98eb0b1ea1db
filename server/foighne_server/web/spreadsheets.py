"""CSV that spreadsheets open correctly, and in which what players typed stays text."""

import csv
import io
import re
from datetime import datetime, tzinfo

from foighne_server.web.api import Document

CSV = "text/csv"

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
        # Without the byte order mark, Excel reads Seán as SeÃ¡n.
        return Document(f"{CSV}; charset=utf-8", self._text.getvalue().encode("utf-8-sig"))


def as_text(text: str) -> str:
    return f"'{text}" if _VALUE.fullmatch(text) and text[0] != "-" else _FORMULA.sub(r"\1'", text)


def local_time(timestamp: str | None, zone: tzinfo) -> str | None:
    """A timestamp in local time, since spreadsheets read neither time zones nor ISO's T and Z."""
    return timestamp and f"{datetime.fromisoformat(timestamp).astimezone(zone):%Y-%m-%d %H:%M:%S}"
