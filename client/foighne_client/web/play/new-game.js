// The New game button, and beside it the way to the next game's choices. Changing a choice never
// affects the game in progress.

import { h, icon } from "../shell/dom.js";
import { changeSettings, onSettings, settings } from "../shell/settings.js";
import { t } from "../shell/text.js";
import { loadDeferred } from "./screen.js";

const NEW_CARD =
  "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2ZM12 9v6M9 12h6";
const FADERS = "M6 4v16M12 4v16M18 4v16M3.5 15h5M9.5 8h5M15.5 13h5";

/** The choices for the next game that differ from the usual, apart from the draw. */
function unusualChoices() {
  const { winnable, level, variant } = settings;
  if (variant !== "standard") return [t(`play.variant.${variant}`)];
  return [winnable && (level === "any" ? t("play.winnable") : t(`level.${level}`))].filter(Boolean);
}

/** @param {() => unknown} deal */
export function createNewGameControls(deal) {
  const radios = /** @type {const} */ ([1, 3]).map((draw) =>
    h("input", {
      type: "radio",
      name: "draw",
      value: draw,
      onchange: () => changeSettings({ draw }),
    }),
  );
  const labels = radios.map((radio) => {
    const [name, detail] = [t(`shell.draw${radio.value}`), t(`play.draw${radio.value}`)];
    return h("label", {}, radio, h("span", {}, name, " ", h("small", {}, detail)));
  });
  const summary = h("p", { id: "next-summary" });
  const openOptions = async () => (await loadDeferred()).openNextGame(deal);
  const element = h(
    "div",
    { class: "new-game" },
    // Only a wide screen has room to show this part.
    h(
      "div",
      { class: "next-game" },
      h("p", { "aria-hidden": true }, t("play.next")),
      h("div", { role: "radiogroup", "aria-label": t("play.draw") }, labels),
      summary,
    ),
    h(
      "button",
      { class: "tool", id: "deal", onclick: () => deal() },
      icon(NEW_CARD),
      h("span", {}, t("play.deal")),
    ),
    h(
      "button",
      {
        class: "tool",
        id: "options",
        "aria-haspopup": "dialog",
        "aria-describedby": summary.id,
        onclick: openOptions,
      },
      icon(FADERS),
      h("span", {}, t("play.options")),
    ),
  );

  function update() {
    for (const radio of radios) radio.checked = radio.value === `${settings.draw}`;
    summary.textContent = unusualChoices().join(" · ");
  }
  update();
  return { element, deal, stop: onSettings(update) };
}
