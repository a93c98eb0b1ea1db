"""Deals have levels. Everything stored before is ungraded."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for table in ("games", "results", "standings", "winnable_seeds", "dailies", "races"):
        op.add_column(table, sa.Column("level", sa.Text()))
    op.add_column("winnable_seeds", sa.Column("kept_for", sa.Text()))
    op.add_column("races", sa.Column("deal_level", sa.Text()))
    _index(
        "games",
        ["level", "draw", "started_at"],
        "slot IS NOT NULL AND started_at IS NOT NULL AND level IS NOT NULL",
    )
    _index("results", ["level", "draw", "closed_at", "won", "voided"], "level IS NOT NULL")
    op.create_table(
        "level_stats",
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("draw", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("level", sa.Text(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.Column("best_ms", sa.BigInteger()),
        sa.Column("fewest_moves", sa.Integer()),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("best_streak", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name=op.f("fk_level_stats_player"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", "draw", "level", name=op.f("pk_level_stats")),
    )


def _index(table: str, columns: list[str], where: str) -> None:
    only = sa.text(where)
    op.create_index(
        f"ix_{table}_by_level", table, columns, sqlite_where=only, postgresql_where=only
    )
