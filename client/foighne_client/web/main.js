// Where the page starts. All that this imports, directly or not, is loaded before the first move.

import "./shell/browser-check.js";
import * as home from "./pages/home.js";
import { loadPart } from "./shell/parts.js";
import { startRouter } from "./shell/router.js";

/** Each path, and its page. The server lists the same paths. @type {import("./shell/router.js").Route[]} */
const ROUTES = [
  [/^\/(deal\/(?<seed>.*))?$/, async () => home],
  [/^\/help$/, () => loadPart(import("./pages/help.js"))],
  [/^\/stats$/, () => loadPart(import("./pages/stats.js"))],
  [/^\/leaderboard$/, () => loadPart(import("./pages/leaderboard.js"))],
  [/^\/replay\/(?<game>[^/]+)$/, () => loadPart(import("./pages/replay.js"))],
  [/^\/account$/, () => loadPart(import("./pages/account.js"))],
  [/^\/admin$/, () => loadPart(import("./pages/admin.js"))],
  [/^\/daily$/, () => loadPart(import("./pages/daily.js"))],
  [/^\/race(\/(?<race>[^/]+))?$/, () => loadPart(import("./pages/race.js"))],
];

const container = document.getElementById("page");
if (container) startRouter(container, ROUTES, () => loadPart(import("./pages/lost.js")));
