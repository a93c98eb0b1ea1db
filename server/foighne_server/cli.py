"""The `foighne-server` command."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from foighne_server import settings as read
from foighne_server.errors import HostError
from foighne_server.settings import Settings, default_database

T = TypeVar("T")

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def option(name: str, metavar: str, description: str) -> Any:
    """An option that we parse ourselves, so that a bad flag or variable gets a one-line error."""
    return typer.Option(envvar=f"FOIGHNE_{name}", metavar=metavar, help=description)


DatabaseOption = Annotated[
    str,
    option(
        "DATABASE",
        "PATH_OR_URL",
        "A SQLite file or a postgresql:// URL. By default, a file in your data folder.",
    ),
]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace a file that is there.")]


@app.callback(invoke_without_command=True)
def foighne_server(
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Hosts Foighne: Klondike solitaire in Irish and English."""
    if version:
        print("foighne-server", metadata.version("foighne"))
        raise typer.Exit


@app.command()
def serve(
    host: Annotated[str, option("HOST", "ADDRESS", "Where to listen. 127.0.0.1 by default.")] = "",
    port: Annotated[str, option("PORT", "N", "0 takes any free port.")] = "8080",
    database: DatabaseOption = "",
    lan: Annotated[
        bool, typer.Option("--lan", help="Serve the local network. Or set FOIGHNE_LAN=on.")
    ] = False,
    public_url: Annotated[str, option("PUBLIC_URL", "URL", "The address that players use.")] = "",
    trusted_proxies: Annotated[
        str, option("TRUSTED_PROXIES", "NETWORKS", "Whose forwarding headers to believe.")
    ] = "",
    rate_limits: Annotated[str, option("RATE_LIMITS", "on|off", "Off for load tests.")] = "on",
    max_connections: Annotated[
        str, option("MAX_CONNECTIONS", "N", "Past this, new sockets are refused.")
    ] = "20000",
    admin_token: Annotated[
        str, option("ADMIN_TOKEN", "TOKEN", "Without one, the admin routes refuse everyone.")
    ] = "",
    max_moves_per_second: Annotated[
        str,
        option(
            "MAX_MOVES_PER_SECOND", "RATE", "A faster win is held off the boards. 0 holds none."
        ),
    ] = "10",
    timezone: Annotated[str, option("TIMEZONE", "ZONE", "Where days begin.")] = "UTC",
    redis_url: Annotated[
        str, option("REDIS_URL", "URL", "Redis or Valkey, for several servers.")
    ] = "",
    solver_workers: Annotated[
        str, option("SOLVER_WORKERS", "N", "0 turns off hints and winnable deals.")
    ] = "1",
    prune_days: Annotated[
        str,
        option("PRUNE_DAYS", "N", "How long unplayed deals and guests are kept. 0 is for ever."),
    ] = "30",
    log_level: Annotated[
        str,
        option(
            "LOG_LEVEL", "LEVEL", "debug, info, warning, error, or auto: warning on a terminal."
        ),
    ] = "auto",
    log_format: Annotated[
        str, option("LOG_FORMAT", "FORMAT", "json, text, or auto: text on a terminal.")
    ] = "auto",
) -> None:
    """Migrates the database, then serves the game."""
    lan = lan or _setting("lan", os.environ.get("FOIGHNE_LAN") or "off", read.read_switch)
    settings = Settings(
        database=database.strip() or default_database(),
        host=host.strip().strip("[]") or ("0.0.0.0" if lan else "127.0.0.1"),
        port=_setting("port", port, partial(read.read_count, most=65535)),
        public_url=_setting("public-url", public_url, read.read_public_url) if public_url else None,
        trusted_proxies=_setting("trusted-proxies", trusted_proxies, read.read_networks),
        rate_limits=_setting("rate-limits", rate_limits, read.read_switch),
        max_connections=_setting(
            "max-connections", max_connections, partial(read.read_count, least=1, most=1_000_000)
        ),
        admin_token=admin_token.strip() or None,
        max_moves_per_second=_setting("max-moves-per-second", max_moves_per_second, read.read_rate),
        timezone=_setting("timezone", timezone, read.read_timezone),
        redis_url=_setting("redis-url", redis_url, read.read_redis_url) if redis_url else None,
        solver_workers=_setting(
            "solver-workers", solver_workers, partial(read.read_count, most=64)
        ),
        prune_days=_setting("prune-days", prune_days, partial(read.read_count, most=36_500)),
        log_level=_setting(
            "log-level", log_level, partial(read.read_choice, choices=read.LOG_LEVELS)
        ),
        log_format=_setting(
            "log-format", log_format, partial(read.read_choice, choices=read.LOG_FORMATS)
        ),
    )
    # Imported late, so that help and a bad setting are answered at once.
    from foighne_server.greeting import for_the_network, for_this_machine, greet
    from foighne_server.listening import listen
    from foighne_server.serve import run

    with listen(settings.host, settings.port) as listener:
        settings = replace(settings, port=listener.getsockname()[1])
        if lan:
            settings, lines = for_the_network(settings)
        else:
            lines = for_this_machine(settings)
        run(settings, listener, partial(greet, settings, lines))


@app.command()
def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The copy to make.")],
    database: DatabaseOption = "",
    force: ForceOption = False,
) -> None:
    """Copies a SQLite database, even during play."""
    from foighne_server.db.backup import copy_database
    from foighne_server.db.engines import full_path

    source, target = _sqlite_file(database, "Use pg_dump for PostgreSQL."), full_path(file)
    copy_database(source, target, replace=force)
    print(f"Backed up {source} to {target}.")


@app.command()
def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A copy that `backup` made.")],
    database: DatabaseOption = "",
    force: ForceOption = False,
) -> None:
    """Puts a backup in place of a SQLite database. Its server must be stopped."""
    from foighne_server.db.backup import copy_database
    from foighne_server.db.engines import full_path

    source, target = full_path(file), _sqlite_file(database, "Use pg_restore for PostgreSQL.")
    # On a new machine the data folder is not there yet. If it cannot be made, the copy says so.
    with suppress(OSError):
        target.parent.mkdir(parents=True, exist_ok=True)
    copy_database(source, target, replace=force)
    print(f"Restored {target} from {source}.")


@app.command()
def compact(database: DatabaseOption = "") -> None:
    """Packs closed games, and gives free space back to the disk. Stop the server first."""
    import asyncio

    from foighne_server.compact import compact_database

    before, after = asyncio.run(compact_database(database.strip() or default_database()))
    print(f"The database took {before / 1e6:,.1f} MB, and now takes {after / 1e6:,.1f} MB.")


@app.command()
def move_to_postgres(
    url: Annotated[str, typer.Argument(metavar="URL", help="An empty PostgreSQL database.")],
    database: DatabaseOption = "",
) -> None:
    """Copies all of a SQLite database to PostgreSQL. Its server must be stopped."""
    import asyncio

    from foighne_server.db import transfer
    from foighne_server.db.engines import database_url, describe, sqlite_path
    from foighne_server.store import tables

    source, target = _sqlite_file(database, "Name it with --database."), database_url(url.strip())
    if sqlite_path(target):
        raise HostError("The URL must be like postgresql://user:password@host:5432/name.")
    for table, count in asyncio.run(
        transfer.move_to_postgres(source, target, tables.metadata)
    ).items():
        print(f"{count:>12,}  {table}")
    print(f"Moved {source} to {describe(target)}. Set FOIGHNE_DATABASE to that URL.")


def _sqlite_file(database: str, otherwise: str) -> Path:
    from foighne_server.db.engines import database_url, sqlite_path

    if path := sqlite_path(database_url(database.strip() or default_database())):
        return path
    raise HostError(f"This needs a SQLite database. {otherwise}")


def _setting(name: str, text: str, reader: Callable[[str], T]) -> T:
    try:
        return reader(text.strip())
    except ValueError as wanted:
        variable = "FOIGHNE_" + name.upper().replace("-", "_")
        # A URL may hold a password.
        given = "" if "@" in text else f", not {text!r}"
        raise HostError(f"--{name} ({variable}) must be {wanted}{given}.") from None


def main() -> None:
    # Treat SIGTERM as Ctrl-C, so that an interrupted backup deletes its partial file.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app()
    except HostError as error:
        sys.exit("foighne-server: " + " ".join(str(error).splitlines()))
