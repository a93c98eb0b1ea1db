import { announce } from "../../shell/announcer.js";
import { h, set } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";

/**
 * A line that says how an action went, to the eye and the ear.
 * @param {string} [topic] whose own words for refusals come first
 */
export function createOutcome(topic) {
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
   * A second press while the first is on its way does nothing.
   * @param {() => Promise<string | void>} action gives what to say of it
   * @param {(why: string) => unknown} [complain] where a refusal is said instead, such as a field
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
