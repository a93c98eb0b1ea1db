// The running page's own objects, for the browser's console, the tests and the benchmarks:
//   const { client } = await import("/static/inspect.js");
// The page never loads this, and it is not a public interface.

import "./main.js";

export { client } from "./games/client.js";
export { loadDeferred } from "./play/screen.js";
export { navigate } from "./shell/router.js";
export { loadAllTexts, t } from "./shell/text.js";
