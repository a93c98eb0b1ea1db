"""Rebuilds and erasures are done in steps, and a deal's board finds its secret wins."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("erased", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    secret_win = "won AND kind IN ('random', 'winnable', 'daily', 'race')"
    for name, table, column, condition in (
        ("ix_players_erased", "players", "id", sa.text("erased")),
        ("ix_results_secret_wins", "results", "seed", sa.text(secret_win)),
    ):
        op.create_index(name, table, [column], sqlite_where=condition, postgresql_where=condition)
    op.create_index("ix_results_in_order", "results", ["player", "draw", "variant", "number"])
    op.create_table(
        "rebuilds",
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("ticket", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name=op.f("fk_rebuilds_player"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", name=op.f("pk_rebuilds")),
    )
    # Those off the public boards had no rows, and now need them for their groups' boards.
    op.execute(
        "INSERT INTO rebuilds (player, ticket)"
        " SELECT id, 'upgrade' FROM players WHERE played AND (hidden OR NOT listed)"
    )
