"""Games may have house rules. Everything stored before has the standard ones."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for table in ("games", "results"):
        op.add_column(
            table, sa.Column("variant", sa.Text(), nullable=False, server_default="standard")
        )
    op.add_column(
        "players", sa.Column("vegas_balance", sa.BigInteger(), nullable=False, server_default="0")
    )
    only = sa.text("variant <> 'standard'")
    op.create_index(
        "ix_results_by_variant",
        "results",
        ["draw", "closed_at", "variant"],
        sqlite_where=only,
        postgresql_where=only,
    )
    op.create_table(
        "variant_stats",
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("draw", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.Column("best_ms", sa.BigInteger()),
        sa.Column("fewest_moves", sa.Integer()),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("best_streak", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name=op.f("fk_variant_stats_player"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", "draw", "variant", name=op.f("pk_variant_stats")),
    )
