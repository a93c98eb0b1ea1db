"""Indexes hold the house rules and the level, so that the admin's counts read no table's rows."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.drop_index("ix_games_by_level", "games")
    _replace(
        "ix_games_in_play",
        "games",
        ["draw", "started_at", "player", "variant", "level"],
        "slot IS NOT NULL AND started_at IS NOT NULL",
    )
    _replace(
        "ix_results_times",
        "results",
        ["draw", "elapsed_ms", "closed_at"],
        "won AND NOT voided AND variant = 'standard'",
    )


def _replace(index: str, table: str, columns: list[str], where: str) -> None:
    op.drop_index(index, table)
    only = sa.text(where)
    op.create_index(index, table, columns, sqlite_where=only, postgresql_where=only)
