"""A player may be marked as a bot, and a game shared as a challenge."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("bot", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    _create("challenges", indexed=["player"])
    _create(
        "challenge_attempts",
        _reference("challenge_attempts", "challenge", "games", optional=True),
        _reference("challenge_attempts", "sender", "players", optional=True),
        sa.Column("sender_home", sa.Integer(), nullable=False),
        sa.Column("sender_ms", sa.BigInteger()),
        indexed=["player", "sender", "challenge"],
    )


def _create(table: str, *columns: sa.Column[Any], indexed: list[str]) -> None:
    op.create_table(
        table,
        _reference(table, "game", "games"),
        _reference(table, "player", "players"),
        *columns,
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("game", name=op.f(f"pk_{table}")),
    )
    op.create_index(f"ix_{table}_created_at", table, ["created_at"])
    for column in indexed:
        op.create_index(f"ix_{table}_{column}_created_at", table, [column, "created_at"])


def _reference(table: str, column: str, target: str, *, optional: bool = False) -> sa.Column[str]:
    on_delete = "SET NULL" if optional else "CASCADE"
    key = sa.ForeignKey(f"{target}.id", name=op.f(f"fk_{table}_{column}"), ondelete=on_delete)
    return sa.Column(column, sa.Text(), key, nullable=optional)
