"""The page in Chromium: what the first move waits for, how soon a card moves, and a slow drag.

The baseline for a first visit is the same visit with no limit on the network. For the others it is
the same pointer on bare cloth, where the page has nothing to do.

`python -m benchmarks.page visits phone desktop` runs only the parts that are named.
"""

import asyncio
import json
import random
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from playwright.async_api import Browser, Page, async_playwright

from benchmarks.rig import chromium, foighne, judged, scratch_database

WINS = Path(__file__).parent.parent / "tests" / "data" / "wins.jsonl"
SCREENS = {"phone": (360, 640, 3), "desktop": (1920, 1080, 1)}
FRAME_MS = 1000 / 60
TAPS = 24
DRAGS = 12
TRACED = 12
VISITS = 5

NOTE_FIRST_CARD = """new MutationObserver(() => {
  if (document.querySelector("[data-card]")) window.playable ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""

# A poor mobile connection, as DevTools takes it: milliseconds a round trip, and bytes a second.
SLOW = {"latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
UNLIMITED = {"latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}

ASKED_FOR_BY_THEN = """() => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .filter(({ startTime }) => startTime <= playable)
  .map(({ transferSize }) => transferSize)"""

# Times each release from the event's own time stamp: until the page has handled it, and until the
# next frame has been painted, which is when a message posted from that frame's callback arrives.
TIME_RELEASES = """() => addEventListener("pointerup", ({ timeStamp }) => {
  const handled = performance.now() - timeStamp;
  const moves = Number(document.querySelector("[data-stat=moves]").textContent);
  window.release = new Promise((resolve) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve([handled, performance.now() - timeStamp, moves]);
    port2.postMessage(0);
  }));
})"""

TIME_FRAMES = """() => {
  window.frameGaps = [];
  let last;
  requestAnimationFrame(function frame() {
    const now = performance.now();
    if (last) frameGaps.push(now - last);
    last = now;
    requestAnimationFrame(frame);
  });
}"""

GAME = "(await import('/static/inspect.js')).client.game"

# Playwright's locators would run much code of their own in the page, and disturb the timing.
MIDDLES = """(selectors) => selectors.map((selector) => {
  const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
})"""

LANDED = """async () => {
  const gliding = document.getAnimations().filter(({ effect }) => effect.target.matches(".card"));
  await Promise.allSettled(gliding.map(({ finished }) => finished));
  await new Promise((resolve) => setTimeout(resolve, 50));
}"""

Point = tuple[float, float]


class Release(NamedTuple):
    handled_ms: float
    painted_ms: float
    moves: int


def recorded_moves() -> list[str]:
    games = map(json.loads, WINS.read_text().splitlines())
    return list(next(game["moves"] for game in games if (game["seed"], game["draw"]) == ("1", 3)))


async def open_table(browser: Browser, url: str, screen: str) -> Page:
    width, height, scale = SCREENS[screen]
    page = await browser.new_page(
        viewport={"width": width, "height": height}, device_scale_factor=scale
    )
    await page.goto(f"{url}/deal/1?draw=3")
    # The rules and the offline copy arrive after the first move, and would be timed with it.
    await page.evaluate("navigator.serviceWorker.ready")
    while not await page.evaluate(f"async () => {GAME}?.targets('AS')"):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    await asyncio.sleep(1)
    await page.evaluate(TIME_RELEASES)
    return page


async def first_visit(
    browser: Browser, url: str, network: dict[str, Any]
) -> tuple[float, list[int]]:
    """Seconds until the cards are on the table, and the size of each request begun by then."""
    page = await browser.new_page(viewport={"width": 360, "height": 640}, service_workers="block")
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Network.enable")
    await devtools.send("Network.emulateNetworkConditions", {"offline": False, **network})
    await page.add_init_script(NOTE_FIRST_CARD)
    await page.goto(url)
    await page.locator("[data-card]").first.wait_for()
    # A request is listed only once it has ended.
    await asyncio.sleep(0.8)
    seconds, sizes = await page.evaluate("playable / 1000"), await page.evaluate(ASKED_FOR_BY_THEN)
    await page.close()
    return seconds, sizes


async def time_first_visits(browser: Browser, url: str) -> None:
    for language in ("en", "ga"):
        address = f"{url}/?lang={language}"
        # The server compresses each file when it is first asked for.
        await first_visit(browser, address, UNLIMITED)
        baseline, _ = await first_visit(browser, address, UNLIMITED)
        visits = [await first_visit(browser, address, SLOW) for _ in range(VISITS)]
        seconds = median(seconds for seconds, _ in visits)
        size = max(sum(sizes) for _, sizes in visits) / 1000
        # The browser does not list the socket's handshake, which is a request too.
        requests = max(len(sizes) for _, sizes in visits) + 1
        print(
            f"first visit ({language}): playable in {seconds:.2f} s (unlimited {baseline:.2f} s) "
            f"{judged(seconds, 1.4, unit=' s')}, {requests} requests {judged(requests, 10)}, "
            f"{size:.1f} kB with headers {judged(size, 45, 36, unit=' kB')}"
        )


async def bare_cloth(page: Page) -> Point:
    """A point under the first column, at the table's foot."""
    [(x, _)] = await page.evaluate(MIDDLES, ['[data-pile="1"]'])
    return x, await page.evaluate(
        "document.querySelector('.table').getBoundingClientRect().bottom - 9"
    )


async def ends_of(page: Page, move: str) -> list[Point]:
    if move == "s":
        return list(await page.evaluate(MIDDLES, ['[data-pile="stock"]'] * 2))
    pile = f"f{move[1]}" if move[3] == "f" else move[3]
    return list(
        await page.evaluate(MIDDLES, [f'[data-card="{move[:2]}"]', f'[data-pile="{pile}"]'])
    )


async def hold(page: Page, start: Point, end: Point, steps: int = 2) -> None:
    await page.mouse.move(*start)
    await page.mouse.down()
    if start != end:
        await page.mouse.move(*end, steps=steps)


async def let_go(page: Page) -> Release:
    # Playwright's events follow the page's frames. A hand lets go at any point between two.
    await asyncio.sleep(random.uniform(2, 3) * FRAME_MS / 1000)
    await page.mouse.up()
    # Asking at once would put Playwright's own script into the frame that is being timed.
    await asyncio.sleep(0.15)
    release = Release(*await page.evaluate("release"))
    await page.evaluate(LANDED)
    return release


async def next_drag(page: Page, moves: Iterator[str]) -> list[Point]:
    """Makes the turns of the stock that come first, untimed, and gives the ends of the drag."""
    while (move := next(moves)) == "s":
        await page.evaluate(f"async () => {GAME}.move('s')")
    await page.evaluate(LANDED)
    return await ends_of(page, move)


async def time_pointer(page: Page, screen: str, moves: Iterator[str]) -> None:
    cloth = await bare_cloth(page)
    idle, made = [], []
    for number, move in enumerate(islice(moves, TAPS), 1):
        if number % 2:
            await hold(page, cloth, cloth)
            idle.append(await let_go(page))
        start, end = await ends_of(page, move)
        await hold(page, start, end)
        made.append(await let_go(page))
        assert made[-1].moves == number, "the move was not made within the event"
    painted = median(release.painted_ms for release in made)
    print(
        f"{screen}, pointer to moved card: median "
        f"{median(release.handled_ms for release in made):.1f} ms, and {painted:.1f} ms until "
        f"painted (bare cloth {median(release.painted_ms for release in idle):.1f} ms) "
        f"{judged(painted, round(FRAME_MS, 1), unit=' ms')}"
    )


async def time_processor(browser: Browser, page: Page, screen: str, moves: Iterator[str]) -> None:
    """The main thread's CPU time from each drop until its frame is committed.

    Other work on the machine disturbs this far less than it does the times on the clock.
    """
    categories = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
    await browser.start_tracing(page=page, categories=categories)
    for _ in range(TRACED):
        start, end = await next_drag(page, moves)
        await hold(page, start, end)
        await let_go(page)
    events = json.loads(await browser.stop_tracing())["traceEvents"]
    events.sort(key=lambda event: event["ts"])
    spent: list[float] = []
    release = None
    for event in events:
        if event["name"] == "EventDispatch" and event["args"]["data"]["type"] == "pointerup":
            release = event
        elif event["name"] == "Commit" and release and event["tid"] == release["tid"]:
            spent.append((event["tts"] + event.get("tdur", 0) - release["tts"]) / 1000)
            release = None
    print(
        f"{screen}, CPU time of the frame at a drop: median {median(spent):.1f} ms, "
        f"longest of {len(spent)} {max(spent):.1f} ms"
    )


async def time_drags(page: Page, screen: str, moves: Iterator[str]) -> None:
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    await page.evaluate(TIME_FRAMES)

    async def drag(start: Point, end: Point) -> tuple[float, float]:
        """The longest frame while the pointer is held, and from its release until cards land."""
        await page.evaluate("frameGaps.length = 0")
        await hold(page, start, end, steps=12)
        held = await page.evaluate("frameGaps.splice(0)")
        await let_go(page)
        return max(held), max(await page.evaluate("frameGaps.splice(0)"))

    x, y = await bare_cloth(page)
    idle = [max(await drag((x, y), (x + 80, y))) for _ in range(4)]
    held, drops = zip(
        *[await drag(*await next_drag(page, moves)) for _ in range(DRAGS)], strict=True
    )
    print(
        f"{screen}, {DRAGS} drags at a quarter of the CPU (bare cloth's longest frame "
        f"{max(idle):.0f} ms): longest frame in a drag {max(held):.0f} ms "
        f"{judged(max(held), 50, unit=' ms')}; at the median drop {median(drops):.0f} ms "
        f"{judged(median(drops), 50, unit=' ms')}, and at the worst {max(drops):.0f} ms "
        f"{judged(max(drops), 50, unit=' ms')}"
    )


async def measure(url: str, parts: list[str]) -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium())
        if "visits" in parts:
            await time_first_visits(browser, url)
        for screen in filter(parts.__contains__, SCREENS):
            page = await open_table(browser, url, screen)
            moves = iter(recorded_moves())
            await time_pointer(page, screen, moves)
            await time_processor(browser, page, screen, moves)
            await time_drags(page, screen, moves)
            await page.close()


if __name__ == "__main__":
    with scratch_database() as database, foighne(database) as server:
        asyncio.run(measure(server.url, sys.argv[1:] or ["visits", *SCREENS]))
