import { lookUp, t } from "./text.js";

/**
 * The text for a refusal, by its code and reason. A topic's own "refused.CODE.REASON" or
 * "refused.CODE" is preferred to the general text in the "refusals" topic.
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
