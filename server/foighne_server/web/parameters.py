"""Reads a path's and a query's parameters. A refusal says what was wanted."""

from collections.abc import Mapping
from functools import cache
from types import NoneType
from typing import Any, get_args

import msgspec
from msgspec import inspect

from foighne.protocol.errors import Refusal


def read_query(query: Mapping[str, str], kind: type[msgspec.Struct]) -> msgspec.Struct:
    """A parameter that is empty counts as left out, and one that is unknown is ignored."""
    return kind(
        **{
            field.name: read_parameter(field.encode_name, text, when_given(field.type))
            for field in _fields(kind)
            if (text := query.get(field.encode_name))
        }
    )


def read_parameter(name: str, text: str, kind: Any) -> Any:
    try:
        return msgspec.convert(text, kind, strict=False)
    except msgspec.ValidationError:
        wanted = _wanted(inspect.type_info(kind))
        raise Refusal("bad_request", f"`{name}` must be {wanted}.") from None


def when_given(kind: Any) -> Any:
    """A query string has no null: an optional parameter is just left out."""
    return get_args(kind)[0] if NoneType in get_args(kind) else kind


@cache
def _fields(kind: type[msgspec.Struct]) -> tuple[msgspec.structs.FieldInfo, ...]:
    return msgspec.structs.fields(kind)


def _wanted(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata(extra_json_schema={"examples": [example]}):
            return f"like {example}"
        case inspect.Metadata(type=plain):
            return _wanted(plain)
        case inspect.LiteralType(values=(*others, last)):
            return f"{', '.join(map(str, others))} or {last}"
        case inspect.IntType(ge=int(least), le=int(most)):
            return f"a whole number from {least} to {most}"
        case inspect.DateType():
            return "a date such as 2026-03-17"
        case inspect.StrType(max_length=int(most)):
            return f"at most {most} characters"
    return "as the OpenAPI document describes it"
