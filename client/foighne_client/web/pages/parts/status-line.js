import { announce } from "../../shell/announcer.js";
import { h, set } from "../../shell/dom.js";
import { refusalText } from "../../shell/refusals.js";
import { t } from "../../shell/text.js";

const TICK_MS = 500;
const SLOW_TICKS = 4;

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
  /** Shows a sign while an action is slow. Time spent answering its questions does not count. */
  const watchForDelay = () => {
    let ticks = 0;
    return setInterval(() => {
      const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
      const isAsking = dialog && !dialog.contains(element);
      if (isAsking && element.textContent === t("parts.slow")) say();
      ticks = isAsking ? 0 : ticks + 1;
      if (ticks !== SLOW_TICKS || !element.hidden || !element.isConnected) return;
      say(t("parts.slow"));
      set(element, { class: "soft" });
    }, TICK_MS);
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
    const watch = watchForDelay();
    try {
      say(await action());
    } catch (error) {
      const why = refusalText(error, topic);
      say();
      if (complain) complain(why);
      else say(why, "bad");
    } finally {
      clearInterval(watch);
      busy = false;
    }
  };
  return { element, say, attempt };
}
