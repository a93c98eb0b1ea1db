"""One browser's cookies, and several databases on one host."""

import aiohttp
import pytest

from foighne_server.web.tokens import LIST_COOKIE, MAX_TOKENS


@pytest.fixture
async def browser():
    """Keeps cookies by host, whatever the port, as browsers do."""
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as session:
        yield session


@pytest.fixture
async def other(start_app, tmp_path):
    return await start_app(database=str(tmp_path / "other.db"))


async def visit(browser, server):
    """The player whom the page would be, by its socket."""
    async with browser.get(f"{server.url}/api/v1/me") as me:
        if me.status == 401:
            await browser.post(f"{server.url}/api/v1/players")
    async with browser.ws_connect(f"{server.url}/api/v1/ws") as socket:
        return (await socket.receive_json())["player"]["id"]


async def test_a_player_survives_a_visit_to_another_server_and_a_sign_out_there(
    app, other, browser
):
    first, second = await visit(browser, app), await visit(browser, other)
    assert first != second
    assert [await visit(browser, app), await visit(browser, other)] == [first, second]
    await browser.post(f"{other.url}/api/v1/me/sign-out")
    assert await visit(browser, app) == first
    assert await visit(browser, other) != second


async def test_the_released_cookie_signs_in_and_survives_a_server_that_overwrites_it(app, browser):
    player = await app.player()
    browser.cookie_jar.update_cookies({"foighne": player["token"]})
    assert await visit(browser, app) == player["id"]
    browser.cookie_jar.clear(lambda cookie: cookie.key == "foighne")
    browser.cookie_jar.update_cookies({"foighne": "from-an-older-server"})
    assert await visit(browser, app) == player["id"]
    assert [c.value for c in browser.cookie_jar if c.key == "foighne"] == ["from-an-older-server"]


async def test_signing_out_after_a_recovery_does_not_fall_back_to_the_player_before(app, browser):
    await visit(browser, app)
    pupil = await app.player()
    code = (await app.request("POST", "me/recovery-code", pupil["token"])).body
    await browser.post(f"{app.url}/api/v1/players/recover", json=code)
    assert await visit(browser, app) == pupil["id"]
    await browser.post(f"{app.url}/api/v1/me/sign-out")
    assert list(browser.cookie_jar) == []


async def test_the_list_keeps_only_the_latest_tokens(app, browser):
    old = [f"token{number}" for number in range(30)]
    cookie = f"{LIST_COOKIE}=a*b..{'.'.join(old)}; foighne=token0"
    async with browser.post(f"{app.url}/api/v1/players", headers={"Cookie": cookie}) as reply:
        kept = reply.cookies[LIST_COOKIE].value.split(".")
        assert kept == [(await reply.json())["token"], *old[: MAX_TOKENS - 2]]
