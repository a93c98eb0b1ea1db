"""Groups and their members, a group's races, and names that an admin has locked."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "groups",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("leader", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_groups"),
        sa.UniqueConstraint("code", name="uq_groups_code"),
        sa.ForeignKeyConstraint(["leader"], ["players.id"], name="fk_groups_leader"),
    )
    op.create_index("ix_groups_leader", "groups", ["leader"])
    _players_of_a_group("group_members", sa.Column("joined_at", sa.BigInteger(), nullable=False))
    _players_of_a_group("group_removals")
    op.add_column("races", sa.Column("group", sa.Text()))
    for table, flag in (("races", "members_only"), ("players", "name_locked")):
        op.add_column(
            table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )


def _players_of_a_group(table: str, *columns: sa.Column[int]) -> None:
    op.create_table(
        table,
        sa.Column("group", sa.Text(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("group", "player", name=f"pk_{table}"),
        sa.ForeignKeyConstraint(
            ["group"], ["groups.id"], name=f"fk_{table}_group", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name=f"fk_{table}_player", ondelete="CASCADE"
        ),
    )
    op.create_index(f"ix_{table}_player", table, ["player"])
