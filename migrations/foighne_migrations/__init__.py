"""Alembic migrations, which the server applies when it starts."""

VERSION_TABLE = "foighne_version"
