"""Open Graph tags, from which a chat draws the preview of a challenge's link."""

import html

from aiohttp import web

from foighne import rules
from foighne.catalogues import Catalogue
from foighne.protocol.challenges import Side
from foighne.protocol.errors import Refusal
from foighne_server.web import caller
from foighne_server.web.api import SERVICES


async def challenge_tags(request: web.Request, texts: Catalogue) -> str:
    """Markup for the page's head. It is empty if the challenge cannot be shown."""
    services = request.app[SERVICES]
    settings, game = services.settings, request.match_info["game"]
    if not game.isprintable():  # PostgreSQL takes no NUL
        return ""
    try:
        challenge = await services.challenges.view(
            game, None, caller.client_address(request, settings)
        )
    except Refusal:
        # The page asks again, and says what is wrong in the reader's language.
        return ""
    site = caller.site_url(request, settings)
    title, description = _words(challenge.sender, texts)
    tags = {
        "type": "website",
        "site_name": "Foighne",
        "title": title,
        "description": description,
        "url": site + request.path,
        "image": f"{site}/static/art/icon-512.png",
    }
    return "".join(
        f'<meta property="og:{name}" content="{html.escape(text)}">\n'
        for name, text in tags.items()
    )


def _words(sender: Side, texts: Catalogue) -> tuple[str, str]:
    """As `challengeWords` gives them in the page."""
    name = sender.player.name if sender.player else texts["challenge"]["someone"]
    if sender.player and sender.player.bot:
        name = texts["parts"]["bot.named"].replace("{name}", name)
    won = sender.home == len(rules.DECK)
    state = "unwon" if not won else "untimed" if sender.time_ms is None else "won"
    hours, seconds = divmod((sender.time_ms or 0) // 1000, 3600)
    time = f"{hours}:{seconds // 60:02}" if hours else f"{seconds // 60}"
    time += f":{seconds % 60:02}"

    def filled(key: str) -> str:
        text = texts["challenge"][key].replace("{time}", time).replace("{home}", str(sender.home))
        # The name goes in last, since it may itself hold braces.
        return text.replace("{name}", name)

    return filled(f"title.{state}"), f"{filled(f'told.{state}')} {filled('invite')}"
