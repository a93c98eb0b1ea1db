"""The schema. Times are milliseconds since 1970, and days are YYYY-MM-DD in the host's zone.

Each invariant has a constraint, since several processes may write at once.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

# The column types of any query, as in `Select[*Columns]`.
Columns = tuple[Any, ...]

# Named, because Alembic drops unnamed constraints when it rebuilds a SQLite table.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def owner(name: str, target: str, *, key: bool = False) -> Column[str]:
    """A foreign key to the row that this one is erased with."""
    return Column(
        name, Text, ForeignKey(target, ondelete="CASCADE"), nullable=False, primary_key=key
    )


def only(where: str) -> dict[str, Any]:
    """Makes an index partial, in both databases."""
    return {"sqlite_where": text(where), "postgresql_where": text(where)}


# SQLite uses a partial index only for a query that repeats its condition word for word.
IN_PLAY = "slot IS NOT NULL AND started_at IS NOT NULL"
VALID_WIN = "won AND NOT voided"
STANDARD_WIN = "won AND NOT voided AND variant = 'standard'"
AWAITING_RELEASE = "held AND NOT voided"
VOIDED = "voided"
CHOSEN_SEED = "kind IN ('seeded', 'offline')"
AWAITING_PACKING = "slot IS NULL AND NOT packed"
SECRET_WIN = "won AND kind IN ('random', 'winnable', 'daily', 'race')"
ERASED = "erased"
GRADED = "level IS NOT NULL"
HAS_HOUSE_RULES = "variant <> 'standard'"

# --- The server and its players ---

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    required("value", Text),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    required("name", Text),
    required("folded_name", Text),  # for finding and sorting: no capitals or accents
    required("listed", Boolean),  # the player's own choice
    required("hidden", Boolean),  # an admin's choice
    Column("bot", Boolean, nullable=False, server_default=false()),
    required("introduced", Boolean),  # has been shown the name that others will see
    required("played", Boolean),  # set with a first move, so that pruning cannot race with one
    Column("recovery_hash", Text, unique=True),
    required("created_at", BigInteger),
    required("seen_at", BigInteger),  # to within a day
    Column("vegas_balance", BigInteger, nullable=False, server_default="0"),
    Column("name_locked", Boolean, nullable=False, server_default=false()),  # by an admin
    # Out of sight, while their rows are being deleted. Such a player is hidden too.
    Column("erased", Boolean, nullable=False, server_default=false()),
    Index("ix_players_erased", "id", **only(ERASED)),
    Index(None, "folded_name", "id"),
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    owner("player", "players.id"),
    required("created_at", BigInteger),
    Index(None, "player"),
)

# --- Games ---

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    owner("player", "players.id"),
    required("kind", Text),
    required("draw", Integer),
    required("seed", Text),
    Column("slot", Text),  # null once the game is closed
    Column("day", Text),
    Column("race", Text, ForeignKey("races.id")),
    required("repeat", Boolean),
    required("created_at", BigInteger),
    Column("started_at", BigInteger),  # null while the deal is untouched
    required("elapsed_ms", BigInteger),  # when the clock last stopped; the log may have more
    Column("packed", Boolean, nullable=False, server_default=false()),  # see `packed_logs`
    Column("paused_seq", Integer),  # paused while this is the game's seq
    Column("level", Text),  # null if the deal was not graded
    Column("variant", Text, nullable=False, server_default="standard"),
    UniqueConstraint("player", "slot"),
    Index(None, "player", "started_at"),
    Index("ix_games_in_play", "draw", "started_at", "player", "variant", "level", **only(IN_PLAY)),
    Index("ix_games_in_play_by_player", "player", "started_at", **only(IN_PLAY)),
    Index("ix_games_to_pack", "id", **only(AWAITING_PACKING)),
    Index("ix_games_open_in_race", "race", **only("race IS NOT NULL AND slot IS NOT NULL")),
    Index("ix_games_chosen_seeds", "seed", "player", **only(CHOSEN_SEED)),
    Index("uq_games_winnable_seed", "seed", unique=True, **only("kind = 'winnable'")),
    Index(
        "uq_games_first_attempt",
        "player",
        "day",
        "draw",
        unique=True,
        **only("day IS NOT NULL AND started_at IS NOT NULL AND NOT repeat"),
    ),
)

# A game's log until it is packed. After that, the trigger `refuse_packed_game` allows no new row.
actions = Table(
    "actions",
    metadata,
    owner("game", "games.id", key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    required("type", Text),
    Column("detail", Text),
    Column("command", Text),
    required("at", BigInteger),
    required("elapsed_ms", BigInteger),
    required("ranked_ms", BigInteger),
    required("moves", Integer),
    required("home", Integer),
    sqlite_with_rowid=False,
)

packed_logs = Table(
    "packed_logs",
    metadata,
    owner("game", "games.id", key=True),
    required("log", LargeBinary),
)

# Answers about a closed game, as the JSON that the API gives.
reviews = Table(
    "reviews",
    metadata,
    owner("game", "games.id", key=True),
    Column("kind", Text, primary_key=True),
    required("answer", Text),
)

# --- Results, and the statistics and boards that follow from them ---

results = Table(
    "results",
    metadata,
    owner("game", "games.id", key=True),
    owner("player", "players.id"),
    required("draw", Integer),
    required("kind", Text),
    required("seed", Text),
    Column("daily", Text),
    required("won", Boolean),
    required("assisted", Boolean),
    required("held", Boolean),
    required("repeat", Boolean),
    required("late", Boolean),
    required("voided", Boolean),
    required("moves", Integer),
    required("undos", Integer),
    required("score", Integer),
    Column("elapsed_ms", BigInteger),
    Column("ranked_ms", BigInteger),
    required("closed_at", BigInteger),
    required("number", Integer),  # orders a player's results in a mode, as clocks can step back
    Column("level", Text),
    Column("variant", Text, nullable=False, server_default="standard"),
    Column("home", Integer, nullable=False, server_default="52"),  # cards on the foundations
    Index("ix_results_by_variant", "draw", "closed_at", "variant", **only(HAS_HOUSE_RULES)),
    Index(None, "player", "closed_at", "won", "voided"),
    Index("ix_results_in_order", "player", "draw", "variant", "number"),
    Index("ix_results_secret_wins", "seed", **only(SECRET_WIN)),
    Index(None, "draw", "closed_at", "player"),
    Index("ix_results_wins", "draw", "closed_at", **only(VALID_WIN)),
    Index("ix_results_times", "draw", "elapsed_ms", "closed_at", **only(STANDARD_WIN)),
    Index("ix_results_held", "closed_at", **only(AWAITING_RELEASE)),
    Index("ix_results_voided", "closed_at", **only(VOIDED)),
    Index("ix_results_daily", "daily", "draw", **only("daily IS NOT NULL")),
    Index("ix_results_by_level", "level", "draw", "closed_at", "won", "voided", **only(GRADED)),
)


def _figures() -> list[Column[Any]]:
    return [
        required("played", Integer),
        required("won", Integer),
        Column("best_ms", BigInteger),
        Column("fewest_moves", Integer),
        required("streak", Integer),
        required("best_streak", Integer),
    ]


stats = Table(
    "stats",
    metadata,
    owner("player", "players.id", key=True),
    Column("draw", Integer, primary_key=True, autoincrement=False),
    *_figures(),
)

level_stats = Table(
    "level_stats",
    metadata,
    owner("player", "players.id", key=True),
    Column("draw", Integer, primary_key=True, autoincrement=False),
    Column("level", Text, primary_key=True),
    *_figures(),
)

variant_stats = Table(
    "variant_stats",
    metadata,
    owner("player", "players.id", key=True),
    Column("draw", Integer, primary_key=True, autoincrement=False),
    Column("variant", Text, primary_key=True),
    *_figures(),
)

# The players whose statistics and board rows are waiting to be rebuilt from their results.
rebuilds = Table(
    "rebuilds",
    metadata,
    owner("player", "players.id", key=True),
    required("ticket", Text),
)

# A player's row on a board, whose name begins with the player's Listing.
standings = Table(
    "standings",
    metadata,
    owner("player", "players.id", key=True),
    Column("board", Text, primary_key=True),
    required("minus_wins", Integer),  # negative, since Alembic cannot keep a descending index
    required("last_at", BigInteger),
    required("time_ms", BigInteger),
    required("moves", Integer),
    required("best_at", BigInteger),
    required("kind", Text),
    required("game", Text),
    Column("level", Text),
    Index("ix_standings_by_time", "board", "time_ms", "moves", "best_at", "player"),
    Index("ix_standings_by_wins", "board", "minus_wins", "last_at", "player"),
    sqlite_with_rowid=False,
)

# How many rows each RankBucket holds. The table keeps the name that it was released with.
rank_buckets = Table(
    "bands",
    metadata,
    Column("board", Text, primary_key=True),
    Column("ranked_by", Text, primary_key=True),
    Column("key1", BigInteger, primary_key=True),
    Column("key2", BigInteger, primary_key=True),
    required("players", Integer),
    sqlite_with_rowid=False,
)

# --- Duels and challenges ---

ratings = Table(
    "ratings",
    metadata,
    owner("player", "players.id", key=True),
    Column("draw", Integer, primary_key=True, autoincrement=False),
    required("rating", Integer),
    required("deviation", Double),
    required("duels", Integer),
    required("wins", Integer),
    required("last_at", BigInteger),
    Index(None, "draw", "rating", "player"),
)

# A row has its own copy of the opponent's side, so that it outlasts their erasure.
duels = Table(
    "duels",
    metadata,
    owner("game", "games.id", key=True),
    owner("player", "players.id"),
    required("draw", Integer),
    required("seed", Text),
    required("created_at", BigInteger),
    Column("opponent_game", Text, ForeignKey("games.id", ondelete="SET NULL")),
    Column("house", Text),  # the name of the house bot, if that is the opponent
    required("opponent_bot", Boolean),
    required("opponent_rating", Integer),
    required("opponent_deviation", Double),
    required("opponent_home", Integer),
    required("opponent_ms", Integer),
    required("opponent_progress", Text),  # JSON
    required("voided", Boolean),
    # The rest are null while the game is open.
    Column("number", Integer),  # orders a player's duels in a mode
    Column("closed_at", BigInteger),
    Column("outcome", Text),
    Column("home", Integer),
    Column("time_ms", Integer),
    Column("rating_change", Integer),
    Column("deviation_change", Double),
    UniqueConstraint("seed", "player"),
    UniqueConstraint("player", "draw", "number"),
    Index(None, "closed_at", "created_at"),
    Index(None, "opponent_game"),
)

# The deals of duels that have been shared as challenges. No duel on one of them is offered again.
withdrawn_seeds = Table("withdrawn_seeds", metadata, Column("seed", Text, primary_key=True))

# Games that their players have shared. Any public game can be taken up, with or without a row here.
challenges = Table(
    "challenges",
    metadata,
    owner("game", "games.id", key=True),
    owner("player", "players.id"),
    required("created_at", BigInteger),
    Index(None, "player", "created_at"),
    Index(None, "created_at"),
)

# A game played against a challenge. It copies the result to beat, to outlast the sender's erasure.
challenge_attempts = Table(
    "challenge_attempts",
    metadata,
    owner("game", "games.id", key=True),
    owner("player", "players.id"),
    Column("challenge", Text, ForeignKey("games.id", ondelete="SET NULL")),
    Column("sender", Text, ForeignKey("players.id", ondelete="SET NULL")),
    required("sender_home", Integer),
    Column("sender_ms", BigInteger),
    required("created_at", BigInteger),
    Index(None, "player", "created_at"),
    Index(None, "sender", "created_at"),
    Index(None, "challenge", "created_at"),
    Index(None, "created_at"),
)

# --- Deals ---

winnable_seeds = Table(
    "winnable_seeds",
    metadata,
    Column("seed", Text, primary_key=True),
    required("draw", Integer),
    Column("level", Text),  # null for a seed that version 1.0 stored
    Column("kept_for", Text),  # "daily" or "contest", if casual games may not have it
)

dailies = Table(
    "dailies",
    metadata,
    Column("day", Text, primary_key=True),
    Column("draw", Integer, primary_key=True, autoincrement=False),
    required("seed", Text),
    required("ends_at", BigInteger),
    required("revealed", Boolean),
    Column("level", Text),
)

# --- Groups and races ---

groups = Table(
    "groups",
    metadata,
    Column("id", Text, primary_key=True),
    required("name", Text),
    Column("code", Text, nullable=False, unique=True),
    # No cascade: a leader cannot be erased until the group has been handed on or ended.
    Column("leader", Text, ForeignKey("players.id"), nullable=False),
    required("created_at", BigInteger),
    Index(None, "leader"),
)

group_members = Table(
    "group_members",
    metadata,
    owner("group", "groups.id", key=True),
    owner("player", "players.id", key=True),
    required("joined_at", BigInteger),
    # Made by the leader, who holds their login. Without this row they are an ordinary player.
    Column("managed", Boolean, nullable=False, server_default=false()),
    Index(None, "player"),
    Index("uq_group_members_managed", "player", unique=True, **only("managed")),
)

# Those whom the leader has removed. They cannot join again until the code is replaced.
group_removals = Table(
    "group_removals",
    metadata,
    owner("group", "groups.id", key=True),
    owner("player", "players.id", key=True),
    Index(None, "player"),
)

races = Table(
    "races",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    required("draw", Integer),
    required("minutes", Integer),
    Column("host", Text, ForeignKey("players.id", ondelete="SET NULL")),
    required("created_at", BigInteger),
    required("status", Text),
    Column("ended_because", Text),
    Column("seed", Text),
    Column("starts_at", BigInteger),
    Column("ends_at", BigInteger),
    Column("rematch", Text),
    Column("generated_names", Boolean, nullable=False, server_default=false()),
    Column("level", Text),  # the host's choice; null for any
    Column("deal_level", Text),
    # No foreign key: a race stays private after its group has ended.
    Column("group", Text),
    Column("members_only", Boolean, nullable=False, server_default=false()),
    Index(None, "status", "created_at"),
    Index(None, "host"),
)

race_members = Table(
    "race_members",
    metadata,
    owner("race", "races.id", key=True),
    owner("player", "players.id", key=True),
    required("joined", Integer),
    required("role", Text),
    required("present", Boolean),
    required("status", Text),
    Column("game", Text),
    required("home", Integer),  # with `moves`: while the race runs, the game's log is newer
    required("moves", Integer),
    Column("place", Integer),
    Column("time_ms", BigInteger),
    Column("away_since", BigInteger),  # null while a connection of theirs is at the race
    Column("is_maker", Boolean, nullable=False, server_default=false()),
    Column("invitation", Text),
    Column("name_at_start", Text),
    UniqueConstraint("race", "place"),
    Index("ix_race_members_here", "race", "player", **only("away_since IS NULL")),
    Index(None, "player"),
)
