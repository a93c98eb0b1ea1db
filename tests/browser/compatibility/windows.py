"""One small interface to a browser's window, so that the same steps run in every engine."""

import asyncio

from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.support.bot import PATIENCE

# The middle of the one visible element, once it is still and nothing covers it.
_AIM = """([selector, name]) => {
    const nameOf = (element) => (element.getAttribute("aria-label") ?? element.textContent).trim();
    for (const element of document.querySelectorAll(selector)) {
        if (name !== null && nameOf(element) !== name) continue;
        if (element.disabled || !element.getClientRects().length) continue;
        const moving = (animation) => animation.effect.target.contains(element)
            && animation.playState === "running";
        if (document.getAnimations().some(moving)) continue;
        element.scrollIntoView({ block: "nearest", behavior: "instant" });
        const box = element.getBoundingClientRect();
        const point = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
        const top = document.elementFromPoint(...point);
        if (element.dataset.pile || element.contains(top)) return point;
    }
}"""


class Window:
    """Subclasses give `open`, `run`, `cookie`, `errors`, and `_press`, which works the mouse."""

    async def until(self, function, argument=None):
        """Waits for a JavaScript function to return something true, and gives that."""
        deadline = asyncio.get_running_loop().time() + PATIENCE
        while not (outcome := await self.run(function, argument)):
            if asyncio.get_running_loop().time() > deadline:
                text = await self.run("() => document.body.innerText")
                raise AssertionError(
                    f"Never true of {argument}: {function}\n{text}\n{await self.errors()}"
                )
            await asyncio.sleep(0.05)
        return outcome

    async def shows(self, selector, words=""):
        await self.until(
            """([selector, words]) => [...document.querySelectorAll(selector)].some(
                (element) => element.getClientRects().length && element.textContent.includes(words)
            )""",
            [selector, words],
        )

    async def click(self, selector, name=None):
        await self._press([await self.until(_AIM, [selector, name])])

    async def drag(self, source, target):
        start, end = [await self.until(_AIM, [selector, None]) for selector in (source, target)]
        halfway = [(a + b) // 2 for a, b in zip(start, end, strict=True)]
        await self._press([start, halfway, end])


class SeleniumWindow(Window):
    """Selenium blocks, so it is called in a thread: the server runs on this one."""

    def __init__(self, driver):
        self._driver = driver

    async def errors(self):
        """Of the present page, which must have been served with watch_errors.js."""
        return await self.run("() => location.protocol === 'http:' ? errorsSeen : []")

    async def open(self, url):
        """Fails if the page that it leaves has had an error."""
        assert await self.errors() == [], await self.run("() => location.href")
        await asyncio.to_thread(self._driver.get, url)

    async def run(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return await asyncio.to_thread(self._driver.execute_script, script, argument)

    async def cookie(self, name):
        return (await asyncio.to_thread(self._driver.get_cookie, name))["value"]

    async def _press(self, path):
        actions = ActionBuilder(self._driver, duration=0)
        mouse = actions.pointer_action
        mouse.move_to_location(*path[0]).pointer_down()
        for point in path[1:]:
            mouse.move_to_location(*point)
        mouse.pointer_up()
        await asyncio.to_thread(actions.perform)


class PlaywrightWindow(Window):
    def __init__(self, page):
        self._page = page
        self._console = []
        page.on("console", lambda message: self._console.append(message))

    async def errors(self):
        """Of the console alone: `new_context` watches for uncaught ones."""
        return [message.text for message in self._console if message.type == "error"]

    async def open(self, url):
        await self._page.goto(url)

    async def run(self, function, argument=None):
        return await self._page.evaluate(function, argument)

    async def cookie(self, name):
        cookies = await self._page.context.cookies()
        return next(cookie["value"] for cookie in cookies if cookie["name"] == name)

    async def _press(self, path):
        mouse = self._page.mouse
        await mouse.move(*path[0])
        await mouse.down()
        for point in path[1:]:
            await mouse.move(*point)
        await mouse.up()
