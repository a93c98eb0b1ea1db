"""What a client sends on the socket. Each command gets one answer, with `re` set to its `id`."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from foighne.protocol.limits import DEFAULT_RACE_MINUTES, MAX_HEAD_START
from foighne.protocol.views import Draw, Level, Variant

Id = Annotated[str, Meta(min_length=1, max_length=64)]
Minutes = Annotated[int, Meta(ge=5, le=60)]


class Command(Struct, tag_field="type", omit_defaults=True, gc=False):
    id: Id


class Ping(Command, tag="ping"):
    pass


class Away(Command, tag="away"):
    """This connection no longer shows its game, as when a tab is hidden."""


class New(Command, tag="new"):
    """`level` is for a winnable deal. With `wait: false`, one not yet ready is refused at once."""

    draw: Draw
    seed: str | int | None = None
    kind: Literal["random", "winnable", "seeded", "daily", "duel"] | None = None
    replaces: str | UnsetType | None = UNSET
    level: Level | None = None
    wait: bool = True
    variant: Variant = "standard"  # house rules, for a random or seeded deal
    # With a seed: the game begins after these moves, and counts as assisted.
    moves: Annotated[list[str], Meta(max_length=MAX_HEAD_START)] = field(default_factory=list)


class GameCommand(Command):
    game: str


class Open(GameCommand, tag="open"):
    pass


class Pause(GameCommand, tag="pause"):
    pass


class Resume(GameCommand, tag="resume"):
    pass


class ActionCommand(GameCommand, kw_only=True):
    """A command that increments the game's `seq`. It is `stale` if `seq` has moved on.

    `elapsed_ms` is the playing time at which it was made, for one that an outage has held up.
    """

    seq: int
    after: str | UnsetType | None = UNSET
    elapsed_ms: Annotated[int, Meta(ge=0)] | None = None


class Move(ActionCommand, tag="move", kw_only=True):
    move: str


class Undo(ActionCommand, tag="undo", kw_only=True):
    """Takes back one move, or with `to`, as many as leave that number of moves."""

    to: Annotated[int, Meta(ge=0)] | None = None


class Redo(ActionCommand, tag="redo"):
    pass


class Restart(ActionCommand, tag="restart"):
    pass


class Finish(ActionCommand, tag="finish"):
    pass


class Resign(ActionCommand, tag="resign"):
    pass


class Hint(ActionCommand, tag="hint", kw_only=True):
    """Asks for a move, or with `want: "verdict"` only whether the game can still be won."""

    want: Literal["move", "verdict"] = "move"


class RaceCreate(Command, tag="race_create"):
    """With a random `key`, sending this again gives the same race, not a new one."""

    draw: Draw
    minutes: Minutes = DEFAULT_RACE_MINUTES
    level: Level | None = None
    generated_names: bool = False
    group: str | None = None  # the id of a group of the host's, to invite all its members
    members_only: bool = False
    key: Id | None = None


class RaceCommand(Command):
    race: str  # its id or its code


class RaceJoin(RaceCommand, tag="race_join"):
    """Idempotent, so a racer's client sends it again on reconnecting."""


class RaceWatch(RaceCommand, tag="race_watch"):
    pass


class RaceHere(RaceCommand, tag="race_here"):
    """This connection is at the race. Unlike joining or watching, it changes nobody's role."""


class RaceAway(RaceCommand, tag="race_away"):
    """This connection is no longer at the race, though its player stays in it."""


class RaceLeave(RaceCommand, tag="race_leave"):
    pass


class RaceStart(RaceCommand, tag="race_start"):
    wait: bool = True  # as in `new`


class RaceLength(RaceCommand, tag="race_length"):
    minutes: Minutes


class RaceNames(RaceCommand, tag="race_names"):
    generated: bool


class RaceRemove(RaceCommand, tag="race_remove"):
    player: str


class RaceEnd(RaceCommand, tag="race_end"):
    pass


class RaceRematch(RaceCommand, tag="race_rematch"):
    """Makes a new race for the same people, and is answered with that one."""


AnyCommand = (
    Ping
    | Away
    | New
    | Open
    | Pause
    | Resume
    | Move
    | Undo
    | Redo
    | Restart
    | Finish
    | Resign
    | Hint
    | RaceCreate
    | RaceJoin
    | RaceWatch
    | RaceHere
    | RaceAway
    | RaceLeave
    | RaceStart
    | RaceLength
    | RaceNames
    | RaceRemove
    | RaceEnd
    | RaceRematch
)
