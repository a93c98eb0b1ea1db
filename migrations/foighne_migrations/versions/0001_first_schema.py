"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "bands",
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("ranked_by", sa.Text(), nullable=False),
        sa.Column("key1", sa.BigInteger(), nullable=False),
        sa.Column("key2", sa.BigInteger(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("board", "ranked_by", "key1", "key2", name=op.f("pk_bands")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "dailies",
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("draw", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("ends_at", sa.BigInteger(), nullable=False),
        sa.Column("revealed", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("day", "draw", name=op.f("pk_dailies")),
    )
    op.create_table(
        "facts",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_facts")),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("folded_name", sa.Text(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("introduced", sa.Boolean(), nullable=False),
        sa.Column("played", sa.Boolean(), nullable=False),
        sa.Column("recovery_hash", sa.Text(), nullable=True),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_players")),
        sa.UniqueConstraint("recovery_hash", name=op.f("uq_players_recovery_hash")),
    )
    op.create_index(
        op.f("ix_players_folded_name_id"), "players", ["folded_name", "id"], unique=False
    )
    op.create_table(
        "winnable_seeds",
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("draw", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("seed", name=op.f("pk_winnable_seeds")),
    )
    op.create_table(
        "races",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("draw", sa.Integer(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("host", sa.Text(), nullable=True),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("ended_because", sa.Text(), nullable=True),
        sa.Column("seed", sa.Text(), nullable=True),
        sa.Column("starts_at", sa.BigInteger(), nullable=True),
        sa.Column("ends_at", sa.BigInteger(), nullable=True),
        sa.Column("rematch", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["host"], ["players.id"], name=op.f("fk_races_host"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_races")),
        sa.UniqueConstraint("code", name=op.f("uq_races_code")),
    )
    op.create_index(op.f("ix_races_host"), "races", ["host"], unique=False)
    op.create_index(
        op.f("ix_races_status_created_at"), "races", ["status", "created_at"], unique=False
    )
    op.create_table(
        "standings",
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("minus_wins", sa.Integer(), nullable=False),
        sa.Column("last_at", sa.BigInteger(), nullable=False),
        sa.Column("time_ms", sa.BigInteger(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("best_at", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name=op.f("fk_standings_player"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", "board", name=op.f("pk_standings")),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_standings_by_time",
        "standings",
        ["board", "time_ms", "moves", "best_at", "player"],
        unique=False,
    )
    op.create_index(
        "ix_standings_by_wins",
        "standings",
        ["board", "minus_wins", "last_at", "player"],
        unique=False,
    )
    op.create_table(
        "stats",
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("draw", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.Column("best_ms", sa.BigInteger(), nullable=True),
        sa.Column("fewest_moves", sa.Integer(), nullable=True),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("best_streak", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name=op.f("fk_stats_player"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", "draw", name=op.f("pk_stats")),
    )
    op.create_table(
        "tokens",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name=op.f("fk_tokens_player"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("hash", name=op.f("pk_tokens")),
    )
    op.create_index(op.f("ix_tokens_player"), "tokens", ["player"], unique=False)
    op.create_table(
        "games",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("draw", sa.Integer(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=True),
        sa.Column("day", sa.Text(), nullable=True),
        sa.Column("race", sa.Text(), nullable=True),
        sa.Column("repeat", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=True),
        sa.Column("elapsed_ms", sa.BigInteger(), nullable=False),
        sa.Column("paused_seq", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name=op.f("fk_games_player"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["race"], ["races.id"], name=op.f("fk_games_race")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_games")),
        sa.UniqueConstraint("player", "slot", name=op.f("uq_games_player_slot")),
    )
    op.create_index(
        "ix_games_in_play",
        "games",
        ["draw", "started_at", "player"],
        unique=False,
        sqlite_where=sa.text("slot IS NOT NULL AND started_at IS NOT NULL"),
        postgresql_where=sa.text("slot IS NOT NULL AND started_at IS NOT NULL"),
    )
    op.create_index(
        "ix_games_in_play_by_player",
        "games",
        ["player", "started_at"],
        unique=False,
        sqlite_where=sa.text("slot IS NOT NULL AND started_at IS NOT NULL"),
        postgresql_where=sa.text("slot IS NOT NULL AND started_at IS NOT NULL"),
    )
    op.create_index(
        "ix_games_open_in_race",
        "games",
        ["race"],
        unique=False,
        sqlite_where=sa.text("race IS NOT NULL AND slot IS NOT NULL"),
        postgresql_where=sa.text("race IS NOT NULL AND slot IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_games_player_started_at"), "games", ["player", "started_at"], unique=False
    )
    op.create_index(
        "uq_games_first_attempt",
        "games",
        ["player", "day", "draw"],
        unique=True,
        sqlite_where=sa.text("day IS NOT NULL AND started_at IS NOT NULL AND NOT repeat"),
        postgresql_where=sa.text("day IS NOT NULL AND started_at IS NOT NULL AND NOT repeat"),
    )
    op.create_index(
        "uq_games_winnable_seed",
        "games",
        ["seed"],
        unique=True,
        sqlite_where=sa.text("kind = 'winnable'"),
        postgresql_where=sa.text("kind = 'winnable'"),
    )
    op.create_table(
        "race_members",
        sa.Column("race", sa.Text(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("joined", sa.Integer(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("present", sa.Boolean(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=True),
        sa.Column("home", sa.Integer(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=True),
        sa.Column("time_ms", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name=op.f("fk_race_members_player"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["race"], ["races.id"], name=op.f("fk_race_members_race"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("race", "player", name=op.f("pk_race_members")),
        sa.UniqueConstraint("race", "place", name=op.f("uq_race_members_race_place")),
    )
    op.create_index(op.f("ix_race_members_player"), "race_members", ["player"], unique=False)
    op.create_table(
        "actions",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("seq", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=True),
        sa.Column("command", sa.Text(), nullable=True),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("elapsed_ms", sa.BigInteger(), nullable=False),
        sa.Column("ranked_ms", sa.BigInteger(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("home", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game"], ["games.id"], name=op.f("fk_actions_game"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game", "seq", name=op.f("pk_actions")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "results",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("draw", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("daily", sa.Text(), nullable=True),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("assisted", sa.Boolean(), nullable=False),
        sa.Column("held", sa.Boolean(), nullable=False),
        sa.Column("repeat", sa.Boolean(), nullable=False),
        sa.Column("late", sa.Boolean(), nullable=False),
        sa.Column("voided", sa.Boolean(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("undos", sa.Integer(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("elapsed_ms", sa.BigInteger(), nullable=True),
        sa.Column("ranked_ms", sa.BigInteger(), nullable=True),
        sa.Column("closed_at", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game"], ["games.id"], name=op.f("fk_results_game"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name=op.f("fk_results_player"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game", name=op.f("pk_results")),
    )
    op.create_index(
        "ix_results_daily",
        "results",
        ["daily", "draw"],
        unique=False,
        sqlite_where=sa.text("daily IS NOT NULL"),
        postgresql_where=sa.text("daily IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_results_draw_closed_at_player"),
        "results",
        ["draw", "closed_at", "player"],
        unique=False,
    )
    op.create_index(
        "ix_results_held",
        "results",
        ["closed_at"],
        unique=False,
        sqlite_where=sa.text("held AND NOT voided"),
        postgresql_where=sa.text("held AND NOT voided"),
    )
    op.create_index(
        op.f("ix_results_player_closed_at_won_voided"),
        "results",
        ["player", "closed_at", "won", "voided"],
        unique=False,
    )
    op.create_index(
        "ix_results_times",
        "results",
        ["draw", "elapsed_ms", "closed_at"],
        unique=False,
        sqlite_where=sa.text("won AND NOT voided"),
        postgresql_where=sa.text("won AND NOT voided"),
    )
    op.create_index(
        "ix_results_voided",
        "results",
        ["closed_at"],
        unique=False,
        sqlite_where=sa.text("voided"),
        postgresql_where=sa.text("voided"),
    )
    op.create_index(
        "ix_results_wins",
        "results",
        ["draw", "closed_at"],
        unique=False,
        sqlite_where=sa.text("won AND NOT voided"),
        postgresql_where=sa.text("won AND NOT voided"),
    )
