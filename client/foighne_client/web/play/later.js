// The rest of the play screen. It is fetched just behind the first paint, and all at once, so that
// it is at hand even if the network then goes.

import "../shell/menu.js";

export { refusalText } from "../shell/refusals.js";
export { advise } from "./advice.js";
export { dealAnywhere, mayAbandon, playSeed } from "./dealing.js";
export { openDetails } from "./details.js";
export { gameMenu } from "./game-menu.js";
export { showLink } from "./offline.js";
export { readTable, readTime } from "./reading.js";
export { showRefusal, showStanding } from "./signs.js";
export { playSound } from "./sound.js";
export { celebrate } from "./win.js";
