import { lookUp, t } from "./text.js";

/**
 * A refusal in the page's language, by its code and reason. A topic may say it better, under
 * "refused.CODE.REASON" or "refused.CODE".
 * @param {unknown} error
 * @param {string} [topic]
 */
export function refusalText(error, topic) {
  const { code, reason } = /** @type {Partial<import("../games/types.js").Refusal>} */ (
    error ?? {}
  );
  if (typeof code !== "string") reportError(error);
  const keys = [`${code}.${reason}`, code].flatMap((key) => [
    `${topic}.refused.${key}`,
    `refusals.${key}`,
  ]);
  return t(keys.find(lookUp) ?? "refusals.unknown");
}
