// What the first move does not need. The client imports this once the table is drawn.

export { keepInstalled } from "./install.js";
export { OfflineStore } from "./offline-store.js";
export { loadRules } from "./runtime.js";
