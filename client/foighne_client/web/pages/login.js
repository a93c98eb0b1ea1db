// "/login": signing in with a class card. Its QR code opens "/login#CODE".

import { client } from "../games/client.js";
import { api, Refusal } from "../net/api.js";
import { fill, h, icon } from "../shell/dom.js";
import { PLAYER_ICON } from "../shell/links.js";
import { decode, refresh, replaceUrl, setTitle } from "../shell/router.js";
import { t } from "../shell/text.js";
import { mayLeave, startAfresh } from "./classes/switching.js";
import { shortForm, VERBATIM } from "./parts/form.js";
import { signedIn } from "./players/leaving.js";

/** @type {import("../shell/router.js").Mount} */
export async function mount(root, { query, signal }) {
  const scanned = decode(location.hash.slice(1));
  // The next player must not find the code by going Back.
  replaceUrl(location.pathname + location.search);
  addEventListener("hashchange", () => location.hash && refresh(), { signal });
  setTitle(t("classes.login"));
  const next = query.get("next")?.match(/^\/(race|join)(\/\w+)?$/)?.[0] ?? "/";
  const other = h("a", { href: next }, t("classes.login.guest"));
  const known = signedIn().then(
    (me) => me && fill(other, t("classes.login.stay", { name: me.name })),
    () => {},
  );

  /** @param {string} code */
  const signIn = async (code) => {
    if (!code.trim())
      throw new Refusal({ code: "bad_request", reason: "no_code", message: "No code." });
    // The reply to `signedIn` renews the last player's cookie, and would overwrite the new one.
    await known;
    const last = await signedIn();
    if (!(await mayLeave(last))) return;
    const { id } = await api("POST", "/players/recover", { code }).catch(async (error) => {
      // A guest has a small limit on wrong codes. Becoming one stops this device from using up the
      // larger limit of the address, which a whole class shares.
      if (error.code === "not_found") await client.start();
      throw error;
    });
    startAfresh(next, last?.id === id ? undefined : last?.id);
  };
  const input = { ...VERBATIM, autocapitalize: "characters", autocorrect: "off", value: scanned };
  const form = shortForm(
    {
      label: t("classes.login.code"),
      button: t("classes.login.go"),
      input: { ...input, placeholder: "XXX-XXX-XXX" },
      topic: "account",
      primary: true,
    },
    signIn,
  );
  root.classList.add("login");
  fill(
    root,
    h(
      "div",
      { class: "panel stack" },
      h("div", { class: "login-icon" }, icon(PLAYER_ICON)),
      h("h1", {}, t("classes.login")),
      h("p", { class: "soft" }, t("classes.login.body")),
      form,
      h("p", {}, other),
    ),
  );
  // Safari 15 has no `requestSubmit`.
  if (scanned) form.querySelector("button")?.click();
  else form.querySelector("input")?.focus();
}
