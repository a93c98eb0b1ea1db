import pytest
from playwright.async_api import async_playwright, expect

from tests.support.bot import PATIENCE
from tests.support.chromium import find_chromium

# A name that is not localhost, so that a page at http://INSECURE_HOST:port is an insecure origin.
INSECURE_HOST = "classroom.test"
ONLY_LOOPBACK = (
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, "
    "EXCLUDE 127.0.0.1, EXCLUDE localhost"
)
# Outside its headless shell, Chromium gives each profile's toolbar a renderer, at twice the cost.
# This flag replaces Playwright's own, so the second half repeats what that turns off.
LIGHT = (
    "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "WebUIOmniboxFullPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,AimEnabled,"
    "ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,"
    "NetworkTimeServiceQuerying,PreconnectToSearch"
)
# Every profile would spend a background thread on optimising MicroPython for one short game.
QUICK_WASM = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"
# Playwright taps faster than any person, so the page's guard (shell/double-press.js) would take two
# taps at one spot for a double tap. This makes the guard forget each tap before the next.
# Playwright's clicks need no such help, since each says that it is a single click.
SEPARATE_TAPS = (
    "addEventListener('pointerdown', () => dispatchEvent(new Event('pointercancel')), true)"
)
# As in a browser that has shown its first game's prompts (play/prompts.js).
NO_PROMPTS = "try { localStorage['foighne.prompts'] ??= 'king home build stock' } catch {}"

expect.set_options(timeout=PATIENCE * 500)


@pytest.fixture(scope="session")
async def browsers():
    """The driver, and the Chromium that it last started."""
    async with async_playwright() as playwright:
        started = []
        yield playwright, started
        for browser in started:
            await browser.close()


@pytest.fixture
async def browser(browsers):
    """Tests share one for as long as it lives."""
    playwright, started = browsers
    if not (started and started[0].is_connected()):
        flags = [ONLY_LOOPBACK, LIGHT, QUICK_WASM, "--disable-gpu"]
        started[:] = [await playwright.chromium.launch(executable_path=find_chromium(), args=flags)]
    return started[0]


@pytest.fixture
async def new_context(browser):
    """Makes a profile, with Playwright options. An uncaught script error fails the test.

    Every tap in it is a single tap, unless `double_taps` is set. It shows no prompts for a
    first game, unless `prompts` is set.
    """
    errors = []

    async def make(*, double_taps=False, prompts=False, **options):
        context = await browser.new_context(**{"locale": "en-IE", **options})
        if not double_taps:
            await context.add_init_script(SEPARATE_TAPS)
        if not prompts:
            await context.add_init_script(NO_PROMPTS)
        context.on(
            "weberror", lambda error: errors.append(error.error.stack or error.error.message)
        )
        return context

    yield make
    for context in browser.contexts:
        await context.close()
    assert not errors


@pytest.fixture
async def page(new_context):
    return await (await new_context()).new_page()
