// What the player means by touching cards, whether with a pointer or with keys.

import { announce } from "../shell/announcer.js";
import { t } from "../shell/text.js";
import { cardName } from "./names.js";

/** @import { Game } from "../games/types" */
/** @import { Piece } from "./piece.js" */
/** @import { Table } from "./table.js" */

export class Hand {
  /** The card that has been picked up. @type {Piece | null} */
  piece = null;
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
  get free() {
    const { status, paused, foundations } = this.game.view;
    return (
      status === "playing" && !paused && Object.values(foundations).some((count) => count < 13)
    );
  }

  /** Where the card in hand may go; null while only the server can tell. */
  get targets() {
    // Kept until the game changes, since a drag asks at every step.
    this.#targets ??= this.game.targets(this.#card);
    return this.#targets;
  }

  /** @param {Piece} piece @param {boolean} [dragged] */
  pickUp(piece, dragged = false) {
    this.letGo();
    this.piece = piece;
    this.#card = `${piece.spot.card}`;
    this.#from = piece.spot.pile;
    this.#targets = null;
    this.table.mark(null);
    this.table.light("target", this.targets?.map((pile) => this.table.top(pile)) ?? []);
    if (dragged) return;
    this.table.light(
      "picked",
      this.table.run(piece).map(({ element }) => element),
    );
    announce(t("table.pickedUp", { card: cardName(this.#card) }));
  }

  /** Any foundation stands for the card's own. @param {string} pile */
  putDown(pile) {
    if (pile === this.#from || pile === "stock" || pile === "waste") return this.putBack();
    const focused = this.table.locate(document.activeElement);
    if (focused && focused.piece !== this.piece) this.piece?.element.focus();
    this.letGo();
    this.game.move(`${this.#card}>${pile[0]}`);
  }

  putBack() {
    if (this.piece) announce(t("table.putBack", { card: cardName(this.#card) }));
    this.letGo();
    this.table.release();
  }

  letGo() {
    this.piece = null;
    for (const name of ["target", "picked", "over"]) this.table.light(name, []);
  }

  /** Lets go of a card that a change in the game has taken away. */
  review() {
    this.#targets = null;
    const spot = this.piece?.spot;
    if (spot && !(this.free && spot.live && spot.card === this.#card && spot.pile === this.#from)) {
      this.letGo();
    }
    if (!this.piece) this.table.release();
  }

  /**
   * A tap or a key, on a pile or one of its cards. Says whether it asked for a card to move.
   * @param {string} pile
   * @param {Piece | undefined} piece
   * @param {boolean} picking whether that picks the card up, or sends it to its best place
   */
  touch(pile, piece, picking) {
    if (!this.free) return false;
    const live = piece?.spot.live ? piece : null;
    if (this.piece && pile !== "stock") {
      if (live && live !== this.piece && pile === "waste") {
        this.pickUp(live);
        return false;
      }
      this.putDown(pile);
      return true;
    }
    this.letGo();
    if (pile === "stock") this.game.move("s");
    else if (live && picking) this.pickUp(live);
    else if (live) this.game.move(`${live.spot.card}`);
    return Boolean(live) && !picking;
  }
}
