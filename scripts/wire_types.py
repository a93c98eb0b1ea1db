"""Writes the page's copy of the protocol into `web/generated/`.

`wire.d.ts` is not committed: `npm run types` writes it afresh before every type check.
`constants.js` is committed, because the wheel's build bundles the page without importing the
server. With `--check` it is left alone, and the script fails if it is out of date.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import msgspec

from foighne.protocol import errors, frames, limits, views
from foighne.protocol.pages import PAGES
from foighne_server.web.api import JSON, PREFIX
from foighne_server.web.openapi import document
from foighne_server.web.routes import ROUTES

Json = dict[str, Any]

CLIENT = Path(__file__).parents[1] / "client"
GENERATED = CLIENT / "foighne_client" / "web" / "generated"
BANNER = "// Generated from foighne.protocol by `make wire`. Do not edit."
# JSON Schema names only the Structs, so the aliases that the page uses are listed here.
ALIASES = {"Draw": views.Draw, "Kind": views.Kind, "Verdict": views.Verdict, "Code": errors.Code}


def constants() -> str:
    numbers = {name: value for name, value in vars(limits).items() if name.isupper()}
    numbers["CLOSE_SIGNED_OUT"] = frames.CLOSE_SIGNED_OUT
    lines = [
        BANNER,
        *(f"export const {name} = {value};" for name, value in numbers.items()),
        "export const PAGES = /** @type {const} */ ([",
        *(f'  [/^{_pattern(path)}$/, "{module}"],' for path, module in PAGES.items()),
        "]);",
    ]
    return "\n".join(lines) + "\n"


def _pattern(path: str) -> str:
    """A page's path as a JavaScript regular expression, which also allows a final slash."""
    slashes = path.rstrip("/").replace("/", r"\/") + r"\/?"
    return re.sub(r"{(\w+):?(.*?)}", lambda part: f"(?<{part[1]}>{part[2] or '[^/]+'})", slashes)


def schema() -> Json:
    """One JSON Schema: `Routes[method][path]` has a route's `input` and `reply`."""
    openapi = document(ROUTES, "")
    models = openapi["components"]["schemas"]
    socket = openapi["paths"].pop(f"{PREFIX}/ws")["get"]
    methods: dict[str, Json] = {}
    for path, operations in openapi["paths"].items():
        for method, operation in operations.items():
            if path.startswith(PREFIX):
                route = _object({"input": _input(operation, models), "reply": _reply(operation)})
                methods.setdefault(method.upper(), {})[path.removeprefix(PREFIX)] = route
    _require_defaults(models)
    named = {name: msgspec.json.schema(alias) for name, alias in ALIASES.items()}
    named |= {"Command": socket["x-commands"], "Frame": socket["x-frames"]}
    routes = _object({method: _object(paths) for method, paths in methods.items()})
    return routes | {"title": "Routes", "$defs": models | named}


def _input(operation: Json, models: Json) -> Json:
    """The path's parameters, the query's and the body's fields, as one object."""
    fields = {part["name"]: part["schema"] for part in operation["parameters"]}
    required = [part["name"] for part in operation["parameters"] if part.get("required")]
    if "requestBody" in operation:
        body = models[operation["requestBody"]["content"][JSON]["schema"]["$ref"].split("/")[-1]]
        fields |= body["properties"]
        required += body["required"]
    return _object(fields) | {"required": required}


def _reply(operation: Json) -> Json:
    successes = [reply for status, reply in operation["responses"].items() if status[0] == "2"]
    # A body that is not JSON is a file. `tsType` is the converter's way to name a TypeScript type.
    bodies = [
        body["schema"] if media_type == JSON else {"tsType": "Blob"}
        for reply in successes
        for media_type, body in reply.get("content", {}).items()
    ]
    return {"anyOf": bodies or [{"type": "null"}]}


def _require_defaults(models: Json) -> None:
    """A field with a default is still always sent, unless its Struct has `omit_defaults`."""
    structs = msgspec.Struct.__subclasses__()
    for struct in structs:
        structs += struct.__subclasses__()
        model = models.get(struct.__name__)
        ours = struct.__module__.startswith("foighne.protocol")
        if model and ours and not struct.__struct_config__.omit_defaults:
            fields = msgspec.structs.fields(struct)
            model["required"] = [f.encode_name for f in fields if f.default is not msgspec.UNSET]


def _object(properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def types() -> str:
    converter = CLIENT / "node_modules/json-schema-to-typescript/dist/src/cli.js"
    options = ["--no-additionalProperties", "--unreachableDefinitions", "--no-format"]
    source = json.dumps(schema()).replace("#/components/schemas/", "#/$defs/")
    command = ["node", str(converter), *options, "--bannerComment", BANNER]
    return subprocess.check_output(command, input=source, encoding="utf-8")


if __name__ == "__main__":
    (GENERATED / "wire.d.ts").write_text(types(), encoding="utf-8")
    if "--check" not in sys.argv:
        (GENERATED / "constants.js").write_bytes(constants().encode())
    elif (GENERATED / "constants.js").read_text(encoding="utf-8") != constants():
        sys.exit("web/generated/constants.js is out of date. Run `make wire`, and commit it.")
