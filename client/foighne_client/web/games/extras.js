import { keepInstalled } from "../net/install.js";
import { PREFIX } from "./kept.js";
import { loadRules } from "./runtime.js";
import { Shelf } from "./shelf.js";
import { Uploads } from "./uploads.js";

/** All that the lobby loads behind the first move: the rules, offline games and the cached page. */
export class Extras {
  /** @type {Shelf | null} */
  shelf = null;
  /** @type {import("./runtime.js").Rules | null} */
  #rules = null;
  #changed;

  /**
   * @param {import("./types").Lobby} lobby
   * @param {() => void} changed
   */
  constructor(lobby, changed) {
    this.#changed = changed;
    this.uploads = new Uploads(lobby, changed);
    lobby.subscribe(() => this.uploads.send());
    this.uploads.send();
    addEventListener("storage", ({ key }) => {
      if (key === `${PREFIX}offline`) this.shelf?.reread();
      else if (key?.startsWith(`${PREFIX}upload.`)) changed();
    });
    addEventListener("pagehide", () => this.shelf?.show(null));
    keepInstalled(lobby);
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
