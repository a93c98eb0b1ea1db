import { api, Refusal } from "../net/api.js";
import { Connection } from "../net/connection.js";
import { browser } from "../net/platform.js";
import { sharesTime } from "./game.js";
import { Identity } from "./identity.js";
import { Listeners } from "./listeners.js";
import { Notices } from "./notices.js";
import { OnlineGames } from "./online-games.js";
import { State } from "./state.js";
import { load, loadSnapshot } from "./storage.js";

/** @import { Frame } from "../generated/wire" */
/** @import { OfflineStore } from "./offline-store.js" */

/** @template T @param {Frame} frame @param {T} type @returns {frame is Extract<Frame, {type: T}>} */
const isOfType = (frame, type) => frame.type === type;

/**
 * Joins the connection, the player's identity, their games on the server and offline play.
 * @param {import("../net/platform.js").Platform} platform
 * @returns {import("./types").Client}
 */
export function createClient(platform, importDeferred = () => import("./deferred.js")) {
  const state = new State();
  /** @type {Listeners<void>} */
  const changes = new Listeners();
  /** @type {Listeners<Frame>} */
  const frames = new Listeners();
  /** @type {Promise<void> | undefined} */
  let started;
  /** @type {Promise<OfflineStore> | null} */
  let loading = null;
  /** Whether the latest race frame was of a race that has yet to end. */
  let inRace = false;
  let isManaged = false;

  const connection = new Connection(platform, {
    onFrame(frame) {
      if (frame.type === "hello") isManaged = Boolean(frame.managed);
      if (frame.type === "hello") online.receiveHello(frame, identity.identify(frame.player));
      else if ("game" in frame && frame.game) online.receiveView(frame.game, frame);
      if (frame.type === "error") for (const game of state.games.values()) game.receiveError(frame);
      if (frame.type === "race") inRace = frame.race.status !== "over";
      frames.emit(frame);
    },
    onStateChange() {
      if (connection.state !== "online")
        for (const game of state.games.values()) game.onDisconnected();
      platform.setTimeout(preload, 2000);
      onChange();
    },
    onSignedOut: (isErased) => identity.onSignedOut(isErased),
    isUrgent: () => inRace || state.open.some(sharesTime),
  });
  const notices = new Notices(connection);
  const identity = new Identity(state, connection, notices, () => {
    state.offline?.refresh();
    onChange();
  });
  const online = new OnlineGames(state, connection, {
    onChange,
    notify: (notice) => notices.post(notice),
    onNewGame(game) {
      if (state.rules) game.useRules(state.rules);
      else platform.setTimeout(preload, game.restoring ? 0 : 250);
    },
  });

  function onChange() {
    state.saveSnapshot();
    updateShown();
    changes.emit();
  }

  /** A game's clock runs only while it is on screen, in a tab that is not hidden. */
  function updateShown() {
    const shown = platform.isHidden() ? null : state.onScreen;
    state.offline?.show(shown);
    for (const game of state.games.values()) game.show(game === shown);
    online.reportShown();
    notices.deliver();
  }

  /** Loads the rules, offline play and the service worker. After a failure it can try again. */
  function loadDeferred() {
    loading ??= importDeferred()
      .then(async ({ OfflineStore, keepInstalled, loadRules }) => {
        if (!state.offline) keepInstalled(client);
        state.offline ??= new OfflineStore(connection, onChange);
        state.offline.uploads.send();
        const rules = await loadRules();
        state.rules = rules;
        state.offline.useRules(rules);
        for (const game of state.games.values()) game.useRules(rules);
        onChange();
        return state.offline;
      })
      .catch(() => {
        loading = null;
        const message = "No rules are loaded.";
        throw new Refusal({ code: "needs_server", reason: "rules", message });
      });
    return loading;
  }

  const preload = () => loadDeferred().catch(() => {});

  async function start() {
    platform.on("visibilitychange", updateShown);
    platform.on("pagehide", () => {
      for (const game of state.games.values()) game.show(false);
    });
    platform.on("pageshow", updateShown);
    platform.on("storage", (event) => identity.onStorage(event));
    changes.add(() => state.offline?.uploads.send());
    connection.start();
    const offlineGame = load("offline") && preload();
    await connection.ready().catch(() => {
      const snapshot = loadSnapshot();
      if (!snapshot) return;
      state.player = snapshot.player;
      state.open = snapshot.open;
      if (snapshot.game?.status === "playing") online.receiveView(snapshot.game);
    });
    await offlineGame;
    onChange();
  }

  /** @type {import("./types").Client} */
  const client = {
    get connection() {
      return connection.state;
    },
    get needsCookies() {
      return connection.needsCookies;
    },
    get player() {
      return state.player;
    },
    get isManaged() {
      return isManaged;
    },
    get game() {
      return state.offline?.game ?? state.casual;
    },
    get waiting() {
      return state.offline?.game && state.casual?.view.status === "playing" ? state.casual : null;
    },
    get open() {
      return state.open;
    },
    get uploads() {
      return state.offline?.uploads.list() ?? [];
    },
    subscribe: changes.add,
    start: () => (started ??= start()),
    async deal(deal) {
      const { draw, kind } = deal;
      if (kind === "daily" || kind === "duel") return online.request({ type: "new", draw, kind });
      const game = await online.dealCasual(deal);
      state.offline?.leave();
      return game;
    },
    openGame: (game) => online.request({ type: "open", game }),
    show(game) {
      state.onScreen = game;
      updateShown();
    },
    dealOffline: async (deal) => (await loadDeferred()).deal(deal),
    backOnline: async () => state.offline?.leave(),
    dismissUpload: (id) => state.offline?.uploads.dismiss(id),
    async changeMe(change) {
      const me = await api("PATCH", "/me", change);
      if (state.player?.id === me.id) state.player = { ...state.player, name: me.name };
      onChange();
      return me;
    },
    stats: () => identity.stats(),
    send: (command) => connection.request(command),
    onFrame: (type, listener) => frames.add((frame) => isOfType(frame, type) && listener(frame)),
    onNotice: notices.subscribe,
    forget: (delay, leaver) => identity.forget(delay, leaver),
  };
  return client;
}

export const client = createClient(browser);
