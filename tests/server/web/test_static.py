import re
from pathlib import Path
from urllib.parse import urljoin

import pytest

from foighne import rules
from foighne_server.web import static


@pytest.fixture
def database(tmp_path):
    """Files are served alike on any database."""
    return str(tmp_path / "foighne.db")


async def test_the_offline_copy_is_at_most_sixty_files_and_all_are_served(app):
    listed = (await app.get("/static/assets.json"))["files"]
    assert {"/static/rules.json", "/static/texts/ga.json"} <= set(listed)
    assert len(["/", *listed]) <= 60
    for url in listed:
        reply = await app.request("HEAD", url, headers={"Accept-Encoding": "identity"})
        assert reply.status == 200, url


async def test_the_page_gets_the_very_rules_that_the_server_runs(app):
    sources = Path(rules.__file__).parent.glob("*.py")
    expected = {f"foighne/rules/{path.name}": path.read_text(encoding="utf-8") for path in sources}
    assert (await app.get("/static/rules.json")).items() >= expected.items()


async def test_a_change_to_any_file_makes_a_new_service_worker(app, monkeypatch):
    version = (await app.get("/static/assets.json"))["version"]
    assert f'"{version}"'.encode() in await app.get("/sw.js")
    changed = [*static._read_rules(), ("foighne/rules/more.py", "")]
    monkeypatch.setattr(static, "_read_rules", lambda: changed)
    await app.restart()
    assert version.encode() not in await app.get("/sw.js")


@pytest.mark.parametrize(
    ("offered", "coding"),
    [("gzip, deflate, br", "br"), ("gzip", "gzip"), ("br;q=0, gzip", "gzip"), ("identity", None)],
)
async def test_a_file_is_compressed_as_asked_and_sent_once(app, offered, coding):
    url, headers = "/static/inspect.js", {"Accept-Encoding": offered}
    reply = await app.request("GET", url, headers=headers)
    assert reply.headers.get("Content-Encoding") == coding
    assert reply.headers["Content-Type"].startswith("text/javascript")
    assert b"export" in reply.body
    again = await app.request("GET", url, headers={"If-None-Match": reply.headers["ETag"]})
    assert (again.status, again.body) == (304, b"")


@pytest.mark.parametrize("url", ["/static/nothing.js", "/static/app", "/static/..%2Fcli.py"])
async def test_nothing_but_the_clients_files_is_served(app, url):
    assert (await app.request("GET", url)).status == 404


async def test_a_mistyped_address_gets_a_person_the_page_and_a_program_json(app):
    browsing = {"Accept": "text/html,*/*"}
    page = await app.request("GET", "/leaderbored", headers=browsing)
    assert (page.status, page.body) == (404, await app.get("/"))
    for path, headers in [("/leaderbored", {}), ("nothing", browsing)]:
        assert (await app.request("GET", path, headers=headers)).body["code"] == "not_found"


async def test_every_file_that_a_stylesheet_names_is_there(app):
    files = (await app.get("/static/assets.json"))["files"]
    named = [
        urljoin(sheet, name)
        for sheet in files
        if sheet.endswith(".css")
        for name in re.findall(r'url\("?([^#"]*?)"?\)', (await app.get(sheet)).decode())
    ]
    assert named
    assert set(named) <= set(files)
