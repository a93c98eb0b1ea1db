// The settings dialog.

import { choice, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { CHOICES, changeSettings, onSettings, settings, storeSettings } from "./settings.js";
import { LANGUAGES, language, t } from "./text.js";

const SWITCHES = /** @type {const} */ ([
  "largePrint",
  "fourColours",
  "stockAtFoot",
  "leftHanded",
  "hideClock",
  "showScore",
  "tapToPickUp",
  "autoHome",
  "autoFinish",
  "sound",
  "shortcuts",
]);

/** Also drops `?lang=` from the address, which would override the choice. @param {string} tag */
export function chooseLanguage(tag) {
  const url = new URL(location.href);
  url.searchParams.delete("lang");
  history.replaceState(history.state, "", url);
  changeSettings({ language: tag });
}

/** A row of cloths or card backs to choose from by sight. @param {"cloth" | "back"} name */
function sampleRow(name) {
  const samples = CHOICES[name].map((value) => {
    const label = t(`menu.${name}.${value}`);
    return h("input", {
      type: "radio",
      name,
      [`data-${name}`]: `${value}`,
      "aria-label": label,
      title: label,
      checked: value === settings[name],
      onchange: () => changeSettings({ [name]: value }),
    });
  });
  const label = t(`menu.${name}`);
  return h(
    "div",
    { class: "setting" },
    h("span", { "aria-hidden": true }, label),
    h("div", { class: "samples", role: "radiogroup", "aria-label": label }, samples),
  );
}

export function openPreferences() {
  let tag = language;
  /** @param {string} label @param {[any, string][]} options @param {string} chosen @param {(value: any) => void} choose */
  const row = (label, options, chosen, choose) =>
    h(
      "div",
      { class: "setting" },
      h("span", { "aria-hidden": true }, label),
      choice(label, options, chosen, choose),
    );
  /** @param {"theme" | "speed"} name */
  const settingRow = (name) =>
    row(
      t(`menu.${name}`),
      CHOICES[name].map((value) => [value, t(`menu.${name}.${value}`)]),
      settings[name],
      (value) => changeSettings({ [name]: value }),
    );
  const choices = {
    theme: settingRow("theme"),
    cloth: sampleRow("cloth"),
    back: sampleRow("back"),
    speed: settingRow("speed"),
  };
  const switches = SWITCHES.map((name) =>
    toggle(
      t(`menu.${name}`),
      settings[name],
      (on) => changeSettings({ [name]: on }),
      t(`menu.${name}.detail`),
    ),
  );
  const update = () => {
    for (const name of /** @type {(keyof typeof choices)[]} */ (Object.keys(choices)))
      choices[name].querySelectorAll("input")[CHOICES[name].indexOf(settings[name])].checked = true;
    for (const [index, name] of SWITCHES.entries())
      switches[index].querySelectorAll("input")[0].checked = settings[name];
  };
  const { closed } = openDialog({
    title: t("menu.settings"),
    body: [
      // The language is saved at once, but shown only on closing: changing it rebuilds the page,
      // which would close this dialog on someone who is arrowing through the choices.
      row(t("menu.language"), Object.entries(LANGUAGES), tag, (value) => {
        tag = value;
        // This holds the page to its present language, which may have come from `?lang=`.
        chooseLanguage(language);
        storeSettings({ language: tag });
      }),
      Object.values(choices),
      switches,
    ],
    actions: [{ label: t("menu.done"), kind: "primary" }],
  });
  // The controls follow the settings, which another tab can change too.
  closed.then(onSettings(update));
  closed.then(() => tag !== language && chooseLanguage(tag));
}
