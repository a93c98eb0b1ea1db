"""The site's pages, for the server, the page's router and its service worker."""

CHALLENGE = "/challenge/{game}"

# Each path, and the module in the client's `web/pages/` that shows it. `{name}` matches one part of
# a path, and `{name:regex}` whatever the regular expression does, as in aiohttp.
PAGES = {
    "/": "home",
    "/deal/{seed:.*}": "home",
    "/help": "help",
    "/stats": "stats",
    "/leaderboard": "leaderboard",
    "/replay/{game}": "replay",
    CHALLENGE: "challenge",
    "/login": "login",
    "/account": "account",
    "/admin": "admin",
    "/groups": "groups",
    "/groups/{group}/class": "classes",
    "/groups/{group}/progress": "progress",
    "/groups/{group}": "groups",
    "/join/{code}": "groups",
    "/daily": "daily",
    "/duel": "duel",
    "/race": "race",
    "/race/{race}": "race",
}
