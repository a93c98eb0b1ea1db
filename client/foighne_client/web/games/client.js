import { api, isRetryable, Refusal } from "../net/api.js";
import { Link } from "../net/connection.js";
import { Listeners } from "./listeners.js";
import { OnlineGame, UNSENT } from "./online.js";
import { keep, keptNames, PREFIX, recall } from "./storage.js";

/** @import { Deal, Game, GameView, Client } from "./types" */
/** @import { Shelf } from "./shelf.js" */
/** @import { Frame } from "../net/connection.js" */

const CASUAL = ["random", "winnable", "seeded"];

/** @type {Listeners<void>} */
const watchers = new Listeners();
/** @type {Listeners<Frame>} */
const frames = new Listeners();
/** @type {Map<string, OnlineGame>} */
const games = new Map();
/** @type {Client["player"]} */
let player = null;
/** @type {Client["open"]} */
let open = [];
/** @type {OnlineGame | null} */
let casual = null;
/** @type {Game | null} */
let onScreen = null;
/** @type {string | null} the game that the server takes this connection to show */
let showing = null;
/** @type {Promise<void> | undefined} */
let started;
/** @type {import("./extras.js").Extras | null} */
let extras = null;
/** @type {Promise<Shelf> | null} */
let loading = null;

const link = new Link({
  heard,
  changed() {
    if (link.state !== "online") for (const game of games.values()) game.setClock(false);
    setTimeout(tryExtras, 2000);
    changed();
  },
  signedOut() {
    // A tab that has slept may hear of it only when what is stored is the next player's.
    const owner = recall("heard")?.player.id;
    // The pause lets the answer to signing out, which clears the cookie, arrive first.
    (owner && owner !== player?.id ? startAfresh : forget)(500);
  },
});

function remember() {
  if (player) keep("heard", { player, open, game: casual?.saved });
}

function changed() {
  remember();
  review();
  watchers.emit();
}

/** @param {Frame} frame */
function heard(frame) {
  if (frame.type === "hello") greet(frame);
  else if (frame.game?.id) adopt(frame.game, frame);
  if (frame.type === "error") for (const game of games.values()) game.hearRefusal(frame);
  frames.emit(frame);
}

/** @param {Frame} hello */
function greet(hello) {
  if (player && player.id !== hello.player.id) dropGames();
  const last = recall("heard");
  if (last?.player.id !== hello.player.id) keep("stats", null);
  ({ player, open } = /** @type {any} */ (hello));
  // A page reloaded before the answer to its winning move still gets to show the win.
  const unanswered = last?.player.id === hello.player.id && recall(UNSENT + last.game?.id);
  if (unanswered && !hello.game && !casual) adopt(last.game, hello);
  for (const name of keptNames()) {
    if (name.startsWith(UNSENT) && !open.some(({ id }) => name === UNSENT + id)) keep(name, null);
  }
  showing = hello.game?.id ?? null;
  if (hello.game) adopt(hello.game, hello);
  for (const game of games.values()) {
    const { id, status } = game.saved;
    const ended = status === "playing" && !open.some((other) => other.id === id);
    game.takeOver();
    if (ended || game.unsaved) showing = id;
    game.resend();
    if (ended) link.post({ type: "open", game: id });
  }
  // Moves left over in a daily or a race must not wait until that game is next on screen.
  for (const { id } of open) {
    if (games.has(id) || !recall(UNSENT + id)) continue;
    showing = id;
    link.post({ type: "open", game: id });
  }
}

/**
 * @param {GameView} view
 * @param {Frame} [frame]
 */
function adopt(view, frame) {
  const { id, kind, draw, day, race } = view;
  const known = games.get(id);
  // News from different server processes can cross. Only `hello` and `open` may take a game back.
  const asked =
    frame?.type === "hello" || (frame?.type === "state" && frame.re && frame.re !== view.last?.id);
  if (known && view.seq < known.saved.seq && !asked) return;
  const game = known ?? new OnlineGame(view, link);
  games.set(id, game);
  const playing = view.status === "playing";
  const news = playing !== open.some((other) => other.id === id);
  if (news) open = open.filter((other) => other.id !== id);
  if (news && playing)
    open.push({ id, kind, draw, day: day ?? undefined, race: race ?? undefined });
  const replaced = playing && CASUAL.includes(kind) && game !== casual;
  if (replaced) {
    open = open.filter((other) => other.id === id || !CASUAL.includes(other.kind));
    for (const [old, left] of games) {
      const over = old !== id && CASUAL.includes(left.saved.kind);
      if (over && left !== onScreen && !left.unsaved) games.delete(old);
    }
    casual = game;
  }
  if (known) known.hear(view, frame);
  else {
    extras?.equip(game);
    if (frame?.type !== "hello" && game.unsaved) {
      game.resend();
      showing = id;
      review();
    }
    setTimeout(tryExtras, 250);
  }
  if (news || replaced) changed();
  else if (game === casual) remember();
}

function dropGames() {
  games.clear();
  casual = null;
  open = [];
}

/** The server is told a moment later, by when a page that is changing games has settled. */
function review() {
  extras?.shelf?.show(inSight());
  if (document.hidden) tellShown();
  else setTimeout(tellShown);
}

const inSight = () => (document.hidden ? null : onScreen);

function tellShown() {
  const game = inSight();
  const id = game instanceof OnlineGame && games.has(game.saved.id) ? game.saved.id : null;
  if (id === showing) return;
  showing = id;
  link.post(id ? { type: "open", game: id } : { type: "away" });
}

/**
 * Asks for a game, again if the link drops or the server is busy.
 * @param {Frame} command
 * @returns {Promise<OnlineGame>}
 */
async function fetchGame(command, tries = 3) {
  await link.ready();
  try {
    const { game } = await link.ask(command);
    showing = game.id;
    review();
    return /** @type {OnlineGame} */ (games.get(game.id));
  } catch (error) {
    // The server has already waited a good while before it says that it has no deal ready.
    const again = error instanceof Refusal && isRetryable(error) && error.reason !== "no_deal";
    if (!again || tries === 1) throw error;
    await new Promise((resolve) => setTimeout(resolve, error.retry_after_ms ?? 500));
    return fetchGame(command, tries - 1);
  }
}

/** @param {Deal} deal */
async function dealCasual({ draw, seed, kind }) {
  await link.ready();
  // A winning move still on its way must get there before the game is left.
  await casual?.settled();
  const before = casual;
  const replaces = open.find((game) => CASUAL.includes(game.kind))?.id ?? null;
  try {
    return await fetchGame({
      type: "new",
      draw,
      replaces,
      ...(seed == null ? { kind } : { seed }),
    });
  } catch (error) {
    // Stale, because an earlier copy of this command, or another tab, has just dealt the same.
    const view = casual !== before && casual?.view;
    const same = view && view.draw === draw && (view.kind === "seeded") === (seed != null);
    if (casual && same && error instanceof Refusal && error.code === "stale") return casual;
    throw error;
  }
}

/** Loads the rules, offline play and the service worker, none of which the first move needs. */
function loadExtras() {
  loading ??= import("./extras.js")
    .then(async ({ Extras }) => {
      extras ??= new Extras(client, changed);
      await extras.load();
      for (const game of games.values()) extras.equip(game);
      changed();
      return /** @type {Shelf} */ (extras.shelf);
    })
    .catch(() => {
      loading = null;
      throw new Refusal({ code: "needs_server", reason: "rules", message: "No rules are loaded." });
    });
  return loading;
}

const tryExtras = () => loadExtras().catch(() => {});

async function start() {
  document.addEventListener("visibilitychange", review);
  addEventListener("storage", ({ key, newValue }) => {
    if (key === `${PREFIX}heard` && !newValue && player) startAfresh(500);
  });
  link.start();
  const offline = recall("offline") && tryExtras();
  await link.ready().catch(() => {
    const last = recall("heard");
    if (!last) return;
    ({ player, open } = last);
    if (last.game?.status === "playing") adopt(last.game);
  });
  await offline;
  changed();
}

/** @param {number} delay */
function startAfresh(delay) {
  player = null;
  dropGames();
  extras?.shelf?.reread();
  link.restart(delay);
  changed();
}

/** @param {number} delay */
async function forget(delay) {
  for (const name of keptNames()) keep(name, null);
  startAfresh(delay);
  await link.ready().catch(() => {});
}

/** @type {Client} */
export const client = {
  get connection() {
    return link.state;
  },
  get player() {
    return player;
  },
  get game() {
    return extras?.shelf?.game ?? casual;
  },
  get waiting() {
    return extras?.shelf?.game && casual?.view.status === "playing" ? casual : null;
  },
  get open() {
    return open;
  },
  get uploads() {
    return extras?.uploads.list() ?? [];
  },
  subscribe: watchers.add,
  start: () => (started ??= start()),
  async deal(deal) {
    if (deal.kind === "daily") return fetchGame({ type: "new", draw: deal.draw, kind: "daily" });
    const game = await dealCasual(deal);
    extras?.shelf?.leave();
    return game;
  },
  openGame: (game) => fetchGame({ type: "open", game }),
  show(game) {
    onScreen = game;
    review();
  },
  dealOffline: async (deal) => (await loadExtras()).deal(deal),
  backOnline: async () => extras?.shelf?.leave(),
  dismissUpload: (id) => extras?.uploads.dismiss(id),
  async stats() {
    const asker = player;
    const stats = await link
      .ready()
      .then(() => api("GET", "/me/stats"))
      .catch(() => null);
    if (stats && (!asker || asker.id === player?.id)) keep("stats", stats);
    return stats ?? recall("stats");
  },
  send: (command) => link.ask(command),
  onFrame: (type, listener) => frames.add((frame) => frame.type === type && listener(frame)),
  forget: () => forget(0),
};
