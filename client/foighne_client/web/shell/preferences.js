// The settings dialog.

import { choice, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { CHOICES, changeSettings, settings } from "./settings.js";
import { language, t } from "./text.js";

const SWITCHES = /** @type {const} */ ([
  "leftHanded",
  "fourColours",
  "hideClock",
  "showScore",
  "tapToPickUp",
  "sound",
  "shortcuts",
]);

/** A choice made here outlasts one that came in the address. @param {string} tag */
export function chooseLanguage(tag) {
  const url = new URL(location.href);
  url.searchParams.delete("lang");
  history.replaceState(null, "", url);
  changeSettings({ language: tag });
}

export function openPreferences() {
  let tag = language;
  /** @param {"language" | "theme" | "speed"} name @param {unknown[]} values @param {string} chosen @param {(value: any) => void} choose */
  const row = (name, values, chosen, choose) =>
    h(
      "div",
      { class: "setting" },
      h("span", { "aria-hidden": true }, t(`menu.${name}`)),
      choice(
        t(`menu.${name}`),
        values.map((value) => [value, t(`menu.${name}.${value}`)]),
        chosen,
        choose,
      ),
    );
  const { closed } = openDialog({
    title: t("menu.settings"),
    body: [
      // The language changes on closing: arrowing through the choices must not rebuild the page.
      row("language", ["ga", "en"], tag, (value) => {
        tag = value;
      }),
      row("theme", CHOICES.theme, settings.theme, (theme) => changeSettings({ theme })),
      row("speed", CHOICES.speed, settings.speed, (speed) => changeSettings({ speed })),
      SWITCHES.map((name) =>
        toggle(
          t(`menu.${name}`),
          settings[name],
          (on) => changeSettings({ [name]: on }),
          t(`menu.${name}.detail`),
        ),
      ),
    ],
    actions: [{ label: t("menu.done"), kind: "primary" }],
  });
  closed.then(() => tag !== language && chooseLanguage(tag));
}
