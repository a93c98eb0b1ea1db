"""The page in Chromium: what the first move waits for, how soon a card moves, and a slow drag.

The baseline for a first visit is the same visit with no limit on the network. For the others it is
the same pointer on bare cloth, where the page has nothing to do.
"""

import asyncio
import json
import os
import shutil
from pathlib import Path
from statistics import median
from typing import Any

from playwright.async_api import Browser, Page, async_playwright

from benchmarks.rig import foighne, judged, scratch_database

WINS = Path(__file__).parent.parent / "tests" / "data" / "wins.jsonl"
SCREENS = {"phone": (360, 640, 3), "desktop": (1920, 1080, 1)}
FRAME_MS = 1000 / 60
TAPS = 60
DRAGS = 12
TRACED = 30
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

# From the event's own time stamp until the page has moved the card, and until it has drawn a frame.
TIME_TAPS = """() => addEventListener("pointerup", ({ timeStamp }) => {
  const handled = performance.now() - timeStamp;
  const moves = document.querySelector("[data-stat=moves]").textContent;
  window.timed = new Promise((resolve) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve([handled, performance.now() - timeStamp, Number(moves)]);
    port2.postMessage(0);
  }));
})"""

TIME_FRAMES = """() => {
  window.frames_ = [];
  let last;
  requestAnimationFrame(function frame(now) {
    if (last) frames_.push(now - last);
    last = now;
    requestAnimationFrame(frame);
  });
}"""


def recorded_moves() -> list[str]:
    games = map(json.loads, WINS.read_text().splitlines())
    return list(next(game["moves"] for game in games if (game["seed"], game["draw"]) == ("1", 3)))


async def open_table(browser: Browser, url: str, screen: str) -> Page:
    width, height, scale = SCREENS[screen]
    page = await browser.new_page(
        viewport={"width": width, "height": height}, device_scale_factor=scale
    )
    await page.add_init_script(NOTE_FIRST_CARD)
    await page.goto(url)
    await page.locator("[data-card]").first.wait_for()
    # Long enough for the rules, the court art and the offline cache to arrive.
    await asyncio.sleep(6)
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


async def middle(page: Page, selector: str) -> tuple[float, float]:
    box = await page.locator(selector).bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def bare_cloth(page: Page) -> tuple[float, float]:
    return (await middle(page, '[data-pile="fC"]'))[0], (await middle(page, ".table"))[1] * 1.6


async def gesture(
    page: Page, start: tuple[float, float], end: tuple[float, float], steps: int
) -> None:
    await page.mouse.move(*start)
    await page.mouse.down()
    if start != end:
        await page.mouse.move(*end, steps=steps)
    await page.mouse.up()


async def ends_of(page: Page, move: str) -> tuple[tuple[float, float], tuple[float, float]]:
    if move == "s":
        stock = await middle(page, '[data-pile="stock"]')
        return stock, stock
    pile = f"f{move[1]}" if move[3] == "f" else move[3]
    card = await middle(page, f'[data-card="{move[:2]}"]')
    return card, await middle(page, f'[data-pile="{pile}"]')


async def make(page: Page, move: str, steps: int) -> None:
    await gesture(page, *await ends_of(page, move), steps)
    await asyncio.sleep(0.4)


async def time_pointer(page: Page, screen: str) -> None:
    await page.evaluate(TIME_TAPS)
    idle, times = [], []
    for number, move in enumerate(recorded_moves()[:TAPS], 1):
        await page.mouse.click(*await bare_cloth(page))
        idle.append(await page.evaluate("timed"))
        await make(page, move, steps=2)
        times.append(await page.evaluate("timed"))
        assert times[-1][2] == number, "the move was not made within the event"
    moved, drawn = (median(each[part] for each in times) for part in (0, 1))
    print(
        f"{screen}, pointer to moved card: median {moved:.1f} ms, and {drawn:.1f} ms until drawn "
        f"(bare cloth {median(each[1] for each in idle):.1f} ms) "
        f"{judged(drawn, round(FRAME_MS, 1), unit=' ms')}"
    )


async def time_processor(browser: Browser, page: Page, screen: str) -> None:
    """The main thread's CPU time from each release of the pointer until its frame is committed.

    Other work on the machine disturbs this far less than it does the times on the clock.
    """
    moves = recorded_moves()[:TRACED]
    categories = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
    await browser.start_tracing(page=page, categories=categories)
    for move in moves:
        await make(page, move, steps=2)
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
    drops = [ms for ms, move in zip(spent, moves, strict=True) if move != "s"]
    print(
        f"{screen}, CPU time of a move's frame: median {median(spent):.1f} ms, and "
        f"{median(drops):.1f} ms at the median of {len(drops)} drops"
    )


async def time_drags(page: Page, screen: str) -> None:
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    await page.evaluate(TIME_FRAMES)
    x, y = await bare_cloth(page)
    idle: list[float] = []
    held: list[float] = []
    drops: list[float] = []
    for move in recorded_moves()[TAPS:]:
        if move == "s":
            await make(page, move, steps=1)
            continue
        # Finding an element runs Playwright's own code in the page, so it comes before the count.
        start, end = await ends_of(page, move)
        await page.evaluate("frames_.length = 0")
        await gesture(page, (x, y), (x + 80, y), steps=30)
        idle += await page.evaluate("frames_.splice(0)")
        await page.mouse.move(*start)
        await page.mouse.down()
        await page.mouse.move(*end, steps=30)
        held += await page.evaluate("frames_.splice(0)")
        await page.mouse.up()
        await asyncio.sleep(0.4)
        drops.append(max(await page.evaluate("frames_.splice(0)")))
        if len(drops) == DRAGS:
            break
    print(
        f"{screen}, {DRAGS} drags at a quarter of the CPU: longest of {len(held)} frames "
        f"{max(held):.0f} ms (bare cloth {max(idle):.0f} ms) "
        f"{judged(round(max(held)), 50, unit=' ms')}; longest at a drop {max(drops):.0f} ms, and "
        f"{median(drops):.0f} ms at the median drop {judged(round(max(drops)), 50, unit=' ms')}"
    )


async def measure(url: str) -> None:
    async with async_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        path = path or shutil.which("chromium-headless-shell")
        browser = await playwright.chromium.launch(executable_path=path)
        await time_first_visits(browser, url)
        for screen in SCREENS:
            page = await open_table(browser, f"{url}/deal/1?draw=3", screen)
            await time_pointer(page, screen)
            await time_drags(page, screen)
            await page.close()
            page = await open_table(browser, f"{url}/deal/1?draw=3", screen)
            await time_processor(browser, page, screen)
            await page.close()


if __name__ == "__main__":
    with scratch_database() as database, foighne(database) as server:
        asyncio.run(measure(server.url))
