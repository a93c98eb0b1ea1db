// The player: their name, their way back in, and their data.

import { client } from "../games/client.js";
import { api } from "../net/api.js";
import { toggle } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { setTitle } from "../shell/router.js";
import { t } from "../shell/text.js";
import { dataPanel, signOutPanel } from "./account/leaving.js";
import { codePanel, recoverPanel } from "./account/recovery.js";
import { panel } from "./parts/blocks.js";
import { shortForm } from "./parts/form.js";
import { createOutcome } from "./parts/outcome.js";
import { Slot } from "./parts/slot.js";

/** @import { Me } from "./parts/wire" */

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { signal }) {
  setTitle(t("shell.account"));
  const slot = new Slot(signal);
  const news = createOutcome();
  const heading = h("h1", { tabindex: -1 }, t("shell.account"));
  root.classList.add("account", "stack");
  fill(root, heading, h("p", { class: "lead" }, t("account.lead")), news.element, slot.element);

  let shown = "";
  /** This browser is now someone else's. @param {string} message */
  const startAfresh = async (message) => {
    await client.forget();
    await slot.reload();
    if (signal.aborted) return;
    heading.focus();
    scrollTo(0, 0);
    news.say(message);
  };
  slot.load(
    /** @returns {Promise<Me>} */
    () => client.start().then(() => api("GET", "/me")),
    (me) => {
      shown = me.id;
      return [
        namePanel(me),
        h("div", { class: "columns" }, codePanel(me), recoverPanel(me, startAfresh)),
        h("div", { class: "columns" }, signOutPanel(me, startAfresh), dataPanel(me, startAfresh)),
      ];
    },
  );
  // Another tab may sign out or recover, and these buttons must not act on someone unseen.
  return client.subscribe(() => {
    if (client.connection === "online" && client.player && client.player.id !== shown) {
      shown = client.player.id;
      slot.reload();
    }
  });
}

/** @param {Me} me is kept up to date */
function namePanel(me) {
  /** @param {Partial<Me>} change */
  const save = async (change) =>
    Object.assign(me, await api("PATCH", "/me", { ...change, introduced: true }));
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
  const outcome = createOutcome();
  /** @param {boolean} listed */
  const change = async (listed) => {
    await outcome.attempt(async () =>
      t((await save({ listed })).listed ? "account.listed.on" : "account.listed.off"),
    );
    const input = listing.querySelector("input");
    if (input) input.checked = me.listed;
  };
  const listing = toggle(t("game.name.listed"), me.listed, change, t("account.listed"));
  const element = panel(
    t("account.name"),
    h("div", { class: "columns" }, form, h("div", { class: "stack" }, listing, outcome.element)),
  );
  element.classList.add("identity");
  return element;
}
