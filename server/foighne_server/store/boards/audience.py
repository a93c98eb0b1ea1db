"""Who is shown on which boards."""

from sqlalchemy import BindParameter, ColumnElement, and_, case, select

from foighne_server.play.boards import BOTS, PEOPLE, UNLISTED
from foighne_server.store.players import IS_SHOWN
from foighne_server.store.tables import group_members, players, rebuilds

# The prefix under which a player's rows are stored: their `Listing`.
LISTING = case((~IS_SHOWN, UNLISTED), (players.c.bot, BOTS), else_=PEOPLE)


def includes(group: str | BindParameter[str] | None, bots: bool) -> ColumnElement[bool]:
    """A condition on `players`: whether one belongs to the Audience with these fields."""
    of_kind = players.c.bot if bots else ~players.c.bot
    if group is None:
        return and_(IS_SHOWN, of_kind)
    members = select(group_members.c.player).where(group_members.c.group == group)
    return and_(players.c.id.in_(members), ~players.c.hidden, of_kind)


def departed(player: ColumnElement[str], bots: bool) -> ColumnElement[bool]:
    """Whether someone has left the public boards, and a rebuild has yet to move their rows."""
    # A subquery for each request, so that the planner cannot begin by scanning the players.
    belongs = select(players.c.id).where(players.c.id == rebuilds.c.player, includes(None, bots))
    leaving = select(rebuilds.c.player).where(~belongs.correlate(rebuilds).exists())
    return player.in_(leaving.correlate(None))
