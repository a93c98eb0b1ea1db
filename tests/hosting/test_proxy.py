"""Behind nginx with TLS."""

import sys

import aiohttp
import pytest
from aiohttp.test_utils import make_mocked_request
from websockets.exceptions import InvalidStatus

from foighne_server.settings import Settings, read_networks
from foighne_server.web.caller import client_address
from tests.hosting.daemons import free_port
from tests.hosting.hosts import log_of
from tests.support.bot import Bot
from tests.support.data import win

VISITOR = "127.0.0.7"
CLAIMS = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "https"}


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
async def test_behind_a_proxy(start_server, start_nginx):
    server = await start_server(trusted_proxies="127.0.0.1", log_level="debug")
    nginx = await start_nginx(free_port(), server)
    there = aiohttp.TCPConnector(ssl=nginx.tls, local_addr=(VISITOR, 0))
    async with aiohttp.ClientSession(connector=there, cookie_jar=aiohttp.DummyCookieJar()) as http:

        async def sign_up(url, headers):
            async with http.post(f"{url}/api/v1/players", headers=headers) as reply:
                assert reply.status == 201
                return await reply.json(), reply.cookies["foighne"], log_of(server)[-1]["address"]

        lies = CLAIMS | {"X-Forwarded-Proto": "http", "Origin": nginx.url}
        player, cookie, address = await sign_up(nginx.url, lies)
        assert (cookie["secure"], cookie["httponly"], address) == (True, True, VISITOR)
        # Straight to the server, from an address that is not its proxy's.
        _, plain, address = await sign_up(server.url, CLAIMS)
        assert (plain["secure"], address) == ("", VISITOR)

        browser = {"Cookie": f"foighne={cookie.value}", "Origin": nginx.url}
        async with http.ws_connect(f"{nginx.url}/api/v1/ws", headers=browser) as socket:
            assert (await socket.receive_json())["player"]["id"] == player["id"]
            assert log_of(server)[-1]["address"] == VISITOR
        async with http.get(nginx.url) as page:
            assert (page.status, page.content_type) == (200, "text/html")

    with pytest.raises(InvalidStatus, match="403"):
        await Bot.connect(nginx.url, player, ssl=nginx.tls, origin="https://other.example")
    bot = await Bot.connect(nginx.url, player, ssl=nginx.tls)
    await bot.new(seed="1")
    assert (await bot.play(win()))["status"] == "won"
    await bot.close()


@pytest.mark.parametrize(
    ("peer", "forwarded", "expected"),
    [
        ("198.51.100.1", "203.0.113.9", "198.51.100.1"),
        ("10.0.0.1", "203.0.113.9", "203.0.113.9"),
        ("10.0.0.1", "192.0.2.1, 203.0.113.9, 10.0.0.2", "203.0.113.9"),
        ("::ffff:10.0.0.1", "203.0.113.9:4711", "203.0.113.9"),
        ("10.0.0.1", "[2001:db8:0:1::9]:4711", "2001:db8:0:1::/64"),
        ("10.0.0.1", "2001:db8:0:1:2::9", "2001:db8:0:1::/64"),
        ("10.0.0.1", "192.0.2.1, unknown", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
    ],
)
def test_a_client_is_the_nearest_hop_that_is_not_trusted(peer, forwarded, expected):
    request = make_mocked_request("GET", "/", {"X-Forwarded-For": forwarded}).clone(remote=peer)
    settings = Settings("", trusted_proxies=read_networks("10.0.0.0/8"))
    assert client_address(request, settings) == expected


async def test_an_https_public_url_alone_makes_the_cookie_secure(start_app):
    app = await start_app(public_url="https://cards.example.org")
    reply = await app.request("POST", "players", headers={"Origin": "https://cards.example.org"})
    assert "Secure" in reply.headers["Set-Cookie"]
    direct = await app.request("POST", "players", headers={"Origin": app.url})
    assert "Secure" not in direct.headers["Set-Cookie"]
