"""JSON files as editors, shells and people save them. Not a public module."""

import json
import re
from collections.abc import Iterable
from typing import BinaryIO

MAX_BYTES = 1024 * 1024
_QUOTED_LENGTH = 40

_ENCODINGS = ["utf_8", "cp1252", *(f"utf_{n}{end}" for n in (16, 32) for end in ("", "_le", "_be"))]
# What may surround the JSON: a Markdown code fence, and the Ctrl-Z or NULs that end a DOS file.
_WRAPPING = re.compile(r"^[ \t\ufeff]*```\w*|```[ \t]*$|[\x1a\0]$", re.MULTILINE)

MESSAGES = {
    "too_large": "The file is over the limit of {limit} bytes.",
    "empty": "The file is empty.",
    "not_text": "The file is not text in UTF-8, UTF-16, UTF-32 or Windows-1252.",
    "too_deep": "The brackets are nested too deeply.",
    "not_object": "The file must hold one JSON object, between curly brackets.",
    "twice": "The field {field} is given twice, with different values.",
    "cut_short": "Line {line}, column {column}: the file ends too soon. Was it cut short?",
    "syntax": "Line {line}, column {column}: this is not JSON, near {found}.",
    "missing": "The field {field} is missing.",
    "field": "The field {field} cannot hold {found}.",
    "version": "The file is of version {found}, and this foighne reads only version {known}.",
    "seed_type": 'The field "seed" must be text or a whole number, not {found}.',
    "seed": 'The field "seed" holds {found}. {why}',
    "draw": 'The field "draw" must be 1 or 3, not {found}.',
    "variant": 'The field "variant" names no rules that Foighne has: {found}.',
    "moves": 'The field "moves" must be a list, not {found}.',
    "move": "Move {number}, {found}, cannot be read. Moves look like s, 7H, 7H>f or 7H>3.",
}


class UnreadableFile(ValueError):
    """The message names the place and the cause. `reason` and `details` do so for a program."""

    def __init__(self, reason: str, cause: str | None = None, **details: object) -> None:
        super().__init__((cause or MESSAGES[reason]).format(**details))
        self.reason = reason
        self.details = details


def read_limited(file: BinaryIO) -> bytes:
    """Reads one byte past the limit at most, which is enough to know that a file is too large."""
    return file.read(MAX_BYTES + 1)


def read_object(data: bytes | str) -> dict[str, object]:
    """The object in a file, with all field names in lower case and no space around them."""
    # Imported here, so that commands which read no file start without them.
    import charset_normalizer
    import json5

    if len(data) > MAX_BYTES:
        raise UnreadableFile("too_large", limit=f"{MAX_BYTES:,}")
    if not isinstance(data, str):
        # At the default threshold, a short file with several accents is rejected as garbled.
        decoded = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
        if decoded is None:
            raise UnreadableFile("not_text")
        data = str(decoded)
    text = re.sub(r"\r\n?", "\n", data).lstrip("\ufeff").rstrip("\0")
    text = _WRAPPING.sub(lambda match: " " * len(match[0]), text).rstrip()  # columns stay right
    if not text:
        raise UnreadableFile("empty")
    try:
        value, error, end = json5.parse(
            text, object_pairs_hook=_fields, parse_int=_integer, parse_float=_decimal
        )
    except RecursionError:
        raise UnreadableFile("too_deep") from None
    except KeyError as repeated:
        raise UnreadableFile("twice", field=quote(repeated.args[0])) from None
    if error:
        *earlier, before = text[:end].split("\n")
        # json5 may point one character past the fault, so quote both sides.
        near = (before[-8:] + text[end : end + 8].partition("\n")[0]).strip()
        line, column = len(earlier) + 1, len(before) + 1
        reason = "syntax" if end < len(text) else "cut_short"
        raise UnreadableFile(reason, line=line, column=column, found=quote(near))
    if not isinstance(value, dict):
        raise UnreadableFile("not_object")
    return value


def required(fields: dict[str, object], name: str) -> object:
    if fields.get(name) is None:
        raise UnreadableFile("missing", field=quote(name))
    return fields[name]


def quote(value: object) -> str:
    """A value as a message shows it: shortened, and with control characters escaped."""
    if isinstance(value, list | dict):
        return "[...]" if isinstance(value, list) else "{...}"
    text = json.dumps(value, ensure_ascii=False)
    text = text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "..."
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _fields(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if fields.setdefault(name.strip().lower(), value) not in (value,):  # `in` allows for NaN
            raise KeyError(name)  # json5 would report a ValueError as a syntax error
    return fields


def _integer(digits: str, base: int = 10) -> int | str:
    # int() refuses thousands of digits. Left as text, they get an error that names their field.
    return int(digits, base) if len(digits) <= 100 else digits


def _decimal(digits: str) -> int | float | str:
    # Spreadsheets write 3 as 3.0. But 1.000 may mean a thousand, so it stays a float.
    return _integer(digits[:-2]) if re.fullmatch(r"-?\d+\.0", digits) else float(digits)
