"""Drives a page's client directly, as the table does."""

from tests.support.bot import PATIENCE
from tests.support.servers import eventually

# A document of the site's own that runs no script, so that a test alone decides what is played.
BARE = "/static/inspect.js"
TABLE = ("stock", "waste", "foundations", "columns", "moves", "status", "seq", "score")

ATTACH = """async () => {
  window.client = (await import("/static/inspect.js")).client;
  window.changes = [];
  const watched = new Set();
  let shown = null;
  const watch = () => {
    if (client.game && !watched.has(client.game)) client.game.subscribe((it) => changes.push(it));
    watched.add(client.game);
    if (shown !== client.game) client.show((shown = client.game));
  };
  client.subscribe(watch);
  await client.start();
  watch();
}"""


def table_of(view):
    return {field: view[field] for field in TABLE}


class Tab:
    def __init__(self, page):
        self.page = page
        self.run = page.evaluate

    async def visit(self, url):
        await self.page.goto(url, timeout=PATIENCE * 1000)
        await self.run(ATTACH)
        return self

    async def until(self, condition):
        return await eventually(lambda: self.run(condition))

    async def deal(self, **deal):
        await self.run("async (deal) => void (await client.deal(deal))", {"draw": 3} | deal)

    async def deal_offline(self, **deal):
        await self.run("async (deal) => void (await client.dealOffline(deal))", {"draw": 3} | deal)

    async def refusal(self, promise):
        return await self.run(f"{promise}.then(() => null, ({{code, reason}}) => [code, reason])")

    async def rules_loaded(self):
        await self.until("client.game?.targets('AS') != null")

    async def play(self, moves):
        """Makes the moves in one instant. Gives the view straight after."""
        script = "(moves) => (moves.forEach((move) => client.game.move(move)), client.game.view)"
        return await self.run(script, list(moves))

    async def view(self):
        return await self.run("client.game.view")

    async def saved(self):
        await self.until("client.connection === 'online' && client.game.unsaved === 0")
        return await self.view()

    async def causes(self):
        """What the table has been told since this was last asked, confirmations aside."""
        return await self.run(
            "changes.splice(0).map((it) => it.cause).filter((it) => it != 'sync')"
        )

    async def set_hidden(self, hidden):
        await self.run(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    async def token(self):
        cookies = {each["name"]: each["value"] for each in await self.page.context.cookies()}
        return cookies["foighne-players"].split(".")[0]

    async def servers_view(self, server, game=None):
        """The game as the server has it, asked for on another connection."""
        bot = await server.bot({"id": None, "token": await self.token()})
        answer = await bot.send("open", game=game or (await self.view())["id"])
        await bot.close()
        return answer["game"]

    async def counted(self, server, draw=3):
        stats = (await server.get("me/stats", await self.token()))[f"draw{draw}"]
        return stats["played"], stats["won"]
