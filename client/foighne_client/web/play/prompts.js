// A newcomer's first game teaches by doing. Each prompt waits for a position that it fits and for
// the player to pause, and goes at their next move. None is ever shown twice.

import { client } from "../games/client.js";
import { t } from "../shell/text.js";
import { cardName } from "../table/names.js";
import { playedIn } from "./dealing.js";
import { cardSymbol } from "./hint-words.js";

/** @import { GameView } from "../generated/wire" */

/** The names of the prompts that this browser is done with. It outlasts signing out. */
const KEY = "foighne.prompts";
const PROMPTS = ["king", "home", "build", "stock"];
const PAUSE_MS = 700;
/** On a small screen, a longer column may leave no room for a prompt. */
const LONGEST_COLUMN = 10;

/** With storage blocked, this remembers for as long as the page lasts. */
let remembered = "";

function done() {
  try {
    remembered = localStorage.getItem(KEY) ?? remembered;
  } catch {}
  return remembered.split(" ").filter(Boolean);
}

/** @param {string[]} names */
function markDone(names) {
  remembered = [...new Set([...done(), ...names])].join(" ");
  try {
    localStorage.setItem(KEY, remembered);
  } catch {}
}

/**
 * The prompts that fit this position.
 * @param {GameView} view
 * @param {string | undefined} move the best move by the face-up cards
 */
function fitting({ columns, stock }, move) {
  if (columns.some(({ down, up }) => down + up.length > LONGEST_COLUMN)) return [];
  /** @type {Record<string, unknown>} */
  const fits = {
    king: columns.some(({ up }) => !up.length),
    home: move?.[3] === "f",
    build: columns[Number(move?.[3]) - 1]?.up.length,
    stock: move === "s" && stock > 0,
  };
  return PROMPTS.filter((name) => fits[name]);
}

/**
 * @param {import("./screen.js").Screen} screen
 * @param {boolean} fresh whether the game was put on the table with no move made
 */
export async function teach({ game, table, controller, messages, signal }, fresh) {
  if (PROMPTS.every((name) => done().includes(name))) return;
  const stats = await client.stats();
  if (!stats || signal.aborted) return;
  const { draw1, draw3 } = stats;
  // The statistics count this game too, from its first move.
  const otherGames = draw1.played + draw3.played - Number(playedIn(game));
  const begunUntaught = !fresh && !done().length;
  if (otherGames > 0 || draw1.won || draw3.won || begunUntaught) return markDone(PROMPTS);

  let timer = 0;
  let showing = false;

  function show() {
    const busy = showing || game.unsaved || messages.element.querySelector(".banner");
    if (busy || !controller.canPlay || game.view.can_finish) return;
    if (controller.picked || document.hidden || document.querySelector("dialog[open]"))
      return wait();
    const [move] = game.suggest() ?? [];
    const name = fitting(game.view, move).find((each) => !done().includes(each));
    if (!name) return;
    markDone([name]);
    showing = true;
    if (name === "king" || !move) return messages.banner("prompt", t("game.prompt.king"));
    const press = matchMedia("(hover: hover)").matches ? "click" : "tap";
    const [text, spoken] = [cardSymbol, cardName].map((nameOf) =>
      t(`game.prompt.${name}.${press}`, { card: move === "s" ? "" : nameOf(move.slice(0, 2)) }),
    );
    table.mark(move);
    messages.banner("prompt", text, [], spoken);
  }

  function wait() {
    clearTimeout(timer);
    timer = setTimeout(show, PAUSE_MS);
  }

  const stops = [
    game.subscribe(({ view, before }) => {
      if (view.moves !== before.moves || !controller.canPlay) {
        showing = false;
        messages.banner("prompt");
      }
      if (view.status !== "playing") markDone(PROMPTS);
      // Someone who has found the stock alone does not need to be shown it.
      else if (view.stock < before.stock) markDone(["stock"]);
      wait();
    }),
    // The rules, which find the move, may arrive after this.
    client.subscribe(wait),
    () => clearTimeout(timer),
  ];
  for (const stop of stops) signal.addEventListener("abort", stop);
  wait();
}
