"""Finds what the present code has lost of a release. Additions are never reported.

Each function yields one line for each loss, which begins with where it is.
"""

from operator import gt, lt

# For each bound in a schema, the comparison by which a new value accepts less than the old.
TIGHTER = {
    **dict.fromkeys(["minimum", "exclusiveMinimum", "minLength", "minItems"], gt),
    **dict.fromkeys(["maximum", "exclusiveMaximum", "maxLength", "maxItems"], lt),
}
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def value_losses(old, new, where=""):
    """For JSON values. An object may gain fields; all else must be equal."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, was, now in _pairs(old, new):
            if now is _GONE:
                yield f"{where}.{name} is gone"
            else:
                yield from value_losses(was, now, f"{where}.{name}")
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield f"{where} had {len(old)} items, and has {len(new)}"
        else:
            for index, (was, now) in enumerate(zip(old, new, strict=True)):
                yield from value_losses(was, now, f"{where}[{index}]")
    # In Python, True == 1.
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield f"{where} was {old!r}, and is {new!r}"


def api_losses(old, new):
    """For two OpenAPI documents, with the socket's commands and frames."""
    schemes = [document["components"]["securitySchemes"] for document in (old, new)]
    yield from value_losses(_without_prose(schemes[0]), schemes[1], "securitySchemes")
    for name, was, now in _pairs(_operations(old), _operations(new)):
        if now is _GONE:
            yield f"{name} is gone"
        else:
            yield from _operation_losses(_inline(was, old), _inline(now, new), name)


def _operation_losses(old, new, where):
    yield from value_losses(old["operationId"], new["operationId"], f"{where} operationId")
    for scheme in old["security"]:
        if scheme not in new["security"]:
            yield f"{where} no longer admits {next(iter(scheme), 'anyone')}"
    yield from schema_losses(_request(old), _request(new), where, sent=True)
    for status, was, now in _pairs(old["responses"], new["responses"]):
        if now is _GONE:
            yield f"{where} {status} is gone"
        else:
            yield from schema_losses(_bodies(was), _bodies(now), f"{where} {status}", sent=False)
    for name, sent in [("x-commands", True), ("x-frames", False)]:
        if name in old:
            yield from schema_losses(old[name], new.get(name, {"anyOf": []}), name, sent=sent)


def schema_losses(old, new, where, *, sent):
    """A client that `sent` a value must still be accepted; one that reads it, not surprised."""
    olds, news = _alternatives(old), _alternatives(new)
    if sent and "anything" in news:
        return
    for kind, was, now in _pairs(olds, news):
        if now is _GONE:
            yield f"{where} can no longer be {kind}"
        else:
            inside = f"{where}({kind})" if _tag(was) else where
            yield from _alternative_losses(was, now, inside, sent)
    if not sent and "anything" not in olds:
        # Clients are told to ignore frames of a type that they do not know.
        for kind in sorted(news.keys() - olds.keys()):
            if not _tag(news[kind]):
                yield f"{where} may now be {kind}"


def _alternative_losses(old, new, where, sent):
    if "enum" in new:
        if sent and "enum" not in old:
            yield f"{where} takes only {new['enum']}"
        for value in old.get("enum", []):
            if value not in new["enum"]:
                yield f"{where} can no longer be {value!r}"
    if sent:
        for bound, is_tighter in TIGHTER.items():
            if bound in new and (bound not in old or is_tighter(new[bound], old[bound])):
                yield f"{where} has a tighter {bound}"
        for rule in ("pattern", "format"):
            if rule in new and new[rule] != old.get(rule):
                yield f"{where} has a new {rule}"
        if old.get("additionalProperties", True) and new.get("additionalProperties") is False:
            yield f"{where} refuses unknown fields"
    was_required, is_required = set(old.get("required", [])), set(new.get("required", []))
    if sent:
        yield from (
            f"{where}.{name} is now required" for name in sorted(is_required - was_required)
        )
    for name, was, now in _pairs(old.get("properties", {}), new.get("properties", {})):
        inside = f"{where}.{name}"
        if now is _GONE:
            yield f"{inside} is gone"
            continue
        if not sent and name in was_required - is_required:
            yield f"{inside} may now be missing"
        if sent and was.get("default") is not None:
            yield from value_losses(was["default"], now.get("default"), f"{inside} default")
        yield from schema_losses(was, now, inside, sent=sent)
    for part in ("items", "additionalProperties"):
        if isinstance(old.get(part), dict):
            yield from schema_losses(old[part], new.get(part) or {}, f"{where}[]", sent=sent)


def command_losses(old, new):
    """For two results of `surface.commands`."""
    for command, was, now in _pairs(old, new):
        if now is _GONE:
            yield f"{command} is gone"
        else:
            yield from schema_losses(_as_schema(was), _as_schema(now), command, sent=True)
            for flag in sorted(was.keys() & now.keys()):
                variables = now[flag].get("variables", [])
                for variable in was[flag].get("variables", []):
                    if variable not in variables:
                        yield f"{command}.{flag} no longer reads {variable}"


def python_losses(old, new):
    """For two results of `surface.python_names`."""
    for name, was, now in _pairs(old, new):
        if now is _GONE:
            yield f"{name} is gone"
            continue
        for fact in sorted(was.keys() & {"kind", "value", "tuple"}):
            yield from value_losses(was[fact], now.get(fact), f"{name} {fact}")
        for base in was.get("bases", []):
            if base not in now.get("bases", []):
                yield f"{name} is no longer a {base}"
        if "parameters" in was:
            yield from _signature_losses(was["parameters"], now.get("parameters", {}), name)


def _signature_losses(old, new, where):
    for name, was, now in _pairs(old, new):
        if now is _GONE:
            yield f"{where}({name}) is gone"
            continue
        if now["kind"] not in (was["kind"], "POSITIONAL_OR_KEYWORD"):
            yield f"{where}({name}) is now {now['kind']}"
        elif was["kind"] in POSITIONAL and list(old).index(name) != list(new).index(name):
            yield f"{where}({name}) has moved"
        if "default" in was:
            yield from value_losses(was["default"], now.get("default"), f"{where}({name}) default")
    for name, now in new.items():
        if name not in old and "default" not in now and not now["kind"].startswith("VAR_"):
            yield f"{where}({name}) is now required"


_GONE = object()


def _pairs(old, new):
    return [(name, was, new.get(name, _GONE)) for name, was in old.items()]


def _without_prose(schemes):
    return {
        name: {field: value for field, value in scheme.items() if field != "description"}
        for name, scheme in schemes.items()
    }


def _operations(document):
    return {
        f"{method.upper()} {path}": operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def _inline(part, document):
    """Replaces each `$ref` by its schema, so that a model may be renamed."""
    if isinstance(part, list):
        return [_inline(item, document) for item in part]
    if not isinstance(part, dict):
        return part
    inlined = {name: _inline(value, document) for name, value in part.items() if name != "$ref"}
    if "$ref" in part:
        name = part["$ref"].rpartition("/")[2]
        return _inline(document["components"]["schemas"][name], document) | inlined
    return inlined


def _as_schema(fields):
    """Named inputs, as the schema of one object."""
    required = [name for name, field in fields.items() if field.get("mandatory")]
    return {"type": "object", "properties": fields, "required": required}


def _request(operation):
    fields = {
        f"{field['in']} {field['name']}": field["schema"] | {"mandatory": field.get("required")}
        for field in operation.get("parameters", [])
    }
    if body := operation.get("requestBody"):
        fields["body"] = _bodies(body) | {"mandatory": body.get("required")}
    return _as_schema(fields)


def _bodies(message):
    content = message.get("content", {})
    return _as_schema({media_type: body["schema"] for media_type, body in content.items()})


def _tag(schema):
    """The `type` that tells a command or a frame from the others, if this is one."""
    values = schema.get("properties", {}).get("type", {}).get("enum", [])
    return values[0] if len(values) == 1 else None


def _alternatives(schema):
    """The branches of a union, by their tag or else their JSON type."""
    if "anyOf" in schema:
        return {kind: it for part in schema["anyOf"] for kind, it in _alternatives(part).items()}
    if "enum" in schema:
        names = {str: "string", int: "integer", bool: "boolean", type(None): "null"}
        return {
            name: schema | {"enum": values}
            for kind, name in names.items()
            if (values := [value for value in schema["enum"] if type(value) is kind])
        }
    return {_tag(schema) or schema.get("type", "anything"): schema}
