import { keepInstalled } from "../net/install.js";
import { loadRules } from "./runtime.js";
import { Shelf } from "./shelf.js";
import { PREFIX } from "./storage.js";
import { Uploads } from "./uploads.js";

/** All that the client loads behind the first move: the rules, offline games and the cached page. */
export class Extras {
  /** @type {Shelf | null} */
  shelf = null;
  /** @type {import("./runtime.js").Rules | null} */
  #rules = null;
  #changed;

  /**
   * @param {import("./types").Client} client
   * @param {() => void} changed
   */
  constructor(client, changed) {
    this.#changed = changed;
    this.uploads = new Uploads(client, changed);
    client.subscribe(() => this.uploads.send());
    this.uploads.send();
    addEventListener("storage", ({ key }) => {
      if (key === `${PREFIX}offline`) this.shelf?.reread();
      else if (key?.startsWith(`${PREFIX}upload.`)) changed();
    });
    addEventListener("pagehide", () => this.shelf?.show(null));
    keepInstalled(client);
  }

  async load() {
    this.#rules = await loadRules();
    this.shelf = new Shelf(this.#rules, this.uploads, this.#changed);
  }

  /**
   * Lets a game show its moves ahead of the server.
   * @param {import("./online.js").OnlineGame} game
   */
  equip(game) {
    let foresight = this.#rules?.("Foresight", game.saved);
    if (!foresight) return;
    /** @type {import("./runtime.js").PythonObject} */
    const python = (...call) => {
      try {
        return foresight?.(...call) ?? null;
      } catch (error) {
        // The game goes on without foresight, as it does with no WebAssembly.
        foresight = undefined;
        reportError(error);
        return null;
      }
    };
    game.useRules({
      follow: (view, done, ahead) => python("follow", view, done, ahead),
      foresee: (action) => python("foresee", action),
      targets: (card) => python("targets", card),
    });
  }
}
