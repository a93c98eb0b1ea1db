"""Playing the page as a person does, and reading back what it shows."""

import json
from importlib.resources import files
from pathlib import Path

from playwright.async_api import expect

WEB = Path(__file__).parents[2] / "client" / "foighne_client" / "web"
AXE = Path(__file__).parents[2] / "client" / "node_modules" / "axe-core" / "axe.min.js"
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PILES = ["stock", "waste", "fC", "fD", "fH", "fS", *"1234567"]
GAME = "(await import('/static/inspect.js')).client.game"
_SPILLS = """() => [...document.querySelectorAll("dialog[open], .places, .play .head, .race-strip")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => ["spills", box.cloneNode().outerHTML])"""


def card(page, name):
    return page.locator(f'[data-card="{name}"]')


def pile(page, name):
    return page.locator(f'[data-pile="{name}"]')


def stat(page, name):
    return page.locator(f'[data-stat="{name}"]')


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def destination(move):
    return f"f{move[1]}" if move[3] == "f" else move[3]


async def choose_settings(context, **settings):
    """As if they had been chosen on an earlier visit."""
    stored = json.dumps({"version": 1, **settings})
    await context.add_init_script(
        f"if (location.host) localStorage['foighne.settings'] ??= '{stored}'"
    )


async def until(page, condition, argument=None):
    """Waits for a JavaScript expression, which may use `await` and `argument`, to be true."""
    await page.evaluate(
        f"""async (argument) => {{
            for (const end = Date.now() + 60000; !({condition}); ) {{
                if (Date.now() > end) throw new Error("timed out");
                await new Promise((resolve) => setTimeout(resolve, 4));
            }}
        }}""",
        argument,
    )


async def serve_sources(page):
    """Lets a test import a module's source, as /source/table/faces.js, to call it directly.

    That is a second copy of the module. For the running page's own objects, use /static/inspect.js.
    """
    await page.route(
        "**/source/**",
        lambda route: route.fulfill(path=WEB / route.request.url.split("/source/")[1]),
    )


async def rules_loaded(page):
    await until(page, f"{GAME}?.targets('AS')")


async def saved(page):
    await until(page, f"{GAME}.unsaved === 0")


async def at_rest(page):
    await until(page, "!document.getAnimations().some((a) => a.effect.target.matches('.card'))")
    # A card hears that it has landed in the next frame.
    await page.evaluate("new Promise(requestAnimationFrame)")


async def shown(page):
    """The cards on show in each pile, from the bottom up."""
    # A new table lays its cards once it has been measured, in its first frame.
    await page.locator("[data-card]").first.wait_for()
    pairs = await page.eval_on_selector_all(
        "[data-card]", "cards => cards.map((card) => [card.dataset.in, card.dataset.card])"
    )
    return {name: [face for where, face in pairs if where == name] for name in PILES}


async def spoken(page):
    """The last few announcements, oldest first."""
    return await page.locator("#announcer > *").all_text_contents()


async def centre(page, selector):
    """The middle of the part of a card or pile that shows, once it is there and has landed."""
    await until(
        page,
        "document.querySelector(argument)?.getAnimations().length === 0",
        selector,
    )
    return await page.evaluate(
        """(selector) => {
            const box = document.querySelector(selector).getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        selector,
    )


def _ends(move):
    if move == "s":
        return '[data-pile="stock"]', None
    target = f'[data-pile="{destination(move)}"]' if len(move) > 2 else None
    return f'[data-card="{move[:2]}"]', target


async def drag(page, move):
    """By mouse."""
    source, target = _ends(move)
    await page.mouse.move(*await centre(page, source))
    await page.mouse.down()
    if target:
        await page.mouse.move(*await centre(page, target), steps=2)
    await page.mouse.up()


async def tap(page, move):
    """By finger: a bare card is one tap, and a whole move two, as "Tap to pick up" has it."""
    for selector in filter(None, _ends(move)):
        await page.touchscreen.tap(*await centre(page, selector))


async def touch(session, kind, *point):
    """One event of a finger, through a DevTools session."""
    points = [{"x": point[0], "y": point[1]}] if point else []
    await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


async def press(page, move):
    """By the shortest keys: Space on the card, and then the key of its destination."""
    if move == "s":
        return await page.keyboard.press("s")
    await card(page, move[:2]).press("Space")
    return await page.keyboard.press(move[3])


async def play(page, moves, by=press):
    """Makes each move, and waits for the page to count it."""
    await expect(stat(page, "moves")).not_to_have_text("–")
    made = int(await stat(page, "moves").text_content())
    for number, move in enumerate(moves, made + 1):
        await by(page, move)
        await until(
            page, "document.querySelector('[data-stat=moves]').textContent == argument", number
        )


async def skip(page, moves):
    """Gets to a position quickly, by handing the moves straight to the home table's game."""
    await page.locator("[data-card]").first.wait_for()
    for start in range(0, len(moves), 20):
        await page.evaluate(
            f"async (moves) => {{ const game = {GAME}; for (const m of moves) game.move(m); }}",
            moves[start : start + 20],
        )
        await saved(page)


async def axe(page):
    """What axe's WCAG 2.2 AA rules find, and what spills sideways, as (rule, markup)."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text(encoding="utf-8"))
    await until(page, "!document.getAnimations().some((a) => a.playState === 'running')")
    found = await page.evaluate(
        """async (values) => {
            const options = { runOnly: { type: "tag", values }, resultTypes: ["violations"] };
            const { violations } = await axe.run({ ...options, preload: false });
            return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]));
        }""",
        WCAG,
    )
    return [tuple(violation) for violation in found + await page.evaluate(_SPILLS)]


def topic(language, name):
    """One topic's texts, from that language's catalogue."""
    return json.loads((files("foighne_client") / f"texts/{language}.json").read_bytes())[name]
