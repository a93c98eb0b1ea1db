"""A group's leader may manage players, and a result says how many cards were home."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column(
        "group_members",
        sa.Column("managed", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    only = sa.text("managed")
    op.create_index(
        "uq_group_members_managed",
        "group_members",
        ["player"],
        unique=True,
        sqlite_where=only,
        postgresql_where=only,
    )
    # The default is right for every win, so only the other rows need rewriting.
    op.add_column("results", sa.Column("home", sa.Integer(), nullable=False, server_default="52"))
    last = "SELECT home FROM actions WHERE actions.game = results.game ORDER BY seq DESC LIMIT 1"
    op.execute(f"UPDATE results SET home = coalesce(({last}), 0) WHERE NOT won")
