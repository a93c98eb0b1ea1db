import { openDialog } from "./dialog.js";
import { h, icon } from "./dom.js";
import { pageLink } from "./links.js";
import { chooseLanguage, openPreferences } from "./preferences.js";
import { LANGUAGES, language, t } from "./text.js";

const PAGES = {
  play: "M8 3h10a1 1 0 0 1 1 1v14a1 1 0 0 1-1 1H8a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1ZM4 7v13a2 2 0 0 0 2 2h9M13 8l2.5 3-2.5 3-2.5-3Z",
  daily: "M4 6h16v14H4ZM4 10h16M8 3v4M16 3v4M8 14h3v3H8Z",
  race: "M5 21V4M5 5c5-3 9 3 14 0v9c-5 3-9-3-14 0",
  leaderboard: "M8 4h8v6a4 4 0 0 1-8 0ZM8 6H4c0 4 2 5 4 5M16 6h4c0 4-2 5-4 5M12 14v6M8 20h8",
  stats: "M4 20h16M7 16v-5M12 16V5M17 16V8",
  account: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM4 21c1-8 15-8 16 0",
  help: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
};
const SLIDERS =
  "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z";
const SPEECH = "M4 5h16v11h-9l-4 4v-4H4Z";

/** Opens the site's menu, with any actions for the game on the table first. @param {import("./bar.js").MenuAction[]} actions */
export function openMenu(actions) {
  /** @param {import("./bar.js").MenuAction} action @param {string} [lang] */
  const item = (action, lang) => {
    const onclick = () => {
      close();
      closed.then(action.run);
    };
    const attributes = { disabled: action.disabled, lang, onclick };
    return h("button", attributes, icon(action.icon), action.label);
  };
  const links = Object.entries(PAGES).map(([name, drawing]) => {
    const link = pageLink(name);
    link.prepend(icon(drawing));
    return link;
  });
  // Up to two other languages get a button each. With more, one button opens the settings.
  const others = Object.entries(LANGUAGES).filter(([tag]) => tag !== language);
  const languages =
    others.length > 2
      ? item({ label: t("menu.language"), icon: SPEECH, run: openPreferences })
      : others.map(([tag, label]) =>
          item({ label, icon: SPEECH, run: () => chooseLanguage(tag) }, tag),
        );
  const { close, closed } = openDialog({
    title: t("shell.menu"),
    kind: "menu",
    body: [
      actions.length > 0 &&
        h(
          "div",
          { class: "items", role: "group", "aria-label": t("menu.thisGame") },
          actions.map((action) => item(action)),
        ),
      h("nav", { class: "items", "aria-label": t("shell.menu") }, links),
      h(
        "div",
        { class: "items" },
        item({ label: t("menu.settings"), icon: SLIDERS, run: openPreferences }),
        languages,
      ),
    ],
  });
}
