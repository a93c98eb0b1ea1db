"""Reads a list of people as it is pasted from a document, a spreadsheet or an e-mail.

`Murphy, Seán` may be one person or two, so such a list has a layout. It is guessed from the whole
list and reported, for the person who pasted it to correct.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from itertools import zip_longest
from typing import Literal

from foighne.protocol.classes import Layout, NameList
from foighne.protocol.errors import Refusal

Row = list[str]
Role = Literal["name", "first", "last"]

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u00ad]")
_QUOTES = re.compile('["“”]')
# In a list on one line: after a label such as `Names:`, and before each `2.` or `2)`.
_BREAK_IN_LINE = re.compile(r"(?<=:) | (?=\d{1,3}[.)] )")
_BULLET_OR_NUMBER = re.compile(r"^(?:[\W_]|\d+\b|[a-z][.)] )+")
_FULL_STOP = re.compile(r"(?<=\w{3})\.$")
_AND = re.compile(r"(?:^| )(?:and|agus|&) ")
_SURNAME = re.compile(
    r"(?i:(?:ó|o|ua|ní|ni|uí|nic|mac|mag|mhic|mc|de|da|van|von) |o['’]|mc|fitz)|Mac[A-Z]"
)

# These are matched against `_plain` text: lower case, with no accents or punctuation.
_PEOPLE = r"names?|ainm|ainmneacha|pupils?|students?|children|daltai?|scolair[ei]|paist[ei]"
_NAME_HEADING = re.compile(rf"\b(?:{_PEOPLE})\b")
_FILLER = re.compile(rf"\b(?:{_PEOPLE}|s|of|the|full|legal|child|an|na|ndaltai|iomlan|agus|and)\b")
_FIRST_HEADING = re.compile(r"(?:first|fore|given|christian)(?:names?)?|baiste|ceadainm|reamhainm")
_LAST_HEADING = re.compile(r"(?:last|sur|family|second)(?:names?)?|sloinne")
_TITLE = re.compile(
    r"\b(?:class|rang|list|liosta|school|scoil|\w+scoil|year|bliain|infants|naionain|roll|rolla"
    r"|teacher|muinteoir|total|iomlan|boys|girls|buachailli|cailini)\b"
)
_DETAIL = re.compile(r".*\d.*|[mfyno]|male|female|boy|girl|buachaill|cailin|yes|no|true|false")
_MOST_TITLE_LINES = 6
# Lines times columns: a full group from a spreadsheet forty columns wide.
MAX_CELLS = 10_000


def read_names(text: str, layout: Layout | None = None) -> NameList:
    """The names in a list, each with the first name first. Raises `bad_request` if it is huge."""
    left_out: list[str] = []
    rows, delimiter = _split(text)
    if len(rows) * max(map(len, rows), default=0) > MAX_CELLS:
        raise Refusal("bad_request", f"A list has at most {MAX_CELLS} cells. Paste just the names.")
    rows, is_headed_pairs = _under_heading(rows, left_out)
    if is_headed_pairs:
        return NameList([" ".join(filter(None, row)) for row in rows], left_out, None)
    if delimiter == ";" and len(rows) == 1:
        rows = [[cell] for cell in rows[0]]
    rows = _without_details(rows)
    has_commas = delimiter == ", "
    if all(len(row) == 1 for row in rows):
        # Commas inside one column: `Murphy, Seán`.
        rows, has_commas = [_cells(row[0].split(",")) for row in rows], True
    if has_commas:
        rows = [_cells([*row[:-1], *_AND.split(row[-1])]) if row[1:] else row for row in rows]
    rows = [[cell for cell in row if cell] for row in rows]
    wide = [row for row in rows if len(row) > 1]
    layout = (layout or _guess_layout(wide, len(rows), has_commas=has_commas)) if wide else None
    return NameList(
        [name for row in rows for name in _names(row, layout, left_out)], left_out, layout
    )


def _split(text: str) -> tuple[list[Row], str]:
    """The cells of each line that is not blank, and their delimiter: ", " for commas as typed."""
    lines = _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).strip("\r\n").splitlines()
    if len(lines) == 1:
        lines = _BREAK_IN_LINE.split(lines[0])
    text = "\n".join(lines).replace("\u00a0", " ")
    # Counted by lines, so that one stray tab or semicolon does not overrule a list's commas.
    uses = {mark: sum(mark in line for line in lines) for mark in "\t;|,"}
    delimiter = next((mark for mark in uses if uses[mark] > uses[","] / 2), ",")

    def read(quoting: Literal[0, 3]) -> list[Row]:
        file = io.StringIO(text)
        return list(
            csv.reader(
                file, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True
            )
        )

    try:
        rows = read(csv.QUOTE_MINIMAL)
    except csv.Error:
        # A stray quotation mark, which must not swallow the lines after it.
        rows = read(csv.QUOTE_NONE)
    rows = [[" ".join(cell.split()) for cell in row] for row in rows]
    if delimiter == "," and ", " in text:
        delimiter = ", "
    return [row for row in rows if any(row)], delimiter


def _under_heading(rows: list[Row], left_out: list[str]) -> tuple[list[Row], bool]:
    """The rows that hold names, and whether a heading shows each to be a first name and surname.

    If there is a heading over several columns, only the columns of names are kept.
    """
    columns: list[int] = []
    is_pairs = False
    start = 0
    for n, row in enumerate(rows[:_MOST_TITLE_LINES]):
        roles = [_role(cell) for cell in row]
        # `Last` alone is as likely to be somebody's surname.
        is_heading = any(role for role, cell in zip(roles, row, strict=True) if cell != "Last")
        if is_heading and len(_filled(row)) > 1:
            start = n + 1
            first = [i for role in ("first", "name") for i, r in enumerate(roles) if r == role]
            is_pairs = bool(first) and "last" in roles
            named = [i for i, role in enumerate(roles) if role == "name"]
            columns = [first[0], roles.index("last")] if is_pairs else named or first
            break
    left_out += map(_shown, rows[:start])
    kept = []
    for row in rows[start:]:
        cells = _cells([row[i] if i < len(row) else "" for i in columns] if columns else row)
        if any(cells) and not _is_title(row) and row not in rows[:start]:
            kept.append(cells)
        else:
            left_out.append(_shown(row))
    return kept, is_pairs


def _role(cell: str) -> Role | None:
    """What a column holds, if this is a heading over names."""
    plain = _plain(cell)
    rest = _FILLER.sub("", plain).split()
    is_first, is_last = (any(map(h.fullmatch, rest)) for h in (_FIRST_HEADING, _LAST_HEADING))
    if len(rest) > is_first + is_last or plain == "christian":
        return None
    if is_first != is_last:
        return "first" if is_first else "last"
    return "name" if is_first or _NAME_HEADING.search(plain) else None


def _is_title(row: Row) -> bool:
    """Whether a line is about the list: `4th Class`, `Names:`, `Total: 28`."""
    named = [cell for cell in row if _name_in(cell)]
    if len(named) == 1 and _role(named[0]):
        return True
    return all(_TITLE.search(_plain(cell)) for cell in named) or named[0].endswith(":")


def _without_details(rows: list[Row]) -> list[Row]:
    """Drops empty cells, and columns that hold such things as a class, a date or a sex."""

    def is_detail(column: Iterable[str]) -> bool:
        cells = [_plain(cell) for cell in column if cell]
        is_full = len(cells) > max(len(rows) / 2, 1)
        return not cells or (
            is_full and all(_DETAIL.fullmatch(c) or _TITLE.search(c) for c in cells)
        )

    columns = list(zip_longest(*rows, fillvalue=""))
    # Numbered pupils, such as `Dalta 7`, are names if there are no others.
    kept = [column for column in columns if not is_detail(column)] or columns
    return [cells for row in zip(*kept, strict=True) if (cells := _filled(row))]


def _guess_layout(wide: list[Row], lines: int, *, has_commas: bool) -> Layout:
    def most(found: Iterable[object]) -> bool:
        return 2 * sum(map(bool, found)) >= len(wide)

    if (has_commas or lines == 1) and most(row[2:] for row in wide):
        return "separate"
    if most(_is_full_name(row[0]) and _is_full_name(row[1]) for row in wide):
        return "separate"
    if 4 * sum(_is_full_name(row[0]) for row in wide) > 3 * len(wide) and not has_commas:
        return "first_only"
    left, right = (sum(bool(_SURNAME.match(row[n])) for row in wide) for n in (0, 1))
    return "last_first" if left > right or (left == right and has_commas) else "first_last"


def _is_full_name(cell: str) -> bool:
    return " " in cell and cell[0].isupper() and not _SURNAME.match(cell)


def _names(row: Row, layout: Layout | None, left_out: list[str]) -> list[str]:
    if layout in ("first_last", "last_first") and row[1:]:
        left_out += row[2:]
        return [" ".join(row[:2] if layout == "first_last" else row[1::-1])]
    if layout == "first_only":
        left_out += row[1:]
        row = row[:1]
    return [" ".join(reversed(_filled(_cells(cell.split(",", 1))))) for cell in row]


def _cells(cells: Iterable[str]) -> Row:
    return [_name_in(cell) for cell in cells]


def _name_in(cell: str) -> str:
    """A cell without its number, bullet or e-mail address. Empty if no letter is left."""
    words = " ".join(word for word in _QUOTES.sub("", cell).split() if "@" not in word)
    name = _FULL_STOP.sub("", _BULLET_OR_NUMBER.sub("", words).rstrip(" ,;-–"))
    return name if any(map(str.isalpha, name)) else ""


def _filled(cells: Iterable[str]) -> Row:
    return [cell for cell in cells if cell]


def _shown(row: Row) -> str:
    return ", ".join(_filled(row))


def _plain(cell: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", cell) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))
