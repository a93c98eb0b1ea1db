"""REST bodies about challenges: closed games that friends try to beat on the same deal."""

from msgspec import Struct

from foighne.protocol.duels import Outcome
from foighne.protocol.views import Draw, Level, Player, Variant


class Side(Struct):
    """One player's game in a challenge. With 52 cards `home` it is a win."""

    game: str | None  # null once it has been erased
    player: Player | None  # null for someone who stays off the boards, or has been erased
    home: int | None  # null while the game is open
    time_ms: int | None  # ranked time; null too for a game that was played offline
    assisted: bool = False
    repeat: bool = False  # its player had played this deal before


class ChallengeAttempt(Struct):
    """`outcome` is the taker's. It and `closed_at` are null while their game is open."""

    sender: Side
    taker: Side
    mine: bool  # the player who asks is the taker, and not the sender
    taken_at: str
    closed_at: str | None
    outcome: Outcome | None
    answered: bool  # the taker has shared their own game as a challenge


class Challenge(Struct):
    """`attempts` are the latest that concern the player who asks, newest first.

    For the sender those are everyone's. For anyone else they are their own, and the one that this
    game was, if it answers a challenge of theirs.
    """

    seed: str
    draw: Draw
    variant: Variant
    level: Level | None
    sender: Side
    mine: bool  # the player who asks is the sender
    attempts: list[ChallengeAttempt]


class NewAttempt(Struct):
    """`attempt` is the player's own game: seeded as the challenge is, open, and with no move."""

    attempt: str


class WaitingChallenge(Struct):
    sender: Side
    shared_at: str


class MyChallenges(Struct):
    """The latest attempts by and against a player, and challenges that nobody has taken up."""

    attempts: list[ChallengeAttempt]
    waiting: list[WaitingChallenge]


class ExportedChallenge(Struct):
    game: str
    shared_at: str


class ExportedAttempt(Struct):
    """The player's `game` against another's, which is null if that has been erased."""

    game: str
    challenge: str | None
    taken_at: str
    sender_home: int
    sender_ms: int | None
