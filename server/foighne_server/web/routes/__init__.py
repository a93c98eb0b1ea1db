"""The REST routes, a module a subject."""

from foighne_server.web.api import Route
from foighne_server.web.routes import play, players, site, together

ROUTES: list[Route] = [*site.routes, *players.routes, *play.routes, *together.routes]
