"""Races know who is at them, who made them and who is invited, and keep their racers' names."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("races", _flag("generated_names"))
    op.add_column("race_members", sa.Column("away_since", sa.BigInteger()))
    op.add_column("race_members", _flag("is_maker"))
    op.add_column("race_members", sa.Column("invitation", sa.Text()))
    op.add_column("race_members", sa.Column("name_at_start", sa.Text()))
    # Who made an earlier race is not known, so its host stands in.
    op.execute(
        "UPDATE race_members SET is_maker = (1 = 1)"
        " WHERE player = (SELECT host FROM races WHERE races.id = race_members.race)"
    )
    op.execute(
        "UPDATE race_members"
        " SET name_at_start = (SELECT name FROM players WHERE players.id = race_members.player)"
        " WHERE race IN (SELECT id FROM races WHERE status <> 'waiting')"
    )
    op.execute(
        "UPDATE race_members SET away_since = 0"
        " WHERE race IN (SELECT id FROM races WHERE status = 'over')"
    )
    here = sa.text("away_since IS NULL")
    op.create_index(
        "ix_race_members_here",
        "race_members",
        ["race", "player"],
        sqlite_where=here,
        postgresql_where=here,
    )


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
