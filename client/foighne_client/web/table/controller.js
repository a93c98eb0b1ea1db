// Turns taps, drags and keys on the table into moves, and tracks the card that is picked up.

import { announce } from "../shell/announcer.js";
import { t } from "../shell/text.js";
import { cardName } from "./names.js";

/** @import { Game } from "../games/types" */
/** @import { Sprite } from "./sprite.js" */
/** @import { Table } from "./table.js" */

export class Controller {
  /** The card that has been picked up. @type {Sprite | null} */
  picked = null;
  #card = "";
  #from = "";
  /** @type {string[] | null} */
  #targets = null;

  /** @param {Table} table @param {Game} game */
  constructor(table, game) {
    this.table = table;
    this.game = game;
  }

  /** False while the game is over, paused or finishing itself. */
  get canPlay() {
    const { status, paused, foundations } = this.game.view;
    return (
      status === "playing" && !paused && Object.values(foundations).some((count) => count < 13)
    );
  }

  /** Where the picked card may go; null until the rules have loaded. */
  get targets() {
    // Cached until the game changes, since a drag asks on every pointer move.
    this.#targets ??= this.game.targets(this.#card);
    return this.#targets;
  }

  /** @param {Sprite} sprite @param {boolean} [dragged] */
  pickUp(sprite, dragged = false) {
    this.deselect();
    this.picked = sprite;
    this.#card = `${sprite.spot.card}`;
    this.#from = sprite.spot.pile;
    this.#targets = null;
    this.table.mark(null);
    this.table.highlight("target", this.targets?.map((pile) => this.table.top(pile)) ?? []);
    if (dragged) return;
    this.table.highlight(
      "picked",
      this.table.run(sprite).map(({ element }) => element),
    );
    announce(t("table.pickedUp", { card: cardName(this.#card) }));
  }

  /** Moves the picked card. Any foundation means the one of its suit. @param {string} pile */
  putDown(pile) {
    if (pile === this.#from || pile === "stock" || pile === "waste") return this.putBack();
    const focused = this.table.locate(document.activeElement);
    if (focused && focused.sprite !== this.picked) this.picked?.element.focus();
    this.deselect();
    this.game.move(`${this.#card}>${pile[0]}`);
  }

  putBack() {
    if (this.picked) announce(t("table.putBack", { card: cardName(this.#card) }));
    this.deselect();
    this.table.release();
  }

  deselect() {
    this.picked = null;
    for (const name of ["target", "picked", "over"]) this.table.highlight(name, []);
  }

  /** Call after each change to the game: deselects the picked card if it has moved. */
  sync() {
    this.#targets = null;
    const spot = this.picked?.spot;
    if (
      spot &&
      !(this.canPlay && spot.movable && spot.card === this.#card && spot.pile === this.#from)
    ) {
      this.deselect();
    }
    if (!this.picked) this.table.release();
  }

  /**
   * Handles a tap or a key on a pile or one of its cards. Returns whether it tried to move a card.
   * @param {string} pile
   * @param {Sprite | undefined} sprite
   * @param {boolean} picking whether that picks the card up, or sends it to its best place
   */
  activate(pile, sprite, picking) {
    if (!this.canPlay) return false;
    const movable = sprite?.spot.movable ? sprite : null;
    if (this.picked && pile !== "stock") {
      if (movable && movable !== this.picked && pile === "waste") {
        this.pickUp(movable);
        return false;
      }
      this.putDown(pile);
      return true;
    }
    this.deselect();
    if (pile === "stock") this.game.move("s");
    else if (movable && picking) this.pickUp(movable);
    else if (movable) this.game.move(`${movable.spot.card}`);
    return Boolean(movable) && !picking;
  }
}
