"""The REST routes, a module a subject."""

from foighne_server.web.api import Route
from foighne_server.web.openapi import describing
from foighne_server.web.routes import (
    admin,
    boards,
    challenges,
    classes,
    coach,
    daily,
    duels,
    games,
    groups,
    history,
    players,
    races,
    site,
)

_SUBJECTS = (
    site,
    players,
    games,
    history,
    coach,
    boards,
    daily,
    challenges,
    duels,
    races,
    groups,
    classes,
    admin,
)

ROUTES: list[Route] = describing(
    [route for subject in _SUBJECTS for route in subject.routes], site.VERSION
)
