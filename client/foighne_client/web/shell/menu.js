import { client } from "../games/client.js";
import { openDialog } from "./dialog.js";
import { h, icon } from "./dom.js";
import { CLASS_CARD_ICON, GROUP_ICON } from "./icons.js";
import { PLAYER_ICON, pageLink, WAYS_TO_PLAY } from "./links.js";
import { chooseLanguage, openPreferences } from "./preferences.js";
import { LANGUAGES, language, t } from "./text.js";

const ICONS = {
  play: "M8 3h10a1 1 0 0 1 1 1v14a1 1 0 0 1-1 1H8a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1ZM4 7v13a2 2 0 0 0 2 2h9M13 8l2.5 3-2.5 3-2.5-3Z",
  stats: "M4 20h16M7 16v-5M12 16V5M17 16V8",
  help: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
};
const SLIDERS =
  "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z";
const SPEECH = "M4 5h16v11h-9l-4 4v-4H4Z";

/** Opens the site's menu: ways to play, any actions for the game on the table, and the player's own. @param {import("./bar.js").MenuAction[]} actions */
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
  const atHome = document.querySelector(".play .new-game");
  const ways = Object.entries({ ...(!atHome && { play: ICONS.play }), ...WAYS_TO_PLAY });
  const name = client.player?.name;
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
      h(
        "nav",
        { class: "tiles", "aria-label": t("menu.ways") },
        ways.map(([page, drawing]) => pageLink(page, drawing)),
      ),
      actions.length > 0 &&
        group(
          "section",
          t("menu.thisGame"),
          actions.map((action) => item(action)),
        ),
      group("nav", name ? t("shell.playingAs", { name }) : t("menu.more"), [
        pageLink("account", PLAYER_ICON),
        pageLink("groups", GROUP_ICON),
        pageLink("stats", ICONS.stats),
        item({ label: t("menu.settings"), icon: SLIDERS, run: openPreferences }),
        pageLink("help", ICONS.help),
        h("a", { href: "/login" }, icon(CLASS_CARD_ICON), t("classes.login.link")),
        languages,
      ]),
    ],
  });
}

/** @param {"section" | "nav"} tag @param {string} title @param {import("./dom.js").Child} items */
function group(tag, title, items) {
  const attributes = { class: "menu-group", "aria-label": title };
  return h(tag, attributes, h("h3", {}, title), h("div", { class: "items" }, items));
}
