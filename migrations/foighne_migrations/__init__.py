"""Alembic migrations, which the server applies when it starts."""
