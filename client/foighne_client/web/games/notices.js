import { Listeners } from "./listeners.js";
import { load, save } from "./storage.js";

/** @import { Notice } from "./types" */

export const NOTICE = "notice";

/**
 * News of a loss, which the player must get whatever page they are on. It waits in storage until
 * some tab is in view and online, so a hidden tab or a reload cannot swallow it.
 */
export class Notices {
  /** @type {Listeners<Notice>} */
  #listeners = new Listeners();
  subscribe = this.#listeners.add;
  #connection;

  /** @param {import("../net/connection.js").Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** @param {Notice} notice */
  post(notice) {
    if (save(NOTICE, notice)) this.#connection.platform.setTimeout(() => this.deliver());
    else this.#listeners.emit(notice);
  }

  deliver() {
    const { state, platform } = this.#connection;
    const notice = state === "online" && !platform.isHidden() && load(NOTICE);
    if (!notice) return;
    save(NOTICE, null);
    this.#listeners.emit(notice);
  }
}
