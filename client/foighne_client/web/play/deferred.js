// The parts of the play screen that the first move does not need. They are all fetched just after
// the first paint, so that they still work if the network is then lost.

export { refusalText } from "../shell/refusals.js";
export { showLink } from "./connection.js";
export { dealOrWait, mayAbandon, playSeed } from "./dealing.js";
export { openDetails } from "./details.js";
export { gameMenu } from "./game-menu.js";
export { askForHint } from "./hints.js";
export { openNextGame } from "./next-game.js";
export { teach } from "./prompts.js";
export { readTable, readTime } from "./read-aloud.js";
export { playSound } from "./sound.js";
export { showGameStatus, showRefusal } from "./status.js";
export { showStreak } from "./today.js";
export { celebrate } from "./win.js";

// As the Menu button imports it: the build gives an `import()` a file that a static import skips.
import("../shell/menu.js").catch(() => {});
