// Where the page starts. All that this imports, directly or not, is loaded before the first move.

import "./shell/browser-check.js";
import { client } from "./games/client.js";
import * as home from "./pages/home.js";
import { loadPart } from "./shell/parts.js";
import { startRouter } from "./shell/router.js";

const container = document.getElementById("page");
if (container) {
  client.onNotice(async (notice) =>
    (await loadPart(import("./play/notices.js"))).showNotice(notice),
  );
  startRouter(container, {
    home: async () => home,
    help: () => loadPart(import("./pages/help.js")),
    stats: () => loadPart(import("./pages/stats.js")),
    leaderboard: () => loadPart(import("./pages/leaderboard.js")),
    replay: () => loadPart(import("./pages/replay.js")),
    account: () => loadPart(import("./pages/account.js")),
    admin: () => loadPart(import("./pages/admin.js")),
    daily: () => loadPart(import("./pages/daily.js")),
    race: () => loadPart(import("./pages/race.js")),
    lost: () => loadPart(import("./pages/lost.js")),
  });
}
