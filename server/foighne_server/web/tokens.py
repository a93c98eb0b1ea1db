"""A request's player, by its bearer token or its cookies.

Browsers share cookies between all the servers on a host, whatever their ports, and a host may put
another database behind the same address. So a token that this database does not know may be another
one's, and is never overwritten. `foighne` holds one token, and `foighne-players` lists the latest
few, so that each database can find its own.
"""

import re

from aiohttp import web

from foighne_server.service.players import Players
from foighne_server.store.players import Visitor
from foighne_server.web.caller import COOKIE, bearer_token

LIST_COOKIE = "foighne-players"
MAX_TOKENS = 10
# The longest that browsers allow. Each visit renews it.
COOKIE_SECONDS = 400 * 24 * 3600
_TOKEN = re.compile(r"[\w-]{1,64}", re.ASCII)


async def identify(request: web.Request, players: Players) -> tuple[Visitor | None, str | None]:
    """The player and their token: the bearer token, or else the first known one in the cookies."""
    bearer = bearer_token(request)
    for token in [bearer] if bearer else _in_cookies(request):
        if visitor := await players.identify(token):
            return visitor, token
    return None, None


def _in_cookies(request: web.Request) -> list[str]:
    """The browser's tokens, the likeliest first."""
    listed = request.cookies.get(LIST_COOKIE, "").split(".")[:MAX_TOKENS]
    found = dict.fromkeys([request.cookies.get(COOKIE, ""), *listed])
    return [token for token in found if _TOKEN.fullmatch(token)]


def set_cookies(
    request: web.Request, response: web.StreamResponse, old: str | None, new: str, *, secure: bool
) -> None:
    """Puts `new` in place of `old`, the token that this database knew. An empty one removes it."""
    others = [token for token in _in_cookies(request) if token not in (old, new)]
    values = {} if request.cookies.get(COOKIE) in others else {COOKIE: new}
    values[LIST_COOKIE] = ".".join(([new, *others] if new else others)[:MAX_TOKENS])
    for name, value in values.items():
        max_age = COOKIE_SECONDS if value else 0
        response.set_cookie(
            name, value, max_age=max_age, httponly=True, samesite="Lax", secure=secure
        )
