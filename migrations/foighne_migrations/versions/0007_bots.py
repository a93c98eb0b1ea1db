"""A player may be marked as a bot."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("bot", sa.Boolean(), nullable=False, server_default=sa.false())
    )
