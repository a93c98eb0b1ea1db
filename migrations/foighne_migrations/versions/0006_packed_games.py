"""A closed game's log is packed into one value. The server does that later, in the background."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

# The key of `actions` refuses a move from a process that has not heard that a game is over. Once
# the rows are gone this trigger does. It runs after the insert, which on PostgreSQL may have had
# to wait for the packing to commit.
TRIGGER = {
    "sqlite": [
        """CREATE TRIGGER refuse_packed_game AFTER INSERT ON actions
        WHEN EXISTS (SELECT 1 FROM packed_logs WHERE game = NEW.game)
        BEGIN SELECT RAISE(ABORT, 'the game is packed'); END"""
    ],
    "postgresql": [
        """CREATE FUNCTION refuse_packed_game() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF EXISTS (SELECT 1 FROM packed_logs WHERE game = NEW.game) THEN
                RAISE unique_violation USING MESSAGE = 'the game is packed';
            END IF;
            RETURN NULL;
        END $$""",
        """CREATE TRIGGER refuse_packed_game AFTER INSERT ON actions
        FOR EACH ROW EXECUTE FUNCTION refuse_packed_game()""",
    ],
}


def upgrade() -> None:
    op.create_table(
        "packed_logs",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("log", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("game", name="pk_packed_logs"),
        sa.ForeignKeyConstraint(
            ["game"], ["games.id"], name="fk_packed_logs_game", ondelete="CASCADE"
        ),
    )
    op.add_column(
        "games", sa.Column("packed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    awaiting = sa.text("slot IS NULL AND NOT packed")
    op.create_index(
        "ix_games_to_pack", "games", ["id"], sqlite_where=awaiting, postgresql_where=awaiting
    )
    for statement in TRIGGER[op.get_bind().dialect.name]:
        op.execute(statement)
