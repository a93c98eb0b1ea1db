import assert from "node:assert/strict";
import { createClient } from "../../foighne_client/web/games/client.js";
import { OfflineStore } from "../../foighne_client/web/games/offline-store.js";
import { Clock } from "./clock.js";
import { rules } from "./rules.js";
import { FakeServer } from "./server.js";

// A browser logs an error in a listener and carries on. Here it fails the test.
globalThis.reportError = (error) => queueMicrotask(() => assert.ifError(error));

const TABLE = ["stock", "waste", "foundations", "columns", "moves", "status", "seq", "score"];

/** One browser profile, its network and its server, on a clock that the test moves. */
export class World {
  clock = new Clock();
  server = new FakeServer();
  tabs = new Set();
  /** When each socket was asked for. */
  attempts = [];
  /** Says whether the browser has no room to store this key. */
  storageRefuses = () => false;
  allowsCookies = true;
  #down = false;

  constructor() {
    const items = {};
    const write = (key, newValue) => {
      if (newValue && this.storageRefuses(key)) throw new DOMException("", "QuotaExceededError");
      if ((items[key] ?? null) === newValue) return;
      if (newValue) items[key] = newValue;
      else delete items[key];
      // A browser does not tell the tab that wrote. No listener of the client's minds being told.
      for (const tab of this.tabs)
        tab.platform.setTimeout(() => tab.emit("storage", { key, newValue }));
    };
    const methods = {
      getItem: (key) => items[key] ?? null,
      setItem: write,
      removeItem: (key) => write(key, null),
    };
    const value = Object.setPrototypeOf(items, methods);
    Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
    globalThis.fetch = async (url, options) => {
      if (this.#down) throw new TypeError("Failed to fetch");
      return this.server.fetch(url, options);
    };
  }

  /** Opens a tab, and gives it time to connect and to load the rules. */
  async openTab(options) {
    const tab = new Tab(this, options);
    tab.client.start();
    await this.clock.advance(250);
    return tab;
  }

  /** The sockets now open silently lose what goes "up" to the server or "down" to the page. */
  mute(...directions) {
    for (const socket of this.server.sockets) socket.muted = directions;
  }

  /** Closes the sockets. New ones work. */
  cut() {
    for (const socket of this.server.sockets) socket.drop(1006);
  }

  unplug() {
    this.#down = true;
    this.cut();
  }

  plugIn() {
    this.#down = false;
  }

  openSocket(tab) {
    const { server, clock } = this;
    const carry = (direction, action) => {
      if (!socket.muted.includes(direction))
        clock.setTimeout(() => server.sockets.has(socket) && action());
    };
    const socket = {
      tab,
      muted: [],
      send: (text) => carry("up", () => server.receive(socket, JSON.parse(text))),
      close: () => server.sockets.delete(socket),
      deliver(frame) {
        const data = JSON.stringify(frame);
        carry("down", () => socket.onmessage?.({ data }));
      },
      drop(code) {
        socket.close();
        socket.onclose?.({ code });
      },
    };
    this.attempts.push(clock.now);
    clock.setTimeout(() =>
      this.#down || !server.signedIn ? socket.drop(1006) : server.connect(socket),
    );
    return socket;
  }
}

/** A client that shows its game, as the home table does, and notes what it is told. */
class Tab {
  changes = [];
  notices = [];
  hidden = false;
  #listeners = [];

  constructor(world, { loadRules = async () => rules } = {}) {
    const { clock, tabs } = world;
    this.world = world;
    tabs.add(this);
    this.platform = {
      now: () => clock.now,
      setTimeout: (callback, ms) => clock.setTimeout(() => tabs.has(this) && callback(), ms),
      clearTimeout: (id) => clock.clearTimeout(id),
      openSocket: () => world.openSocket(this),
      isHidden: () => this.hidden,
      allowsCookies: () => world.allowsCookies,
      on: (type, listener) => this.#listeners.push({ type, listener }),
    };
    const deferred = { OfflineStore, loadRules, keepInstalled() {} };
    this.client = createClient(this.platform, async () => deferred);
    this.client.onNotice((notice) => this.notices.push(notice));
    let shown, unsubscribe;
    this.client.subscribe(() => {
      if (shown === this.game) return;
      shown = this.game;
      unsubscribe?.();
      unsubscribe = shown?.subscribe((change) => this.changes.push(change));
      this.client.show(shown);
    });
  }

  get game() {
    return this.client.game;
  }

  emit(type, event) {
    for (const each of this.#listeners) if (each.type === type) each.listener(event);
  }

  setHidden(hidden) {
    this.hidden = hidden;
    this.emit("visibilitychange");
  }

  /** Makes the moves in one instant. Gives the view straight after. */
  play(moves) {
    for (const move of moves) this.game.move(move);
    return this.game.view;
  }

  /** Why the table was redrawn since this was last asked, confirmations aside. */
  causes() {
    return this.changes.splice(0).flatMap(({ cause }) => (cause === "sync" ? [] : cause));
  }

  close() {
    this.emit("pagehide");
    this.world.tabs.delete(this);
    for (const socket of this.world.server.sockets) if (socket.tab === this) socket.close();
  }

  reload() {
    this.close();
    return this.world.openTab();
  }

  /** Nothing is unsaved, and the table is the server's, after this many actions. */
  assertSaved(seq) {
    const saved = this.world.server.games.find(({ id }) => id === this.game.view.id);
    assert.deepEqual([this.game.unsaved, saved.seq], [0, seq]);
    assert.deepEqual(tableOf(this.game.view), tableOf(saved));
  }
}

export const tableOf = (view) => TABLE.map((field) => view[field]);

/** A tab at the secret deal of seed 1 in draw 3. */
export async function atTheTable(options) {
  const world = new World();
  world.server.deal();
  return { world, clock: world.clock, server: world.server, tab: await world.openTab(options) };
}
