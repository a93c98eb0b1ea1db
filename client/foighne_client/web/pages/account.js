// The account page: the player's name, recovery code and data.

import { client } from "../games/client.js";
import { api } from "../net/api.js";
import { toggle } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { setTitle } from "../shell/router.js";
import { t } from "../shell/text.js";
import { switchPlayer } from "./classes/switching.js";
import { AsyncView } from "./parts/async-view.js";
import { panel } from "./parts/blocks.js";
import { shortForm } from "./parts/form.js";
import { createStatusLine } from "./parts/status-line.js";
import { dataPanel, signOutPanel } from "./players/data.js";
import { codePanel, recoverPanel } from "./players/recovery.js";

/** @import { Me, MeChange } from "../generated/wire" */

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { signal }) {
  setTitle(t("shell.account"));
  const content = new AsyncView(signal);
  const news = createStatusLine();
  const heading = h("h1", { tabindex: -1 }, t("shell.account"));
  root.classList.add("account", "stack");
  const lead = h("p", { class: "lead" }, t("account.lead"));
  fill(root, heading, lead, news.element, content.element);

  let shown = "";
  /**
   * Redraws the page after a sign-out, an erasure or a recovery.
   * @param {string} message
   * @param {string} [leaver] the id of the player who has left this browser
   */
  const onPlayerChanged = async (message, leaver) => {
    await client.forget(0, leaver);
    await content.reload();
    if (signal.aborted) return;
    heading.focus();
    scrollTo(0, 0);
    news.say(message);
  };
  content.load(
    () => client.start().then(() => api("GET", "/me")),
    (me) => {
      shown = me.id;
      lead.hidden = Boolean(me.managed);
      if (me.managed) return [managedPanel(me), dataPanel(me, onPlayerChanged)];
      return [
        namePanel(me),
        h("div", { class: "columns" }, codePanel(me), recoverPanel(me, onPlayerChanged)),
        h(
          "div",
          { class: "columns" },
          signOutPanel(me, onPlayerChanged),
          dataPanel(me, onPlayerChanged),
        ),
      ];
    },
  );
  // Another tab may switch player. Reload then, or these buttons would act on the wrong one.
  return client.subscribe(() => {
    if (client.connection === "online" && client.player && client.player.id !== shown) {
      shown = client.player.id;
      content.reload();
    }
  });
}

/** In place of all that only the player's leader can change. @param {Me} me */
function managedPanel({ name }) {
  const button = h(
    "button",
    { class: "primary", onclick: () => switchPlayer() },
    t("shell.switch"),
  );
  return panel(name, h("p", {}, t("classes.managed")), h("div", { class: "row" }, button));
}

/** @param {Me} me is kept up to date */
function namePanel(me) {
  /** @param {MeChange} change */
  const save = async (change) =>
    Object.assign(me, await client.changeMe({ ...change, introduced: true }));
  const form = shortForm(
    {
      label: t("game.name"),
      button: t("game.name.save"),
      input: { value: me.name, autocomplete: "nickname" },
      primary: true,
    },
    async (name, input) => {
      input.value = (await save({ name })).name;
      return t("account.renamed", { name: me.name });
    },
  );
  const statusLine = createStatusLine();
  const hiddenNotice = h("p", { class: "notice", hidden: true }, t("game.hidden"));
  /** Asks a board, since the host can keep a player off them whatever the player chooses. */
  const checkBoards = async () => {
    const { me_left_out } = await api("GET", "/leaderboards/{draw}", { draw: 1, limit: 0 });
    hiddenNotice.hidden = me_left_out !== "hidden";
    return me_left_out;
  };
  // If this fails, the page has claimed nothing.
  checkBoards().catch(() => {});
  /** @param {boolean} listed */
  const change = async (listed) => {
    await statusLine.attempt(async () => {
      await save({ listed });
      const leftOut = await checkBoards();
      return t(leftOut ? "account.listed.off" : "account.listed.on");
    });
    const input = listing.querySelector("input");
    if (input) input.checked = me.listed;
  };
  const botNotice = me.bot && h("p", { class: "notice" }, t("account.bot"));
  const listing = toggle(t("game.name.listed"), me.listed, change, t("account.listed"));
  const element = panel(
    t("account.name"),
    h(
      "div",
      { class: "columns" },
      form,
      h("div", { class: "stack" }, listing, hiddenNotice, botNotice, statusLine.element),
    ),
  );
  element.classList.add("identity");
  return element;
}
