"""Describes the installed commands and public Python names as JSON, for `compare.py`."""

import inspect
import re
from importlib import import_module, metadata
from typing import Literal, get_args, get_origin

import typer

PROGRAMS = ("foighne", "foighne-server")
# The names that docs/python.md, solver.md and coach.md give. None is the module's `__all__`.
PUBLIC = {
    "foighne_client": None,
    "foighne.rules": None,
    "foighne.solver": None,
    "foighne.coach": None,
    "foighne.coach.bots": "play_deal",
    "foighne.seeds": "BadSeed deal seed_sha256 tidy_seed",
    "foighne.records": "IllegalRecord MAX_BYTES Record UnreadableFile read_record replay",
    "foighne.protocol.views": "ColumnView GameView LastAction Player RaceView Racer",
    "foighne.protocol.players": "ModeStats Stats",
}
# Classes of which the docs make only these members public.
PARTLY_PUBLIC = {"Line": {"table", "draw", "length"}, "UnreadableFile": set()}
# Programs build these. They only receive the other classes, whose constructors may change.
CONSTRUCTED = {"Table", "Column", "Record", "Refusal"}
# A measurement, which follows the solver.
ANY_VALUE = {"BYTES_PER_STATE"}


def commands():
    """The flags and arguments of each command, each as a JSON schema."""
    found = {}
    for program in PROGRAMS:
        (script,) = metadata.entry_points(group="console_scripts", name=program)
        group = typer.main.get_command(import_module(script.module).app)
        found[program] = _flags(group)
        found |= {f"{program} {name}": _flags(it) for name, it in group.commands.items()}
    return found


def _flags(command):
    arguments = [it for it in command.params if it.param_type_name == "argument"]
    flags = {f"argument {number}": _flag(it) for number, it in enumerate(arguments, 1)}
    for option in command.params:
        if option not in arguments:
            flags |= dict.fromkeys(option.opts + option.secondary_opts, _flag(option))
    return flags


def _flag(parameter):
    kind, variables = parameter.type_descriptor.annotation, parameter.envvar or []
    choices = get_args(kind) if get_origin(kind) is Literal else ()
    facts = {
        "type": "boolean" if kind is bool else "string",
        "format": kind.__name__ if kind in (int, float) else None,
        "enum": [str(choice) for choice in choices] or None,
        "minimum": parameter.min,
        "maximum": parameter.max,
        "maxItems": None if parameter.nargs == -1 or parameter.multiple else parameter.nargs,
        "default": None if parameter.default in (None, "") else str(parameter.default),
        "mandatory": parameter.required or None,
        "variables": [variables] if isinstance(variables, str) else list(variables) or None,
    }
    return {name: fact for name, fact in facts.items() if fact is not None}


def python_names():
    found = {}
    for module_name, names in PUBLIC.items():
        module = import_module(module_name)
        for name in names.split() if names else module.__all__:
            if hasattr(module, name):
                found |= describe(f"{module_name}.{name}", getattr(module, name))
    return found


def describe(name, thing):
    """Facts about a constant, a function, or a class and its members, by full name."""
    short_name = name.rpartition(".")[2]
    if inspect.isroutine(thing):
        return {name: {"kind": _how_called(thing), "parameters": _parameters(thing)}}
    if not inspect.isclass(thing):
        return {name: {} if short_name in ANY_VALUE else {"value": repr(thing)}}
    facts = {"kind": "class", "bases": [base.__name__ for base in thing.__mro__ if _known(base)]}
    if short_name in CONSTRUCTED:
        facts["parameters"] = _parameters(thing)
    if hasattr(thing, "_fields") and short_name not in PARTLY_PUBLIC:
        # Programs unpack a tuple, so even a field added at its end would break them.
        facts["tuple"] = list(thing._fields)
    found = {name: facts}
    members = _members(thing)
    for member in sorted(members & PARTLY_PUBLIC.get(short_name, members)):
        value = getattr(thing, member, None)
        is_method = inspect.isroutine(value) and not hasattr(value, "attrname")
        inside = f"{name}.{member}"
        found |= describe(inside, value) if is_method else {inside: {"kind": "attribute"}}
    return found


def _known(base):
    """Whether a program could name this class in `except` or `isinstance`."""
    return base.__module__ == "builtins" and base.__name__ not in ("object", "tuple")


def _members(cls):
    names = set()
    for base in cls.__mro__:
        if base.__module__.startswith(("foighne", "tests")):
            names |= {*vars(base), *inspect.get_annotations(base)}
            if inspect.isfunction(init := vars(base).get("__init__")):
                names |= set(re.findall(r"self\.(\w+)", _source(init)))
    return {name for name in names if not name.startswith("_")}


def _source(function):
    # A dataclass's `__init__` has no source, and its fields are among the annotations.
    return "" if function.__code__.co_filename == "<string>" else inspect.getsource(function)


def _how_called(function):
    if inspect.iscoroutinefunction(function):
        return "await"
    if inspect.isasyncgenfunction(function):
        return "async for"
    return "async with" if inspect.isasyncgenfunction(inspect.unwrap(function)) else "call"


def _parameters(function):
    return {
        name: {"kind": it.kind.name}
        | ({} if it.default is it.empty else {"default": repr(it.default)})
        for name, it in inspect.signature(function).parameters.items()
    }
