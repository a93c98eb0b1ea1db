// Where the page starts. All that this imports, directly or not, is loaded before the first move.

import "./shell/browser-check.js";
import { client } from "./games/client.js";
import { loadSnapshot } from "./games/storage.js";
import * as home from "./pages/home.js";
import { guardDoublePresses } from "./shell/double-press.js";
import { loadPart } from "./shell/parts.js";
import { navigate, startRouter } from "./shell/router.js";
import { followTurns, isShared, setMark, switchRequests } from "./shell/turns.js";

// A race may call for the player on any page, but that can wait until the page itself has loaded.
const RACES_DELAY_MS = 1500;
const checkForRaces = () =>
  loadPart(import("./pages/races/call.js")).then(
    (call) => call.checkForRaces(),
    () => {},
  );
const loadSwitching = () => loadPart(import("./pages/classes/switching.js"));

const container = document.getElementById("page");
if (container) {
  guardDoublePresses();
  followTurns();
  switchRequests.add(() =>
    loadSwitching().then(
      ({ switchPlayer }) => switchPlayer(),
      () => navigate("/login"),
    ),
  );
  client.onFrame("hello", ({ managed }) => {
    // Safari clears storage after a week without a visit, and keeps the cookie.
    if (managed && !isShared()) setMark("");
    // Ahead of need, since a browser remembers an `import()` that failed in an outage.
    if (isShared()) setTimeout(() => loadSwitching().catch(() => {}), RACES_DELAY_MS);
  });
  client.onNotice(async (notice) =>
    (await loadPart(import("./play/notices.js"))).showNotice(notice),
  );
  client.onFrame("hello", () => setTimeout(checkForRaces, RACES_DELAY_MS));
  // A first visitor to a page with no game is in no race, and needs no player or socket.
  if (loadSnapshot()) setTimeout(client.start, RACES_DELAY_MS);
  startRouter(container, {
    home: async () => home,
    help: () => loadPart(import("./pages/help.js")),
    stats: () => loadPart(import("./pages/stats.js")),
    leaderboard: () => loadPart(import("./pages/leaderboard.js")),
    replay: () => loadPart(import("./pages/replay.js")),
    challenge: () => loadPart(import("./pages/challenge.js")),
    login: () => loadPart(import("./pages/login.js")),
    account: () => loadPart(import("./pages/account.js")),
    admin: () => loadPart(import("./pages/admin.js")),
    daily: () => loadPart(import("./pages/daily.js")),
    groups: () => loadPart(import("./pages/groups.js")),
    duel: () => loadPart(import("./pages/duel.js")),
    classes: () => loadPart(import("./pages/classes.js")),
    progress: () => loadPart(import("./pages/progress.js")),
    race: () => loadPart(import("./pages/race.js")),
    lost: () => loadPart(import("./pages/lost.js")),
  });
}
