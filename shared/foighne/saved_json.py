"""JSON files as editors, shells and people save them. Not a public module."""

import json
import re
from typing import BinaryIO

MAX_BYTES = 1024 * 1024
_QUOTED_LENGTH = 40

# What JSON forbids but can mean only one thing: comments, a chat's code fence, a last comma.
# Strings are matched first so that they are left alone.
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_ASIDES = re.compile(rf"{_STRING}|(//[^\n]*|/\*.*?(?:\*/|\Z)|```\w*)", re.DOTALL)
_LAST_COMMAS = re.compile(rf"{_STRING}|(,)(?=\s*[\]}}])")

_CAUSES = {
    "too_large": "The file is over the limit of {limit} bytes.",
    "empty": "The file is empty.",
    "not_text": "Byte {byte}: this is not text in UTF-8 or UTF-16.",
    "too_deep": "The brackets are nested too deeply.",
    "not_object": "The file must hold one JSON object, between {{ and }}.",
    "twice": "The field {field} is given twice, with different values.",
    "cut_short": "Line {line}, column {column}: the file ends too soon. Was it cut short?",
    "unclosed": "Line {line}, column {column}: a closing quotation mark is missing.",
    "extra": "Line {line}, column {column}: more follows the closing }}. A file holds one object.",
    "quotes": 'Line {line}, column {column}: JSON needs straight double quotes ("), not {found}.',
    "no_comma": "Line {line}, column {column}: a comma or a bracket is missing before {found}.",
    "syntax": "Line {line}, column {column}: this is not JSON, at {found}.",
    "missing": "The field {field} is missing.",
}


class UnreadableFile(ValueError):
    """The message names the place and the cause. `reason` and `details` do so for a program."""

    def __init__(self, reason: str, cause: str | None = None, **details: object) -> None:
        super().__init__((cause or _CAUSES[reason]).format(**details))
        self.reason = reason
        self.details = details


def read_limited(file: BinaryIO) -> bytes:
    """Enough of a file to read it, or to know that it is too large."""
    return file.read(MAX_BYTES + 1)


def read_object(data: bytes | str) -> dict[str, object]:
    """The object in a file, with all field names in lower case and no space around them."""
    if len(data) > MAX_BYTES:
        raise UnreadableFile("too_large", limit=f"{MAX_BYTES:,}")
    text = data if isinstance(data, str) else _decode(data)
    # Old Macs end lines with CR alone, DOS ends files with ^Z, and web pages indent with NBSP.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    text = _LAST_COMMAS.sub(_blank, _ASIDES.sub(_blank, text))
    text = text.lstrip("\ufeff").rstrip("\x1a\0 \t\n")
    if not text:
        raise UnreadableFile("empty")
    try:
        value = json.loads(text, object_pairs_hook=_fields, parse_int=_whole, parse_float=_fraction)
    except json.JSONDecodeError as error:
        raise _explain(error) from None
    except RecursionError:
        raise UnreadableFile("too_deep") from None
    if not isinstance(value, dict):
        raise UnreadableFile("not_object")
    return value


def required(fields: dict[str, object], name: str) -> object:
    if fields.get(name) is None:
        raise UnreadableFile("missing", field=quote(name))
    return fields[name]


def quote(value: object) -> str:
    """A value as a message shows it: short, and with nothing that a terminal would obey."""
    if isinstance(value, list | dict):
        return "[...]" if isinstance(value, list) else "{...}"
    text = json.dumps(value, ensure_ascii=False)
    text = text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "..."
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding == "utf-8" and data.lstrip().startswith(b"{"):
            return data.decode("cp1252", errors="replace")  # what Windows calls ANSI
        raise UnreadableFile("not_text", byte=error.start + 1) from None


def _blank(match: re.Match[str]) -> str:
    """Spaces in place of what is ignored, so that errors still name the right line and column."""
    return re.sub(r".", " ", match[0]) if match[1] else match[0]


def _fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if fields.setdefault(name.strip().lower(), value) not in (value,):
            raise UnreadableFile("twice", field=quote(name))
    return fields


def _whole(digits: str) -> int | str:
    # int() refuses thousands of digits, with an error that names no place.
    return int(digits) if len(digits) <= 100 else digits


def _fraction(digits: str) -> int | float | str:
    # Spreadsheets write 3 as 3.0. But 1.000 may mean a thousand, so it stays a fraction.
    return _whole(digits[:-2]) if digits.endswith(".0") else float(digits)


def _explain(error: json.JSONDecodeError) -> UnreadableFile:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not rest:
        reason = "cut_short"
    elif error.msg.startswith("Unterminated") or rest[0] == "\n":
        reason = "unclosed"
    elif error.msg == "Extra data":
        reason = "extra" if before.endswith("}") else "not_object"
    elif rest[0] in "'‘’“”„":
        reason = "quotes"
    elif "','" in error.msg:
        reason = "no_comma"
    else:
        reason = "syntax"
    found = rest[:1] if reason == "quotes" else quote(rest.partition("\n")[0][:12])
    return UnreadableFile(reason, line=error.lineno, column=error.colno, found=found)
