"""No engine as old as Safari 15.4 runs here, so Chromium stands in, less the APIs that it lacks."""

import json
from pathlib import Path

from tests.browser.compatibility.steps import join_a_race, win_a_game
from tests.browser.compatibility.windows import PlaywrightWindow

OLDEST = (15, 4)
COMPATIBILITY = Path(__file__).parents[3] / "client/node_modules/@mdn/browser-compat-data/data.json"
DELETE = """
for (const [name, member] of %s) {
    if (!member) delete globalThis[name];
    else if (name === "Window") delete globalThis[member];
    else if (member.endsWith("_static")) delete globalThis[name]?.[member.replace("_static", "")];
    else {
        const owner = name === "TypedArray" ? Object.getPrototypeOf(Uint8Array) : globalThis[name];
        delete owner?.[member];
        delete owner?.prototype?.[member];
    }
}
"""


def is_too_new(feature):
    def covers_oldest(support):
        added = support["version_added"]
        if (
            not added
            or added == "preview"
            or support.keys() & {"flags", "prefix", "alternative_name"}
        ):
            return False
        return tuple(map(int, added.lstrip("≤").split("."))) <= OLDEST

    if "__compat" not in feature:
        return False
    support = feature["__compat"]["support"]["safari_ios"]
    return not any(map(covers_oldest, support if isinstance(support, list) else [support]))


def missing_apis():
    """Each global and member that MDN's data says the oldest iPads lack."""
    data = json.loads(COMPATIBILITY.read_bytes())
    for name, interface in (data["api"] | data["javascript"]["builtins"]).items():
        if is_too_new(interface):
            yield name, None
        else:
            members = interface.keys() - {"__compat"}
            yield from ((name, member) for member in members if is_too_new(interface[member]))


async def test_a_game_and_a_race_work_without_the_newer_apis(app, page):
    await page.add_init_script(DELETE % json.dumps(list(missing_apis())))
    window = PlaywrightWindow(page)
    await win_a_game(app, window)
    await join_a_race(app, window)
    # A newcomer's page asks who they are, and Chromium logs the answer, 401, as an error.
    assert [error for error in await window.errors() if "status of 401" not in error] == []
    samples = "AbortSignal.timeout, [].toSorted, Path2D.prototype.roundRect, Object.groupBy"
    assert await window.run(f"() => [{samples}].filter(Boolean).length") == 0
