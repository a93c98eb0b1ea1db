import asyncio
import json
import logging
import re

from sqlalchemy import text

from foighne_server.logs import QUIET_SECONDS, VARIANTS, Lines, Throttle
from foighne_server.play.ids import new_seed, new_token
from foighne_server.settings import Settings
from tests.hosting.crowd import run_sql
from tests.hosting.hosts import log_of, server_after
from tests.support.servers import ADMIN_TOKEN, ServerProcess

# A route with a fault of our own, whose error quotes what it should not.
CARELESS = server_after(
    "from foighne_server.service.players import Players\n"
    "identify = Players.identify\n"
    "async def careless(self, token):\n"
    "    if token.endswith('!'): raise KeyError(token[:-1])\n"
    "    return await identify(self, token)\n"
    "Players.identify = careless"
)


def record(message, at=0.0, level=logging.ERROR, **fields):
    return logging.makeLogRecord(
        {"msg": message, "created": at, "levelno": level, "levelname": "ERROR", **fields}
    )


async def send_bytes(server, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(request.encode("latin-1"))
    status = await reader.readline()
    writer.close()
    return int(status.split()[1])


async def test_a_malformed_request_leaves_nothing_in_the_log(server):
    token = new_token()
    head = "GET /api/v1/me HTTP/1.1\r\nHost: here\r\n"
    post = "POST /api/v1/players HTTP/1.1\r\nHost: here\r\n"
    for request in (
        "\x16\x03\x01\x02\x00\x01\r\n\r\n",
        f"{head}Authorization : Bearer {token}\r\n\r\n",
        f"{head}Cookie: foighne={token}; {'x' * 9000}\r\n\r\n",
        f"{head}Cookie: a,b=c; \xff=\xfe; foighne={token}\r\n\r\n",
        f"{head}Authorization: Bearer \xff\xfe\r\n\r\n",
        f"{post}Content-Length: many\r\n\r\n",
        f"{post}Transfer-Encoding: chunked\r\n\r\nzz\r\n",
        f"{post}Content-Encoding: gzip\r\nContent-Length: 4\r\n\r\nnope",
        f"{post}Origin: http://[\r\n\r\n",
        f"{post}Expect: wonders\r\n\r\n",
        "GET /static/%00%ff HTTP/1.1\r\nHost: here\r\n\r\n",
        "GET /api/v1/ws HTTP/1.1\r\nHost: a:b:c\r\nOrigin: http://a\r\n\r\n",
    ):
        assert 400 <= await send_bytes(server, request) < 500, request
    _, hasty = await asyncio.open_connection("127.0.0.1", server.port)
    hasty.write(f"{post}Content-Length: 90\r\n\r\n{{".encode())
    hasty.close()
    await server.bot(subprotocols=["chat"])
    await server.stop()
    assert [line["message"] for line in log_of(server)] == ["started", "stopped"]


async def test_no_secret_is_logged_at_any_level(postgres, tmp_path):
    url = postgres.replace("postgres@", "postgres:a-password@")
    server = ServerProcess(url, tmp_path, CARELESS, log_level="debug")
    try:
        bot = await (await server.start()).bot()
        await bot.new()
        ((seed,),) = await run_sql(postgres, text("SELECT seed FROM games"))
        for secret in (bot.token, ADMIN_TOKEN, seed):
            assert (await server.request("GET", "me", secret + "!")).status == 500
            await server.request("GET", f"/deal/{secret}?token={secret}")
        # The database then quotes the seed itself, in an error that SQLAlchemy adds to.
        await run_sql(postgres, text("ALTER TABLE games ADD CHECK (seed::int > 0) NOT VALID"))
        assert (await bot.send("new", draw=1))["code"] == "unavailable"
    finally:
        server.drop_bots()
        await server.stop()
    written = server.log.read_text()
    for secret in (bot.token, ADMIN_TOKEN, "a-password"):
        assert secret not in written
    assert not re.search("[0-9a-f]{32}", written)
    errors = [json.dumps(line) for line in log_of(server) if line["level"] == "error"]
    assert "KeyError: '[hidden]'" in errors[0]
    assert re.search(r"invalid input syntax for type integer: \S*\[hidden\]", errors[-1])


def test_a_line_for_a_terminal_is_plain_text():
    settings = Settings("postgresql://ann:p%40ss@db/cards", redis_url="redis://:hush@redis")
    said = record(f"p@ss hush {new_seed()} 7KQ2-MX9A-PP4D-W3HT K7M-3XA-F9T \x1b[2J", guests=3)
    line = Lines(settings, as_json=False).format(said)
    assert line[8:] == " error: [hidden] [hidden] [hidden] [hidden] [hidden] ?[2J guests=3"


def test_a_long_fault_is_a_line_a_minute():
    records = [record("disk full", at=n / 10) for n in range(3 * QUIET_SECONDS * 10)]
    written = list(filter(Throttle().filter, records))
    assert [getattr(line, "skipped", 0) for line in written] == [0, 599, 599]


def test_other_news_gets_through_but_cannot_flood():
    throttle = Throttle()
    assert sum(throttle.filter(record(f"fault {n}")) for n in range(99)) == VARIANTS
    assert throttle.filter(record("something else", lineno=7))
    assert throttle.filter(record("after the clock stepped back", at=-1))
