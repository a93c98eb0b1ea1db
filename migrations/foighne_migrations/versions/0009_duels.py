"""Duels and ratings."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "ratings",
        *_required(sa.Text(), "player"),
        sa.Column("draw", sa.Integer(), autoincrement=False, nullable=False),
        *_required(sa.Integer(), "rating", "duels", "wins"),
        *_required(sa.Double(), "deviation"),
        *_required(sa.BigInteger(), "last_at"),
        _reference("ratings", "player", "players.id", "CASCADE"),
        sa.PrimaryKeyConstraint("player", "draw", name=op.f("pk_ratings")),
    )
    op.create_index("ix_ratings_draw_rating_player", "ratings", ["draw", "rating", "player"])
    op.create_table(
        "duels",
        *_required(sa.Text(), "game", "player", "seed", "opponent_progress"),
        *_required(sa.Integer(), "draw", "opponent_rating", "opponent_home", "opponent_ms"),
        *_required(sa.Double(), "opponent_deviation"),
        *_required(sa.BigInteger(), "created_at"),
        *_required(sa.Boolean(), "opponent_bot", "voided"),
        *(sa.Column(name, sa.Text()) for name in ("opponent_game", "house", "outcome")),
        *(sa.Column(name, sa.Integer()) for name in ("number", "home", "time_ms", "rating_change")),
        sa.Column("deviation_change", sa.Double()),
        sa.Column("closed_at", sa.BigInteger()),
        _reference("duels", "game", "games.id", "CASCADE"),
        _reference("duels", "player", "players.id", "CASCADE"),
        _reference("duels", "opponent_game", "games.id", "SET NULL"),
        sa.PrimaryKeyConstraint("game", name=op.f("pk_duels")),
        sa.UniqueConstraint("seed", "player", name=op.f("uq_duels_seed_player")),
        sa.UniqueConstraint("player", "draw", "number", name=op.f("uq_duels_player_draw_number")),
    )
    op.create_index("ix_duels_closed_at_created_at", "duels", ["closed_at", "created_at"])
    op.create_index("ix_duels_opponent_game", "duels", ["opponent_game"])
    op.create_table(
        "withdrawn_seeds",
        *_required(sa.Text(), "seed"),
        sa.PrimaryKeyConstraint("seed", name=op.f("pk_withdrawn_seeds")),
    )
    chosen = sa.text("kind IN ('seeded', 'offline')")
    op.create_index(
        "ix_games_chosen_seeds",
        "games",
        ["seed", "player"],
        sqlite_where=chosen,
        postgresql_where=chosen,
    )


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _reference(table: str, column: str, target: str, on_delete: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [target], name=name, ondelete=on_delete)
