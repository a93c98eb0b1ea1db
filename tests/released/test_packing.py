"""A release's games are packed, and the file shrinks, with no change to what they say."""

from pathlib import Path

from tests.hosting.hosts import run


def size_of(database):
    return Path(database).stat().st_size


async def test_every_export_is_the_same_after_compacting(
    release, start_app, clock, database, tmp_path
):
    app = await release.start(start_app, clock, database, tmp_path)
    tokens = [player["token"] for player in release.read("release.json")["players"].values()]

    async def exports():
        return [(await app.request("GET", "me/export", token)).body for token in tokens]

    before = await exports()
    assert sum(len(game["log"]) for export in before for game in export.get("games", [])) > 1000
    assert "Stop it first" in (await run("compact", database=database)).complaint
    await app.stop()
    size = size_of(database)
    assert (await run("compact", database=database)).status == 0
    assert size_of(database) < size - 50_000
    await app.start()
    assert await exports() == before
