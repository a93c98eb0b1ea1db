import { startRouter } from "./shell/router.js";

startRouter();
