import { announce } from "../../shell/announcer.js";
import { h, set } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";

/**
 * A line that shows and announces how an action went.
 * @param {string} [topic] where `refusalText` looks first for a refusal's text
 */
export function createStatusLine(topic) {
  const element = h("p", { hidden: true });
  let busy = false;
  /** @param {string | void} message @param {"good" | "bad"} [kind] */
  const say = (message, kind = "good") => {
    element.textContent = message ?? "";
    set(element, { class: `notice ${kind}`, hidden: !message });
    if (message) announce(message);
    if (kind === "bad") element.scrollIntoView({ block: "nearest" });
  };
  /**
   * Runs an action and shows its result. Calls made while one is running are ignored.
   * @param {() => Promise<string | void>} action resolves with the message to show
   * @param {(why: string) => unknown} [complain] shows a refusal elsewhere, such as at a field
   */
  const attempt = async (action, complain) => {
    if (busy) return;
    busy = true;
    say();
    complain?.("");
    try {
      say(await action());
    } catch (error) {
      const why = refusalText(error, topic);
      if (complain) complain(why);
      else say(why, "bad");
    } finally {
      busy = false;
    }
  };
  return { element, say, attempt };
}
